import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { ClassChange, ClassView, PupilRow } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { Scroller } from "../parts.tsx";
import { NamesForm } from "./NamesForm.tsx";

const COLUMNS = [
  ["name", "Name"],
  ["group", "Group"],
  ["email", "Email"],
  ["also", "Other spellings"],
] as const;

type Typed = Partial<Record<(typeof COLUMNS)[number][0], string>>;

/** The class, as a table to edit. Each change is saved when the cursor leaves its box. */
export function Pupils({ name, roster }: { name: string; roster: ClassView }): JSX.Element {
  const [isAdding, setIsAdding] = useState(false);
  const [notes, setNotes] = useState<string[]>([]);
  const groups = useId();
  const change = async (change: ClassChange): Promise<void> =>
    setNotes(await engine.call("changeClass", { class: name, change }));
  const add = async (text: string): Promise<void> => {
    await change({ type: "add", text });
    setIsAdding(false);
  };
  return (
    <section class="card stack" aria-label="Pupils">
      <div class="row spread wrap">
        <p class="muted grow">
          A pupil keeps their marks when you correct their name or remove them. Work that comes
          under an email address or another spelling goes to its pupil. Groups can have easier or
          harder sheets.
        </p>
        <button type="button" class="button" onClick={() => setIsAdding(true)}>
          <Plus aria-hidden="true" /> Add pupils
        </button>
      </div>
      <div role="status" class="stack tight">
        {notes.map((note) => (
          <Note key={note} tone="warning" title={note} />
        ))}
      </div>
      <Scroller label="The list of pupils">
        <table class="roster">
          <thead>
            <tr>
              {COLUMNS.map(([key, words]) => (
                <th key={key}>{words}</th>
              ))}
              <th>
                <span class="unseen">Remove</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {roster.pupils.map((pupil, at) => (
              <Row key={pupil.id} pupil={pupil} row={at + 1} groups={groups} change={change} />
            ))}
          </tbody>
        </table>
      </Scroller>
      <datalist id={groups}>
        {roster.groups.map((group) => (
          <option key={group.name} value={group.name} />
        ))}
      </datalist>
      {isAdding && (
        <Dialog title="Add pupils" onClose={() => setIsAdding(false)}>
          <NamesForm action="Add them" onSave={add} />
        </Dialog>
      )}
    </section>
  );
}

interface RowProps {
  pupil: PupilRow;
  row: number;
  /** The id of the list of groups. */
  groups: string;
  change: (change: ClassChange) => Promise<void>;
}

/** A removed pupil keeps their row, so that the next pupil's button does not move under the finger. */
function Row({ pupil, row, groups, change }: RowProps): JSX.Element {
  // What has been typed, until the stored row has it too.
  const [typed, setTyped] = useState<Typed>({});
  const saving = useTask<Typed>();
  useEffect(() => {
    const isStored = ([key, text]: [string, string]): boolean =>
      saving.value?.[key as keyof Typed] === text;
    setTyped((now) => Object.fromEntries(Object.entries(now).filter((it) => !isStored(it))));
  }, [pupil]);
  const shown = { ...pupil, ...typed };
  const apply = (wanted: ClassChange): void =>
    void saving.run(() => change(wanted).then(() => typed));
  if (pupil.hasLeft) {
    return (
      <tr class="removed">
        <td colSpan={COLUMNS.length + 1}>
          <span class="row">
            <button
              type="button"
              class="button quiet"
              aria-label={`Bring back ${pupil.name}`}
              onClick={() => apply({ type: "bringBack", id: pupil.id })}
            >
              Bring back
            </button>
            <span class="muted">{pupil.name} has been removed, and keeps their marks.</span>
          </span>
        </td>
      </tr>
    );
  }
  return (
    <>
      <tr>
        {COLUMNS.map(([key, words]) => (
          <td key={key}>
            <input
              aria-label={`${words}, row ${row}`}
              list={key === "group" ? groups : undefined}
              autocomplete="off"
              value={shown[key]}
              onInput={(event) => setTyped({ ...typed, [key]: event.currentTarget.value })}
              onChange={() => apply({ type: "correct", pupil: shown })}
            />
          </td>
        ))}
        <td>
          <button
            type="button"
            class="button quiet icon"
            aria-label={`Remove ${pupil.name}`}
            onClick={() => apply({ type: "remove", id: pupil.id })}
          >
            <X aria-hidden="true" />
          </button>
        </td>
      </tr>
      {saving.problem && (
        <tr>
          <td colSpan={COLUMNS.length + 1}>
            <div role="alert">
              <ProblemNote title="Your last change is not saved." problem={saving.problem} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
