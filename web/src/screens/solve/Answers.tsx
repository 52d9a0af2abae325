import { Download, Search } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExportFormat, Finding, RulesView, SolvedRow } from "../../../generated/calls.ts";
import { Choice, Pager, submitting } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { Equation } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { amend, type Route } from "../../links.ts";
import { engine, player, setupWith, showsRpn } from "../../state.ts";
import { download } from "../../storage/transfer.ts";
import { OneTarget, OrderMark } from "./OneTarget.tsx";
import { SearchStatus } from "./Searching.tsx";
import { type Solving, solve, solving } from "./solving.ts";

const EFFORTS = [
  [1, "Quick"],
  [2, "Normal"],
  [3, "Wide"],
  [4, "Widest"],
] as const;

const FORMATS: [format: ExportFormat, title: string, ending: string][] = [
  ["csv", "Spreadsheet (CSV)", "csv"],
  ["html", "Web page", "html"],
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
  ["json", "JSON", "jsonl"],
];

export function Answers({ route, rules }: { route: Route; rules: RulesView }): JSX.Element {
  // The next player at this screen is not shown the last one's answers.
  const solved = [solving.value, solving.soFar].find((one) => one?.player === player.value);
  const last = solved?.request;
  const [targets, setTargets] = useState(route.query.get("targets") ?? "");
  const [effort, setEffort] = useState<number>(last?.effort ?? 2);
  const [plainest, setPlainest] = useState(last?.plainest ?? true);
  const start = (): void => {
    amend({ targets: targets || undefined });
    solve({ targets: targets.trim() || rules.targets, effort, plainest }, rules);
  };
  return (
    <>
      <form class="card stack" onSubmit={submitting(start)}>
        <div class="row wrap end solve-form">
          <label class="field grow">
            A target such as 73, or a range such as 1..20
            <input
              value={targets}
              placeholder={rules.targets}
              autocomplete="off"
              onInput={(event) => setTargets(event.currentTarget.value)}
            />
          </label>
          {rules.best !== "Plainest" && (
            <Choice
              label="Answer wanted"
              value={plainest}
              options={[
                [true, "Plainest"],
                [false, rules.best],
              ]}
              onChange={setPlainest}
            />
          )}
          <Choice label="Search" value={effort} options={EFFORTS} onChange={setEffort} />
          <button type="submit" class="button primary">
            <Search aria-hidden="true" /> Solve
          </button>
        </div>
        <SearchStatus search={solving} />
        {!solved && !solving.isBusy && (
          <p class="muted small">
            An answer that you see here is marked on your board as shown. Only another way will
            count as yours.
          </p>
        )}
      </form>
      <p class="unseen" role="status">
        {solving.value && "The search has ended."}
      </p>
      {solved && <Results key={solving.startedAt} solved={solved} inForce={rules} />}
    </>
  );
}

function Results({ solved, inForce }: { solved: Solving; inForce: RulesView }): JSX.Element {
  const [page, setPage] = useState(0);
  const [chosen, setChosen] = useState<number | undefined>(undefined);
  const [isExporting, setExporting] = useState(false);
  const onPage = (): (Finding | undefined)[] =>
    solved.findings.slice(page * solved.pageSize, (page + 1) * solved.pageSize);
  // This call marks the answers as shown, so it is made for no page but the one on screen.
  const shown = useAwaited(async () => {
    const request = { targets: solved.request.targets, page, findings: onPage() };
    const rows = await engine.call("showFindings", request, { setup: setupWith(solved.source) });
    return rows.map((row, at) => ({ ...row, finding: request.findings[at] }));
  }, [page, solved.revisions[page]]);
  const rows = shown.value ?? [];
  const detail = (row: SolvedRow & { finding: Finding | undefined }): JSX.Element => (
    <OneTarget row={row} finding={row.finding} solved={solved} />
  );
  const only = solved.findings.length === 1 ? rows[0] : undefined;
  const opened = chosen === undefined ? undefined : rows[chosen];
  return (
    <section class="card stack" aria-label="Results">
      <div class="row spread">
        <h2 class="summary">{solved.summary}</h2>
        <button type="button" class="button" onClick={() => setExporting(true)}>
          <Download aria-hidden="true" /> Export
        </button>
      </div>
      {JSON.stringify(solved.rules) !== JSON.stringify(inForce) && (
        <p class="muted">
          These answers are for other rules. {solved.rules.title}: use {solved.rules.spending}.
        </p>
      )}
      <ProblemNote problem={shown.problem} />
      <Pager label="Targets shown" value={page} names={solved.pages} onChange={setPage} />
      {only ? (
        detail(only)
      ) : (
        <ul class="solved">
          {rows.map(({ target, answer, remark }, at) => (
            <li key={target}>
              <button type="button" class={answer ? "" : "missing"} onClick={() => setChosen(at)}>
                <strong>{target}</strong> {answer ? <Equation formula={answer.formula} /> : remark}
                {answer && <OrderMark answer={answer} />}
                {answer && showsRpn.value && <code>{answer.formula.rpn}</code>}
              </button>
            </li>
          ))}
        </ul>
      )}
      {opened && (
        <Dialog title={`Make ${opened.target}`} isWide onClose={() => setChosen(undefined)}>
          {detail(opened)}
        </Dialog>
      )}
      {isExporting && <ExportDialog solved={solved} onClose={() => setExporting(false)} />}
    </section>
  );
}

function ExportDialog({ solved, onClose }: { solved: Solving; onClose: () => void }): JSX.Element {
  const task = useTask<void>();
  const save = async (format: ExportFormat, ending: string): Promise<void> => {
    const { request, findings, isFinished, rules, source } = solved;
    const text = await engine.call(
      "exportFindings",
      { targets: request.targets, effort: request.effort, findings, isFinished, format },
      { setup: setupWith(source) },
    );
    download(`${rules.name}-answers.${ending}`, text);
    onClose();
  };
  return (
    <Dialog title="Export the answers" onClose={onClose}>
      <div class="row wrap">
        {FORMATS.map(([format, title, ending]) => (
          <button
            key={format}
            type="button"
            class="button"
            onClick={() => task.run(() => save(format, ending))}
          >
            {title}
          </button>
        ))}
      </div>
      <ProblemNote problem={task.problem} />
    </Dialog>
  );
}
