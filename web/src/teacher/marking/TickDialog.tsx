import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem, Tick, TickRow } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { problemOf } from "../../engine/failure.ts";
import { useAwaited } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { Phrase, Scroller } from "../parts.tsx";

const NEXT: Record<Tick["type"], Tick> = {
  blank: { type: "right" },
  right: { type: "wrong", wrote: "" },
  wrong: { type: "blank" },
};

interface Props {
  name: string;
  file: string;
  onClose: () => void;
}

/** Paper is marked by tapping a square for each answer. Each tap is saved at once. */
export function TickDialog({ name, file, onClose }: Props): JSX.Element {
  const read = useAwaited(() => engine.call("showTicks", { class: name, file }), []);
  // By the sheet's number and the question's place: the ticks that were set since the grid was read.
  const [changed, setChanged] = useState<Record<string, Tick>>({});
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  const [chosen, setChosen] = useState<[TickRow, number] | undefined>(undefined);
  const rows = read.value ?? [];
  const width = Math.max(0, ...rows.map(({ questions }) => questions.length));
  const tickOf = ({ sheet, questions }: TickRow, at: number): Tick =>
    changed[`${sheet} ${at}`] ?? questions[at]?.tick ?? NEXT.wrong;
  const set = ({ sheet }: TickRow, questions: number[], tick: Tick): void => {
    const ticks = Object.fromEntries(questions.map((at) => [`${sheet} ${at}`, tick]));
    setChanged((now) => ({ ...now, ...ticks }));
    engine
      .call("tickAnswers", { class: name, file, sheet, questions, tick })
      .catch((error: unknown) => setProblem(problemOf(error)));
  };
  const blanks = (row: TickRow): number[] =>
    [...row.questions.keys()].filter(
      (at) => tickOf(row, at).type === "blank" && row.questions[at]?.typed === undefined,
    );
  const [row, at = 0] = chosen ?? [];
  const [question, tick] = [row?.questions[at], row && tickOf(row, at)];
  return (
    <Dialog title="Tick paper" isWide onClose={onClose}>
      <div class="row wrap tick-detail" aria-live="polite">
        {row && question ? (
          <span>
            <strong>{row.name}</strong>, question {at + 1}: <Phrase phrase={question.asked} />
            <span class="muted"> · the key has </span>
            <Phrase phrase={question.answer} />
          </span>
        ) : (
          <span class="muted">
            Tap a square once for right, twice for wrong. Each tap is saved. Grey marks were handed
            in already.
          </span>
        )}
        {row && tick?.type === "wrong" && (
          <input
            key={`${row.sheet} ${at}`}
            aria-label="What they wrote"
            placeholder="What they wrote, to name the slip"
            autocomplete="off"
            value={tick.wrote}
            onInput={(event) => set(row, [at], { type: "wrong", wrote: event.currentTarget.value })}
          />
        )}
      </div>
      <ProblemNote problem={read.problem ?? problem} />
      <Scroller label="Pupils by questions">
        <table class="marks ticks">
          <thead>
            <tr>
              <th>Pupil</th>
              {Array.from({ length: width }, (_, at) => (
                <th key={at}>{at + 1}</th>
              ))}
              <th>
                <span class="unseen">The rest</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.sheet}>
                <th scope="row">{row.name}</th>
                {Array.from({ length: width }, (_, at) => {
                  const [{ type }, typed] = [tickOf(row, at), row.questions[at]?.typed];
                  const isTyped = type === "blank" && typed !== undefined;
                  const shown = isTyped ? (typed ? "right" : "wrong") : type;
                  return (
                    <td key={at}>
                      {at < row.questions.length && (
                        <button
                          type="button"
                          class={isTyped ? "typed" : type}
                          aria-label={`${row.name}, question ${at + 1}, ${shown}${isTyped ? " as handed in" : ""}`}
                          onFocus={() => setChosen([row, at])}
                          onClick={() => {
                            setChosen([row, at]);
                            set(row, [at], NEXT[type]);
                          }}
                        >
                          {shown === "right" && <Check aria-hidden="true" />}
                          {shown === "wrong" && <X aria-hidden="true" />}
                        </button>
                      )}
                    </td>
                  );
                })}
                <td>
                  <button
                    type="button"
                    class="button quiet small"
                    aria-label={`The rest are right for ${row.name}`}
                    onClick={() => set(row, blanks(row), NEXT.blank)}
                  >
                    The rest are right
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Dialog>
  );
}
