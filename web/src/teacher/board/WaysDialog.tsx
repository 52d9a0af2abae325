import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClassCell } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Equation } from "../../components/Text.tsx";

interface Props {
  cell: ClassCell;
  onExplain: (infix: string) => void;
  onRemove: (infix: string) => void;
  onPutBack: (name: string, infix: string) => void;
  onClose: () => void;
}

/** A way that is taken down keeps its row until the dialog closes, and can be put back. */
export function WaysDialog({ cell, onExplain, onRemove, onPutBack, onClose }: Props): JSX.Element {
  const [ways] = useState(cell.ways);
  return (
    <Dialog title={`Ways to make ${cell.target}`} isWide onClose={onClose}>
      {ways.length === 0 && <p class="lead">Nobody has made {cell.target} yet.</p>}
      <ul class="answers ways">
        {ways.map(({ name, formula }) => {
          const isUp = cell.ways.some((way) => way.formula.infix === formula.infix);
          return (
            <li key={formula.infix}>
              <Equation left={cell.target} formula={formula} />
              <div class="row">
                <strong>
                  <bdi>{name}</bdi>
                </strong>
                <button
                  type="button"
                  class="button quiet"
                  onClick={() => (isUp ? onExplain(formula.infix) : onPutBack(name, formula.infix))}
                >
                  {isUp ? "Working" : "Put it back"}
                </button>
                <button
                  type="button"
                  class="button quiet icon"
                  aria-label={`Take down ${formula.text}`}
                  disabled={!isUp}
                  onClick={() => onRemove(formula.infix)}
                >
                  <X aria-hidden="true" />
                </button>
              </div>
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
