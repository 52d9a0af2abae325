import type { ComponentChildren, JSX } from "preact";
import { Dialog } from "../../components/Dialog.tsx";
import { FileButton } from "../../components/FileButton.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { readUpload } from "../../storage/transfer.ts";

/** Adds exported classes or single homeworks to the class `into`, or else to classes of their own. */
export function ImportButton({
  into,
  children,
}: {
  into?: string;
  children: ComponentChildren;
}): JSX.Element {
  const importing = useTask<string[]>();
  const add = async (chosen: File[]): Promise<string[]> => {
    const reports: string[] = [];
    // Homeworks that are chosen together belong to one class.
    let owner = into;
    for (const file of chosen) {
      const { name, bytes } = await readUpload(file);
      const isOne = name.endsWith(".toml");
      const request = { class: isOne ? owner : into, name, bytes };
      const { class: kept, added, strangers } = await engine.call("importClass", request);
      if (isOne) owner = kept;
      reports.push(`Added to ${kept}: ${added.join(", ")}.`);
      if (strangers.length === 0) continue;
      const names = strangers.join(", ");
      reports.push(`Not in the class, so kept as removed pupils with their marks: ${names}.`);
    }
    return reports;
  };
  return (
    <>
      <FileButton
        accept=".zip,.toml"
        multiple
        onChoose={(chosen) => importing.run(() => add(chosen))}
      >
        {children}
      </FileButton>
      {(importing.value || importing.problem) && (
        <Dialog title="Import" onClose={importing.clear}>
          <ProblemNote problem={importing.problem} />
          {importing.value?.map((report) => (
            <Note key={report} tone="good">
              {report}
            </Note>
          ))}
        </Dialog>
      )}
    </>
  );
}
