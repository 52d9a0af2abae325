import { Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { dismissUndo, undoLatest, undoOffers } from "../storage/undo.ts";
import { GuardedButton } from "./Controls.tsx";

export function UndoOffer(): JSX.Element {
  const latest = undoOffers.value.at(-1);
  return (
    <div aria-live="polite">
      {latest && (
        <div class="undo-offer row">
          <span>{latest.words}</span>
          <GuardedButton class="button quiet" onClick={undoLatest}>
            <Undo2 aria-hidden="true" /> Undo
          </GuardedButton>
          <GuardedButton class="button quiet icon" aria-label="Dismiss" onClick={dismissUndo}>
            <X aria-hidden="true" />
          </GuardedButton>
        </div>
      )}
    </div>
  );
}
