import { Download, Upload as UploadIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FileButton } from "../components/FileButton.tsx";
import { Note, ProblemNote } from "../components/Note.tsx";
import { useTask } from "../hooks.ts";
import { engine, player } from "../state.ts";
import { download, readUpload, type Upload } from "../storage/transfer.ts";

export async function exportWork(everything: boolean): Promise<string[]> {
  const name = everything ? "everything" : player.value || "work";
  download(`fours-${name}.zip`, await engine.call("exportWork", { everything }));
  return [
    everything ? "Every player and class has been exported." : "Your work has been exported.",
  ];
}

/** Someone else's work, which waits to be told where to go. */
interface Waiting {
  upload: Upload;
  owner: string;
}

export function Transfer(): JSX.Element {
  const task = useTask<string[]>();
  const [waiting, setWaiting] = useState<Waiting[]>([]);
  const add = async (upload: Upload, to?: string): Promise<string[]> => {
    const imported = await engine.call("importWork", { ...upload, to });
    if (imported.outcome === "added") return imported.sentences;
    setWaiting((earlier) => [...earlier, { upload, owner: imported.owner }]);
    return [];
  };
  const importWork = async (chosen: File[]): Promise<string[]> => {
    const added: string[] = [];
    for (const file of chosen) added.push(...(await add(await readUpload(file))));
    return added;
  };
  const [first, ...rest] = waiting;
  const offer = ({ upload }: Waiting, to: string, words: string): JSX.Element => (
    <button
      type="button"
      class="button"
      onClick={() => {
        setWaiting(rest);
        void task.run(() => add(upload, to));
      }}
    >
      {words}
    </button>
  );
  return (
    <section class="stack divided">
      <h3>Take your work with you</h3>
      <p class="muted">Importing adds to what you have here. It never takes anything away.</p>
      <div class="row wrap">
        <button type="button" class="button" onClick={() => task.run(() => exportWork(false))}>
          <Download aria-hidden="true" /> Export my work
        </button>
        <FileButton
          accept=".zip,.toml,.fours"
          multiple
          onChoose={(chosen) => task.run(() => importWork(chosen))}
        >
          <UploadIcon aria-hidden="true" /> Import work
        </FileButton>
        <button type="button" class="button quiet" onClick={() => task.run(() => exportWork(true))}>
          Export everything
        </button>
      </div>
      <div class="stack tight" role="status">
        {first && (
          <Note tone="plain" title={`This is the work of ${first.owner}. Where should it go?`}>
            <div class="row wrap">
              {offer(first, first.owner, `To ${first.owner}`)}
              {offer(first, player.value, player.value ? `To ${player.value}` : "To me")}
            </div>
          </Note>
        )}
        {!!task.value?.length && <Note tone="good">{task.value.join(" ")}</Note>}
        <ProblemNote problem={task.problem} />
      </div>
    </section>
  );
}
