import { Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Move, StepsEffort } from "../../../generated/calls.ts";
import { ProblemNote } from "../../components/Note.tsx";
import { Remarks } from "../../dialogue/Remarks.tsx";
import { useAwaited } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { Steps } from "./Steps.tsx";

interface Props {
  expression: string;
  /** Whether its divisions are drawn as fractions. */
  hasBars: boolean;
  hasHints: boolean;
  /** `reply` is the working, which can be marked like any other. */
  onSolved: (reply: string, effort: StepsEffort) => void;
}

/** One given question, worked as in practice. Give it a `key`, so that each question starts anew. */
export function StepsQuestion({ expression, hasBars, hasHints, onSolved }: Props): JSX.Element {
  const [moves, setMoves] = useState<Move[]>([]);
  const { value, problem } = useAwaited(
    () => engine.call("workSteps", { expression, hasBars, moves }, { readsNoFile: true }),
    [moves],
  );
  const isSolved = value?.steps.isSolved;
  useEffect(() => {
    if (value && isSolved) onSolved(value.reply, value.effort);
  }, [isSolved]);
  const move = (next: Move): void => setMoves([...moves, next]);
  return (
    <div class="stack">
      <ProblemNote problem={problem} />
      {value && <Steps steps={value.steps} onMove={move} />}
      <Remarks remarks={value?.feedback ?? []} />
      {hasHints && value && !isSolved && (
        <button type="button" class="button quiet" onClick={() => move("hint")}>
          <Lightbulb aria-hidden="true" /> Hint
        </button>
      )}
    </div>
  );
}
