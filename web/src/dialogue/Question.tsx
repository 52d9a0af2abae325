import { ArrowRight, Lightbulb, SkipForward } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { QuestionView, Remark, WorkedLine } from "../../generated/fours.js";
import { AnswerBox } from "../components/AnswerBox.tsx";
import { Meter, submitting } from "../components/Controls.tsx";
import { Note, ProblemNote } from "../components/Note.tsx";
import { Equation, Prose, Typeset } from "../components/Text.tsx";
import { type Dialogue, dialogueEngine } from "./useDialogue.ts";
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

function Remarks({ remarks }: { remarks: Remark[] }): JSX.Element {
  return (
    <div class="stack tight" role="status">
      {remarks.map(({ tone, text, details, working, formula, target }, at) => (
        <Note key={at} tone={tone} title={tone === "hint" ? undefined : text}>
          {tone === "hint" && <Prose text={text} />}
          {formula && (
            <p class="solution">
              <Equation left={target} formula={formula} />
            </p>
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

/** What stands in for a dialogue that has not begun, or has failed. */
export function Waiting({ dialogue, words }: { dialogue: Dialogue; words: string }): JSX.Element {
  return (
    <div class="card stack">
      {dialogue.problem ? (
        <>
          <ProblemNote problem={dialogue.problem} />
          <button type="button" class="button" onClick={dialogue.restart}>
            Try again
          </button>
        </>
      ) : (
        <Meter label={words} />
      )}
    </div>
  );
}

interface Props {
  dialogue: Dialogue;
  question: QuestionView;
  /** Shown in the empty preview. */
  prompt?: ComponentChildren;
}

/** The place to answer a question. Give it a `key`, so that each question starts empty. */
export function Question({ dialogue, question, prompt }: Props): JSX.Element {
  const [text, setText] = useState("");
  const [sent, setSent] = useState("");
  const first = useRef<HTMLInputElement>(null);
  const goOn = useRef<HTMLButtonElement>(null);
  const isSettled = dialogue.next !== undefined;
  useEffect(
    () => (isSettled ? goOn : first).current?.focus({ preventScroll: !isSettled }),
    [isSettled],
  );
  // After a true step, the pupil goes on beneath it, with its result on a key.
  useEffect(() => {
    if (dialogue.isStep) setText((typed) => (question.rules ? `${typed.trimEnd()}\n` : ""));
  }, [dialogue.feedback]);
  const send = (reply: string): void => {
    setSent(reply);
    dialogue.reply(reply);
  };
  const problem = text === sent ? dialogue.feedback.find((one) => one.problem)?.problem : undefined;
  const remarks = (
    <Remarks remarks={[...(isSettled ? [] : dialogue.hints), ...dialogue.feedback]} />
  );
  const { rules, isRpn } = question;
  return (
    <div class={isSettled ? "stack tight question settled" : "stack tight question"}>
      {rules ? (
        <AnswerBox
          rules={rules}
          text={text}
          onChange={(typed) => isSettled || setText(typed)}
          onSubmit={() => (isSettled ? dialogue.goOn() : send(text))}
          problem={problem}
          isRpn={isRpn}
          prompt={prompt}
          preview={(request) => dialogueEngine.call("previewReply", request, { readsNoFile: true })}
        >
          {remarks}
        </AnswerBox>
      ) : (
        <>
          <form class="row stretch" onSubmit={submitting(() => send(text))}>
            <input
              ref={first}
              class="grow reply"
              aria-label="Your answer"
              placeholder="Your answer"
              value={text}
              readOnly={isSettled}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <button type="submit" class="button primary">
              Check
            </button>
          </form>
          {remarks}
        </>
      )}
      {isSettled ? (
        <button ref={goOn} type="button" class="button primary" onClick={dialogue.goOn}>
          Continue <ArrowRight aria-hidden="true" />
        </button>
      ) : (
        <div class="row spread">
          <button type="button" class="button quiet" onClick={() => send("hint")}>
            <Lightbulb aria-hidden="true" /> Hint
          </button>
          <button type="button" class="button quiet" onClick={() => send("skip")}>
            Skip <SkipForward aria-hidden="true" />
          </button>
        </div>
      )}
    </div>
  );
}

/** The last page of a lesson or a game. */
export function Ending(props: {
  /** What was earned, if anything was. */
  medal: JSX.Element | false;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div class="card stack ending">
      {props.medal && <span class="medal">{props.medal}</span>}
      <h2 ref={heading} tabIndex={-1}>
        {props.title}
      </h2>
      {props.children}
    </div>
  );
}
