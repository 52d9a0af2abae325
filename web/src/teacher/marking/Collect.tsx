import { Check, ListChecks, ScanText } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ColumnChoices, MarkingJob, Review } from "../../../generated/calls.ts";
import { Choice, Meter, Switch } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { counted, Prose } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { files, searchEngine } from "../../state.ts";
import type { Upload } from "../../storage/transfer.ts";
import type { HomeworkProps } from "../homework/props.ts";
import { Mark } from "../parts.tsx";
import { DropZone } from "./DropZone.tsx";
import { Names, unsettled } from "./Names.tsx";
import { NOTHING, type Pending, pending } from "./pending.ts";
import { ReadingDialog } from "./ReadingDialog.tsx";
import { TickDialog } from "./TickDialog.tsx";
import "./marking.css";

const COUNTED = [
  [undefined, "Best answers"],
  ["first", "The first"],
  ["last", "The last"],
] as const;

/** Work is marked as it comes in, and its marks are stored once the teacher has looked them over. */
export function Collect({ name, file, homework }: HomeworkProps): JSX.Element {
  const key = `${name}/${file}`;
  const now = (): Pending => pending.value[key] ?? NOTHING;
  const change = (changes: Partial<Pending>): void => {
    pending.value = { ...pending.value, [key]: { ...now(), ...changes } };
  };
  const { job, isLate, isDiscarded } = now();
  const changeJob = (changes: Partial<MarkingJob>): void => change({ job: { ...job, ...changes } });
  const [isReading, setIsReading] = useState(false);
  const [isTicking, setIsTicking] = useState(false);
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const saving = useTask<number>();
  const panel = useRef<HTMLElement>(null);
  const isIdle = job.files.length === 0 || isDiscarded;
  const request = { class: name, file, job, isLate };
  const marking = useAwaited(
    (signal) => {
      setProgress({ done: 0, total: 0 });
      if (isIdle) return undefined;
      return searchEngine.call(
        "markWork",
        { ...request, records: false },
        {
          signal,
          onNotices: (notices) =>
            setProgress(notices.findLast((it) => it.type === "progress") ?? progress),
        },
      );
    },
    [job, isLate, isIdle],
  );
  const review = isIdle ? undefined : marking.value;
  // Saving clears the work from the screen, so none of it may still be without a pupil.
  const canSave = review?.marked.length && unsettled(review.unmatched, job.names).length === 0;
  useEffect(() => {
    if (!isIdle) panel.current?.focus();
  }, [isIdle]);

  const add = (uploads: Upload[]): void => {
    saving.clear();
    const before = now().isDiscarded ? NOTHING : now();
    change({ ...before, job: { ...before.job, files: withUploads(before.job.files, uploads) } });
  };
  const save = async (): Promise<number> => {
    const { marked } = await searchEngine.call("markWork", { ...request, records: true });
    if (files.trouble.value)
      throw new Error("The browser did not store the marks. Export the class to keep them.");
    // Work that was dropped in meanwhile is still to be looked over.
    if (now().job === job) change(NOTHING);
    return marked.length;
  };
  const changeColumns = (fileName: string, columns: ColumnChoices): void =>
    changeJob({
      files: job.files.map((one) => (one.name === fileName ? { ...one, columns } : one)),
    });

  return (
    <>
      <DropZone onAdd={add} />
      <div class="row">
        <button type="button" class="button" onClick={() => setIsTicking(true)}>
          <ListChecks aria-hidden="true" /> Tick paper in a grid
        </button>
      </div>
      <div role="status">
        {saving.value !== undefined && !saving.isBusy && !files.trouble.value && (
          <Note tone="good" title={`The marks of ${counted(saving.value, "pupil")} are saved.`} />
        )}
        {isDiscarded && (
          <Note tone="plain" title="That work was discarded, and nothing was saved.">
            <button type="button" class="button" onClick={() => change({ isDiscarded: false })}>
              Bring it back
            </button>
          </Note>
        )}
      </div>
      {!isIdle && (
        <section
          ref={panel}
          class="stack review"
          aria-label="Marks to save"
          aria-busy={marking.isBusy}
          tabIndex={-1}
        >
          {/* The buttons come first, so that nothing which arrives later can move them. */}
          <div class="row wrap spread review-actions">
            <div class="row wrap help-switches">
              <button
                type="button"
                class="button primary"
                disabled={!canSave || marking.isBusy || saving.isBusy}
                onClick={() => saving.run(save)}
              >
                <Check aria-hidden="true" /> Save the marks
              </button>
              <Switch
                label="New work is late"
                value={isLate}
                onChange={(isOn) => change({ isLate: isOn })}
              />
            </div>
            <button
              type="button"
              class="button"
              disabled={saving.isBusy}
              onClick={() => change({ isDiscarded: true })}
            >
              Discard
            </button>
          </div>
          <div class="row spread wrap">
            <h3 aria-live="polite">
              {review && !marking.isBusy
                ? `${counted(review.marked.length, "pupil")} marked, not saved yet`
                : "Marking…"}
            </h3>
            {review && (
              <button type="button" class="button quiet" onClick={() => setIsReading(true)}>
                <ScanText aria-hidden="true" /> See how it was read
              </button>
            )}
          </div>
          {marking.isBusy && <Meter label="Marking" value={progress.done} max={progress.total} />}
          <ProblemNote problem={marking.problem ?? saving.problem} />
          {review && (
            <>
              <Findings review={review} />
              <Names
                unmatched={review.unmatched}
                pupils={new Map(homework.pupils.map((it) => [it.mark.sheet, it.name]))}
                choices={job.names}
                onChange={(names) => changeJob({ names })}
              />
              {review.hasRepeats && (
                <Choice
                  label="Where a pupil handed in more than once, count"
                  value={job.counts}
                  options={COUNTED}
                  onChange={(counts) => changeJob({ counts })}
                />
              )}
              <ul class="new-marks">
                {review.marked.map(({ name: pupil, mark, before }) => (
                  <li key={mark.sheet}>
                    <Mark mark={mark} />
                    <span class="grow">
                      {pupil}{" "}
                      {before !== undefined && (
                        <span class="muted small">
                          {before === mark.score ? "as before" : `was ${before}`}
                        </span>
                      )}
                    </span>
                  </li>
                ))}
              </ul>
            </>
          )}
        </section>
      )}
      {isTicking && <TickDialog name={name} file={file} onClose={() => setIsTicking(false)} />}
      {isReading && review && (
        <ReadingDialog
          sheets={review.sheets}
          files={job.files}
          onChange={changeColumns}
          onClose={() => setIsReading(false)}
        />
      )}
    </>
  );
}

/** A file that is added again is left out, and another of the same name gets a number. */
function withUploads(earlier: MarkingJob["files"], uploads: Upload[]): MarkingJob["files"] {
  const all = new Map(earlier.map((file) => [file.name, file]));
  for (const { name, bytes } of uploads) {
    const known = all.get(name)?.bytes;
    if (known?.length === bytes.length && known.every((byte, at) => byte === bytes[at])) continue;
    let free = name;
    for (let copy = 2; all.has(free); copy++) free = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
    all.set(free, {
      name: free,
      bytes,
      columns: { name: undefined, target: undefined, answers: [] },
    });
  }
  return [...all.values()];
}

function Findings({ review: { problems, warnings, notes } }: { review: Review }): JSX.Element {
  const list = (tone: "warning" | "plain", all: string[]): JSX.Element | false =>
    all.length > 0 && (
      <Note tone={tone}>
        {all.map((words) => (
          <p key={words}>
            <Prose text={words} />
          </p>
        ))}
      </Note>
    );
  return (
    <>
      {problems.map((problem) => (
        <ProblemNote key={problem.message} problem={problem} />
      ))}
      {list("warning", warnings)}
      {list("plain", notes)}
    </>
  );
}
