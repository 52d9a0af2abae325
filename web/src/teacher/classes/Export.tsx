import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { ExportState } from "../../../generated/calls.ts";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { download } from "../../storage/transfer.ts";

/** Such as `2027-01-31`, by the local calendar. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function lastExport({ day }: ExportState): string {
  if (day === undefined) return "Never exported";
  if (day === today()) return "Last exported today";
  const date = new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "long" });
  return `Last exported on ${date}`;
}

/** Saves a copy of the class, and reminds the teacher while the last copy is out of date. */
export function Export(props: { name: string; state: ExportState | undefined }): JSX.Element {
  const { name, state } = props;
  const exporting = useTask<void>();
  const save = async (): Promise<void> =>
    download(`${name}.zip`, await engine.call("exportClass", { class: name, day: today() }));
  return (
    <div class="stack tight">
      <div class="row wrap">
        <button type="button" class="button" onClick={() => exporting.run(save)}>
          <Download aria-hidden="true" /> Export the class
        </button>
        {state && <span class="muted">{lastExport(state)}.</span>}
      </div>
      <ProblemNote problem={exporting.problem} />
      {state?.isDue && (
        <Note tone="warning" title="The latest work of this class is only in this browser.">
          <p>
            Browsers can erase what a page keeps; Safari does after a week without a visit. Export
            the class to keep a copy.
          </p>
        </Note>
      )}
    </div>
  );
}
