import { ArrowRight, Check, CircleHelp, Minus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { DiagnosisCell, DiagnosisView, NextKind } from "../../../generated/calls.ts";
import { Meter } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { searchEngine } from "../../state.ts";
import { homeworkAddress } from "../addresses.ts";
import { Scroller } from "../parts.tsx";

/** Each has a sign of its own, so that colour is never the only one. */
const GRASPS = {
  secure: { words: "Secure", Icon: Check },
  shaky: { words: "Shaky", Icon: CircleHelp },
  holds: { words: "Holds", Icon: X },
  "not-tested": { words: "Not tested", Icon: Minus },
};

interface Props {
  name: string;
  file: string;
  diagnosis: DiagnosisView;
}

/** Pupils by misconceptions, with the buttons that set the next work. */
export function Diagnosis({
  name,
  file,
  diagnosis: { titles, columns, rows },
}: Props): JSX.Element {
  const setting = useTask<void>();
  const set = (kind: NextKind): void =>
    void setting.run(async () => {
      const next = await searchEngine.call("setNextWork", { class: name, file, kind });
      location.hash = homeworkAddress(name, next);
    });
  return (
    <>
      <p class="muted">
        From each pupil's first tries in {titles.join(" and ")}. A pupil <em>holds</em> a
        misconception that showed at least twice, and more often than not.
      </p>
      <div class="row wrap">
        <button
          type="button"
          class="button primary"
          disabled={setting.isBusy}
          onClick={() => set("followup")}
        >
          Set each pupil a follow-up <ArrowRight aria-hidden="true" />
        </button>
        <button
          type="button"
          class="button"
          disabled={setting.isBusy}
          onClick={() => set("checkup")}
        >
          Set a parallel check-up
        </button>
      </div>
      {setting.isBusy && <Meter label="Making the sheets" />}
      <ProblemNote problem={setting.problem} />
      <Scroller label="Pupils by misconceptions">
        <table class="marks grasps">
          <thead>
            <tr>
              <th>Pupil</th>
              {columns.map(({ title }) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
            <tr>
              <th scope="row">How many hold it</th>
              {columns.map(({ title, holders, holdersBefore }) => (
                <td key={title}>
                  <strong>{holders}</strong>{" "}
                  {holdersBefore !== undefined && (
                    <span class="muted small">was {holdersBefore}</span>
                  )}
                </td>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.name}>
                <th scope="row">{row.name}</th>
                {row.cells.map((cell, at) => (
                  <Cell key={at} {...cell} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}

function Cell({ now, before }: DiagnosisCell): JSX.Element {
  const { words, Icon } = GRASPS[now];
  return (
    <td>
      <span class={`tag ${now}`}>
        <Icon aria-hidden="true" /> {words}
      </span>{" "}
      {before && before !== now && (
        <span class="muted small">before: {GRASPS[before].words.toLowerCase()}</span>
      )}
    </td>
  );
}
