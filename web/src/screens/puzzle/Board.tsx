import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import type { RulesView } from "../../../generated/fours.js";
import { Meter, Pager } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { TargetGrid } from "../../components/TargetGrid.tsx";
import { counted } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { engine, files } from "../../state.ts";

interface Props {
  rules: RulesView;
  page: number;
  latest: string | undefined;
  onPage: (page: number) => void;
  onOpen: (target: string) => void;
}

export function Board({ rules, page, latest, onPage, onOpen }: Props): JSX.Element | null {
  const inputs = [rules, page, files.revision.value];
  const { value: board, problem } = useAwaited(() => engine.call("showBoard", { page }), inputs);
  const reset = useTask<void>();
  if (board?.total === 0) return null;
  const isEmpty = board?.solved === 0 && board.cells.every(({ state }) => state === "open");
  return (
    <section class="card stack board" aria-label="Board">
      <div class="row spread">
        <h2>Your board</h2>
        <p class="tally" role="status">
          {board && `${board.solved} of ${board.total}`}
        </p>
      </div>
      <ProblemNote problem={problem ?? reset.problem} />
      {board && (
        <>
          <Meter label="Targets made" value={board.solved} max={board.total} />
          {board.solved === board.total && (
            <Note tone="good" title="The board is full. Well done!" />
          )}
          <TargetGrid cells={board.cells} latest={latest} onOpen={onOpen} />
          <Pager label="Targets shown" value={board.page} names={board.pages} onChange={onPage} />
          {board.setAside > 0 && (
            <Note tone="plain">
              These rules leave out {counted(board.setAside, "answer")} of yours. Nothing is lost:
              change the rules back, and all will count again.
            </Note>
          )}
        </>
      )}
      <div class="row spread wrap">
        <p class="muted small">Choose a number for its answers, or a hint.</p>
        <div class="row">
          {board?.canUndo && (
            <button
              type="button"
              class="button quiet small"
              onClick={() => reset.run(() => engine.call("resetBoard", { undo: true }))}
            >
              Bring back the old board
            </button>
          )}
          {!isEmpty && (board || problem) && (
            <button
              type="button"
              class="button quiet small"
              onClick={() => reset.run(() => engine.call("resetBoard", { undo: false }))}
            >
              <RotateCcw aria-hidden="true" /> Start again
            </button>
          )}
        </div>
      </div>
    </section>
  );
}
