import { Download, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeworkSummary, MarkBookView, SlipRow } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { homeworkAddress } from "../addresses.ts";
import { downloadCsv, Mark, PrintDialog, Scroller } from "../parts.tsx";

export function MarkBook({ name, book }: { name: string; book: MarkBookView }): JSX.Element {
  const { homeworks, pupils, slips } = book;
  const [isPrinting, setIsPrinting] = useState(false);
  const [opened, setOpened] = useState(-1);
  const saving = useTask<void>();
  const pupil = pupils[opened];
  const hasGroups = pupils.some(({ group }) => group !== "");
  const fileName = `${name} mark book`;
  const save = async (): Promise<void> =>
    downloadCsv(fileName, await engine.call("printMarkBook", { class: name, isCsv: true }));
  if (homeworks.length === 0)
    return <Note tone="plain">The mark book fills in as you set and mark homework.</Note>;
  return (
    <>
      <section class="card stack">
        <div class="row spread wrap">
          <h2>Marks</h2>
          <div class="row wrap">
            <button type="button" class="button quiet" onClick={() => setIsPrinting(true)}>
              <Printer aria-hidden="true" /> Print
            </button>
            <button type="button" class="button quiet" onClick={() => saving.run(save)}>
              <Download aria-hidden="true" /> Save as a spreadsheet
            </button>
          </div>
        </div>
        <ProblemNote problem={saving.problem} />
        <Scroller label="Mark book">
          <table class="marks">
            <thead>
              <tr>
                <th>Pupil</th>
                {hasGroups && <th>Group</th>}
                {homeworks.map(({ file, title }) => (
                  <th key={file}>
                    <a href={homeworkAddress(name, file)}>{title}</a>
                  </th>
                ))}
                <th>Total</th>
                <th>Commonest slip</th>
              </tr>
            </thead>
            <tbody>
              {pupils.map((row, at) => (
                <tr key={at}>
                  <th scope="row">
                    <button type="button" class="name-button" onClick={() => setOpened(at)}>
                      {row.name}
                    </button>{" "}
                    {row.hasLeft && <span class="muted small">left</span>}
                  </th>
                  {hasGroups && <td class="muted">{row.group}</td>}
                  {row.marks.map((mark, column) => (
                    <td key={column}>
                      <Mark mark={mark} />
                    </td>
                  ))}
                  <td>
                    <strong>{row.score}</strong>/{row.outOf}
                  </td>
                  <td class="muted small">{row.slips[0]?.title}</td>
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row" colSpan={hasGroups ? 2 : 1}>
                  Class average
                </th>
                {homeworks.map(({ file, percent }) => (
                  <td key={file}>{percent != null && `${percent}%`}</td>
                ))}
                <td colSpan={2} />
              </tr>
            </tfoot>
          </table>
        </Scroller>
      </section>
      {slips.length > 0 && (
        <section class="card stack">
          <h2>Slips over time</h2>
          <p class="muted">How many pupils made each slip. Choose a pupil above for theirs.</p>
          <SlipTable slips={slips} homeworks={homeworks} counts="pupils" />
        </section>
      )}
      {pupil && (
        <Dialog title={pupil.name} isWide onClose={() => setOpened(-1)}>
          <p class="muted">
            {pupil.slips.length > 0
              ? "How many answers showed each slip."
              : "No slip has been named in this pupil's work."}
          </p>
          {pupil.slips.length > 0 && (
            <SlipTable slips={pupil.slips} homeworks={homeworks} counts="answers" />
          )}
        </Dialog>
      )}
      {isPrinting && (
        <PrintDialog
          title="Mark book"
          fileName={fileName}
          make={() => engine.call("printMarkBook", { class: name, isCsv: false })}
          inputs={[]}
          onClose={() => setIsPrinting(false)}
        />
      )}
    </>
  );
}

interface SlipProps {
  slips: SlipRow[];
  homeworks: HomeworkSummary[];
  counts: "pupils" | "answers";
}

function SlipTable({ slips, homeworks, counts }: SlipProps): JSX.Element {
  const most = Math.max(...slips.flatMap((slip) => slip[counts]));
  return (
    <Scroller label={`Slips, counted in ${counts}`}>
      <table class="marks">
        <thead>
          <tr>
            <th>Slip</th>
            {homeworks.map(({ file, title }) => (
              <th key={file}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {slips.map((slip) => (
            <tr key={slip.title}>
              <th scope="row">{slip.title}</th>
              {slip[counts].map((count, column) => (
                <td key={column}>
                  <span class="mark-bar slip" style={{ "--share": `${(100 * count) / most}%` }}>
                    {count}
                  </span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
