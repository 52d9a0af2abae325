import { FolderOpen } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { RosterSize } from "../../../generated/calls.ts";
import { submitting } from "../../components/Controls.tsx";
import { FileButton } from "../../components/FileButton.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { counted, Prose } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { readUpload } from "../../storage/transfer.ts";

interface Props {
  /** The words on the button. */
  action: string;
  onSave: (text: string) => Promise<void>;
  /** Fields above the names. */
  children?: ComponentChildren;
}

/** Takes names that are typed, pasted or in a spreadsheet, and says how they were read. */
export function NamesForm({ action, onSave, children }: Props): JSX.Element {
  const [text, setText] = useState("");
  const reading = useAwaited(
    () => (text.trim() ? engine.call("readRoster", { text }, { readsNoFile: true }) : undefined),
    [text],
  );
  const task = useTask<void>();
  const open = async (file: File): Promise<void> => {
    setText(await engine.call("rosterText", await readUpload(file)));
  };
  const save = (): void => void task.run(() => onSave(text));
  const roster = reading.value;
  return (
    <form class="stack" onSubmit={submitting(save)}>
      {children}
      <label class="field">
        Pupils
        <textarea
          required
          rows={8}
          spellcheck={false}
          placeholder={
            "One name on each line.\n\nOr paste from a spreadsheet, with headings such as name, group and email."
          }
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            task.clear();
          }}
        />
      </label>
      <div role="status">
        <ProblemNote problem={task.problem ?? reading.problem} />
        {roster && !task.problem && (
          <Note tone="good" title={summary(roster.size)}>
            {roster.notes.map((note) => (
              <p key={note}>
                <Prose text={note} />
              </p>
            ))}
          </Note>
        )}
      </div>
      <div class="row wrap spread">
        <FileButton onChoose={([file]) => file && task.run(() => open(file))}>
          <FolderOpen aria-hidden="true" /> Open a list
        </FileButton>
        <button type="submit" class="button primary">
          {action}
        </button>
      </div>
    </form>
  );
}

export function summary({ pupils, groups }: RosterSize): string {
  const inGroups = groups > 0 ? ` in ${counted(groups, "group")}` : "";
  return counted(pupils, "pupil") + inGroups;
}
