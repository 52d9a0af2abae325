import type { JSX } from "preact";
import type { Remark, WorkedLine } from "../../generated/calls.ts";
import { Note } from "../components/Note.tsx";
import { Equation, Prose, Typeset } from "../components/Text.tsx";
import { useInView } from "../hooks.ts";
import "./dialogue.css";

export function WorkedLines({ lines }: { lines: WorkedLine[] }): JSX.Element {
  return (
    <dl class="worked">
      {lines.map(({ formula, words, remark }, at) => (
        <div key={at}>
          <dt>{formula ? <Typeset formula={formula} /> : <Prose text={words} />}</dt>
          <dd>
            <Prose text={remark} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** What is said to a reply. */
export function Remarks({ remarks }: { remarks: Remark[] }): JSX.Element {
  const box = useInView<HTMLDivElement>(remarks.at(-1));
  return (
    <div ref={box} class="stack tight" role="status">
      {remarks.map(({ tone, text, details, working, readings, formula, target }, at) => (
        <Note key={at} tone={tone} title={tone === "hint" ? undefined : text}>
          {tone === "hint" && <Prose text={text} />}
          {formula && (
            <p class="solution">
              <Equation left={target} formula={formula} />
            </p>
          )}
          {readings && (
            <dl class="readings">
              <div>
                <dt>Your way</dt>
                <dd>
                  <Prose text={readings[0]} />
                </dd>
              </div>
              <div>
                <dt>What it means</dt>
                <dd>
                  <Prose text={readings[1]} />
                </dd>
              </div>
            </dl>
          )}
          {working.length > 0 && <WorkedLines lines={working} />}
          {details.map((detail, place) => (
            <p key={place}>
              <Prose text={detail} />
            </p>
          ))}
        </Note>
      ))}
    </div>
  );
}
