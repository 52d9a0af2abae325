import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../hooks.ts";
import { submitting } from "./Controls.tsx";
import { Dialog } from "./Dialog.tsx";
import { ProblemNote } from "./Note.tsx";

interface Props {
  title: string;
  name: string;
  /** The dialog stays open if this fails, and says why. */
  onRename: (name: string) => Promise<void>;
  onClose: () => void;
}

/** Asks for a new name. */
export function NameDialog({ title, name, onRename, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState(name);
  const task = useTask<void>();
  const rename = (): Promise<void> => onRename(typed.trim()).then(onClose);
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="row end" onSubmit={submitting(() => task.run(rename))}>
        <label class="field grow">
          New name
          <input
            required
            pattern=".*\S.*"
            maxLength={60}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          Rename
        </button>
      </form>
      <div role="alert">
        <ProblemNote problem={task.problem} />
      </div>
    </Dialog>
  );
}
