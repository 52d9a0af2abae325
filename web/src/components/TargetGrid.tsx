import { Check, Eye } from "lucide-preact";
import type { JSX } from "preact";
import type { BoardCell } from "../../generated/calls.ts";
import { ButtonGrid } from "./ButtonGrid.tsx";
import "./target-grid.css";

interface Props {
  cells: BoardCell[];
  /** The target that has just been made. */
  latest?: string | undefined;
  /** The target that the player is trying to make. */
  aim?: string | undefined;
  isOneRow?: boolean;
  onOpen: (target: string) => void;
}

const STATES = { open: "not made yet", own: "made", given: "answer shown" };

/** The targets of a player's board. */
export function TargetGrid({ cells, aim, latest, isOneRow, onOpen }: Props): JSX.Element {
  const longest = Math.max(...cells.map(({ target }) => target.length));
  const isFew = longest > 3 || (cells.length <= 25 && !isOneRow);
  const buttons = cells.map(({ target, state }) => ({
    target,
    state: STATES[state],
    class: `cell ${state}${target === aim ? " aim" : ""}`,
    contents: (
      <>
        {target}
        {state === "own" && <Check aria-hidden="true" />}
        {state === "given" && <Eye aria-hidden="true" />}
      </>
    ),
  }));
  return (
    <ButtonGrid
      class={isFew ? "target-grid few" : "target-grid"}
      columns={isFew ? 5 : 10}
      buttons={buttons}
      latest={latest}
      onOpen={onOpen}
    />
  );
}
