import { Eye } from "lucide-preact";
import type { JSX } from "preact";
import type { Formula } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Typeset } from "../../components/Text.tsx";

interface Props {
  name: string;
  formula: Formula;
  onReveal: () => void;
  onClose: () => void;
}

/** An answer, large, whose value stays hidden until the class has said it. */
export function Guess({ name, formula, onReveal, onClose }: Props): JSX.Element {
  return (
    <Dialog title={`What has ${name} made?`} isWide onClose={onClose}>
      <p class="guess">
        <Typeset formula={formula} />
      </p>
      <div class="row centre">
        <button type="button" class="button primary" onClick={onReveal}>
          <Eye aria-hidden="true" /> Reveal it
        </button>
      </div>
    </Dialog>
  );
}
