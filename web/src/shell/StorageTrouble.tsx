import type { JSX } from "preact";
import { Note, ProblemNote } from "../components/Note.tsx";
import { useTask } from "../hooks.ts";
import { files } from "../state.ts";
import { exportWork } from "./Transfer.tsx";

const CAUSES = {
  refused: "This browser will not let the page keep your work.",
  full: "This browser has no room left to keep your work.",
};

/** It stays in sight, since it overrules any "saved" that a screen may show. */
export function StorageTrouble(): JSX.Element {
  const trouble = files.trouble.value;
  const exporting = useTask<string[]>();
  return (
    <div class="notices storage-trouble" role="alert">
      {trouble && (
        <Note tone="warning" title={CAUSES[trouble]}>
          <p>What you do now is not saved, and will be gone when you close the page.</p>
          <div class="row">
            <button
              type="button"
              class="button small"
              onClick={() => exporting.run(() => exportWork(true))}
            >
              Export everything
            </button>
          </div>
          <ProblemNote problem={exporting.problem} />
        </Note>
      )}
    </div>
  );
}
