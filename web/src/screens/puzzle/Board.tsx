import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import type { BoardView } from "../../../generated/calls.ts";
import { Meter, Pager } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { TargetGrid } from "../../components/TargetGrid.tsx";
import { counted } from "../../components/Text.tsx";
import { type Pending, useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";

interface Props {
  shown: Pending<BoardView>;
  aim: string | undefined;
  latest: string | undefined;
  onPage: (page: number) => void;
  onOpen: (target: string) => void;
}

export function Board({ shown, aim, latest, onPage, onOpen }: Props): JSX.Element | null {
  const { value: board, problem } = shown;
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
          <TargetGrid cells={board.cells} aim={aim} latest={latest} onOpen={onOpen} />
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
        <p class="muted small">Choose a number to aim at, or to see your answers.</p>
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
