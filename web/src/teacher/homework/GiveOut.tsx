import { Download, KeyRound, Link, Printer, Table } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Support } from "../../../generated/calls.ts";
import { Switch } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine, searchEngine } from "../../state.ts";
import { download } from "../../storage/transfer.ts";
import { homeworkFile } from "../homework-file.ts";
import { downloadCsv, PrintDialog } from "../parts.tsx";
import { LinkDialog } from "./LinkDialog.tsx";
import { changeHomework, type HomeworkProps } from "./props.ts";

export function GiveOut(props: HomeworkProps): JSX.Element {
  const { name, file, homework } = props;
  const { title } = homework.summary;
  const [open, setOpen] = useState<"sheets" | "key" | "link" | undefined>(undefined);
  const [hasExample, setHasExample] = useState(false);
  const [support, setSupport] = useState(homework.support);
  const onScreen = useTask<void>();
  const saving = useTask<void>();
  const changeSupport = (changes: Partial<Support>): void => {
    const changed = { ...support, ...changes };
    setSupport(changed);
    void onScreen.run(() => changeHomework(props, { type: "support", support: changed }));
  };
  const saveFile = async (): Promise<void> =>
    download(
      `${title}.html`,
      homeworkFile(await engine.call("packHomework", { class: name, file })),
    );
  const close = (): void => setOpen(undefined);
  const saveTable = async (): Promise<void> =>
    downloadCsv(
      `${title} answers`,
      await searchEngine.call("printHomework", { class: name, file, wanted: "table" }),
    );
  const printable = open === "key" ? "key" : hasExample ? "sheetsWithExample" : "sheets";
  return (
    <div class="halves">
      <div class="stack tight">
        <h3>On a screen</h3>
        <p class="muted">
          Pupils type their name and get their own questions. A link works on any device. The file
          works on a computer, but not on an iPhone or iPad. Neither holds the answers.
        </p>
        <div class="row wrap help-switches">
          <Switch
            label="Instant feedback"
            value={support.feedback}
            onChange={(feedback) => changeSupport({ feedback })}
          />
          <Switch
            label="Hints"
            value={support.hints}
            onChange={(hints) => changeSupport({ hints })}
          />
          {homework.canStep && (
            <Switch
              label="Step by step"
              value={support.steps ?? false}
              onChange={(steps) => changeSupport({ steps })}
            />
          )}
        </div>
        <div class="row wrap">
          <button type="button" class="button primary" onClick={() => setOpen("link")}>
            <Link aria-hidden="true" /> Get the link
          </button>
          <button type="button" class="button" onClick={() => onScreen.run(saveFile)}>
            <Download aria-hidden="true" /> Save the file
          </button>
        </div>
        <ProblemNote problem={onScreen.problem} />
      </div>
      <div class="stack tight">
        <h3>On paper</h3>
        <p class="muted">
          Each sheet has its pupil's name on it. Mark paper by ticking the grid below, or type the
          answers into the blank table.
        </p>
        <div class="row wrap foot">
          <button type="button" class="button" onClick={() => setOpen("sheets")}>
            <Printer aria-hidden="true" /> Sheets
          </button>
          <button type="button" class="button" onClick={() => setOpen("key")}>
            <KeyRound aria-hidden="true" /> Answer key
          </button>
          <button type="button" class="button" onClick={() => saving.run(saveTable)}>
            <Table aria-hidden="true" /> Blank table
          </button>
        </div>
        <ProblemNote problem={saving.problem} />
      </div>
      {open === "link" && <LinkDialog {...props} onClose={close} />}
      {(open === "sheets" || open === "key") && (
        <PrintDialog
          title={open === "key" ? "Answer key" : "Sheets"}
          fileName={`${title} ${open}`}
          make={(signal) =>
            searchEngine.call("printHomework", { class: name, file, wanted: printable }, { signal })
          }
          inputs={[printable]}
          onClose={close}
        >
          {open === "sheets" && (
            <Switch label="A worked example" value={hasExample} onChange={setHasExample} />
          )}
        </PrintDialog>
      )}
    </div>
  );
}
