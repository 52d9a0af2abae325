import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BracketLine } from "../../../generated/calls.ts";
import { Prose, plain } from "../../components/Text.tsx";
import { brackets } from "../../region.ts";
import "./practice.css";

type Pair = [first: number, last: number];

interface Props {
  line: BracketLine;
  isSettled?: boolean;
  /** Gets the line with its brackets, as it would be typed. */
  onCheck: (typed: string) => void;
}

/** A line into which brackets are put by tapping the first number inside them, and then the last. */
export function BracketTapper({ line, isSettled, onCheck }: Props): JSX.Element {
  const [pairs, setPairs] = useState<Pair[]>([]);
  const [start, setStart] = useState<number | undefined>(undefined);
  const tap = (at: number): void => {
    setStart(start === undefined ? at : undefined);
    if (start === undefined || start === at) return;
    const [first, last] = [Math.min(start, at), Math.max(start, at)];
    const isSame = ([from, to]: Pair): boolean => from === first && to === last;
    const crosses = ([from, to]: Pair): boolean =>
      (from < first && first <= to && to < last) || (first < from && from <= last && last < to);
    // The same pair again takes it away, and a new pair takes the place of any that it cuts.
    const kept = pairs.filter((pair) => !isSame(pair) && !crosses(pair));
    setPairs(pairs.some(isSame) ? kept : [...kept, [first, last]]);
  };
  const opens = (at: number): string => "(".repeat(pairs.filter(([from]) => from === at).length);
  const closes = (at: number): string => ")".repeat(pairs.filter(([, to]) => to === at).length);
  const typed = line.map((word, at) => opens(at) + word.typed + closes(at)).join("");
  return (
    <div class="stack steps">
      <p class="bracket-line">
        {line.map(({ label, isNumber }, at) => (
          <span key={at} class="line-pieces">
            <b>{opens(at)}</b>
            {isNumber && !isSettled ? (
              <button
                type="button"
                class="sign"
                aria-pressed={at === start}
                onClick={() => tap(at)}
              >
                {plain(label)}
              </button>
            ) : (
              <Prose text={label} />
            )}
            <b>{closes(at)}</b>
          </span>
        ))}
      </p>
      {!isSettled && (
        <>
          <p class="muted step-prompt" aria-live="polite">
            {start === undefined
              ? `Tap the number where a pair of ${brackets.value} starts.`
              : "Now tap the number where it ends."}
          </p>
          <div class="row spread">
            <button
              type="button"
              class="button"
              aria-disabled={pairs.length === 0}
              onClick={() => setPairs(pairs.slice(0, -1))}
            >
              <Undo2 aria-hidden="true" /> Take back
            </button>
            <button type="button" class="button primary" onClick={() => onCheck(typed)}>
              Check
            </button>
          </div>
        </>
      )}
    </div>
  );
}
