import { FilePlus, Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { GuardedButton } from "../../components/Controls.tsx";
import { NameDialog } from "../../components/NameDialog.tsx";
import { type Task, useAwaited } from "../../hooks.ts";
import { files } from "../../state.ts";
import {
  listScripts,
  newScript,
  openScript,
  removeScript,
  renameScript,
  script,
  shortName,
} from "./scripts.ts";
import { EXAMPLES } from "./session.ts";

/** Chooses among the player's scripts and the examples. `task` gets any problem. */
export function ScriptList({ task }: { task: Task<void> }): JSX.Element {
  const [isRenaming, setRenaming] = useState(false);
  const own = useAwaited(listScripts, [files.revision.value]).value ?? [];
  const examples = [...EXAMPLES.keys()].filter((path) => path.endsWith(".fours"));
  const { name, stored } = script.value;
  const isListed = stored === undefined ? examples.includes(name) : own.includes(name);
  const options = (names: string[]): JSX.Element[] =>
    names.map((one) => (
      <option key={one} value={one}>
        {shortName(one)}
      </option>
    ));
  return (
    <div class="row grow script-list">
      <select
        class="grow"
        aria-label="Scripts"
        value={isListed ? name : ""}
        onChange={({ currentTarget: { value } }) => task.run(() => openScript(value))}
      >
        {!isListed && <option value="">{shortName(name)}</option>}
        {own.length > 0 && <optgroup label="My scripts">{options(own)}</optgroup>}
        <optgroup label="Examples">{options(examples)}</optgroup>
      </select>
      <button
        type="button"
        class="button icon"
        aria-label="New script"
        onClick={() => task.run(newScript)}
      >
        <FilePlus aria-hidden="true" />
      </button>
      <button
        type="button"
        class="button icon"
        aria-label="Rename this script"
        disabled={stored === undefined}
        onClick={() => setRenaming(true)}
      >
        <Pencil aria-hidden="true" />
      </button>
      <GuardedButton
        class="button icon"
        aria-label="Remove this script"
        disabled={stored === undefined}
        onClick={() => task.run(removeScript)}
      >
        <Trash2 aria-hidden="true" />
      </GuardedButton>
      {isRenaming && (
        <NameDialog
          title="Rename this script"
          name={name}
          onRename={renameScript}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}
