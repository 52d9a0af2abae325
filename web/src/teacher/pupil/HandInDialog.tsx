import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { OwnReply } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { CopyField } from "../../components/Share.tsx";
import { counted } from "../../components/Text.tsx";
import { useAwaited } from "../../hooks.ts";
import { download } from "../../storage/transfer.ts";
import type { OpenHandout } from "./handout.ts";

interface Props {
  handout: OpenHandout;
  /** The number of the pupil's sheet. */
  sheet: number;
  name: string;
  replies: OwnReply[];
  onClose: () => void;
}

export function HandInDialog({ handout, sheet, name, replies, onClose }: Props): JSX.Element {
  const { value: code, problem } = useAwaited(
    () => handout.call("handIn", { assignment: handout.id, sheet, name, replies }),
    [],
  );
  const open = replies.filter(({ text }) => text.trim() === "").length;
  return (
    <Dialog title="Hand in" onClose={onClose}>
      {open > 0 && (
        <Note tone="warning" title={`You have not answered ${counted(open, "question")}.`} />
      )}
      <ProblemNote problem={problem} />
      <p>
        Nothing has been sent yet. This code holds your answers
        {(handout.support.feedback || handout.support.hints) && ", first tries and hints"}:{" "}
        <strong>copy it, and paste it where your teacher asked.</strong>
      </p>
      {code && (
        <>
          <CopyField label="Your hand-in code" text={code} />
          <div class="row wrap spread divided">
            <p class="muted">Or send it as a file.</p>
            <button
              type="button"
              class="button"
              onClick={() => download(`${name} - ${handout.title}.txt`, `${code}\n`)}
            >
              <Download aria-hidden="true" /> Save my answers
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
