import { ArrowRight, Download, FolderOpen, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { ListedRules, RulesView } from "../../../generated/calls.ts";
import { GuardedButton, Meter, ScreenHeading } from "../../components/Controls.tsx";
import { FileButton } from "../../components/FileButton.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Prose } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { adoptRules, settledRules } from "../../rules-in-force.ts";
import { CLASSIC, engine, files, ruleSource, searchEngine } from "../../state.ts";
import { download, readUpload } from "../../storage/transfer.ts";
import { RulesForm } from "./RulesForm.tsx";
import "./rules.css";

export function Rules({ rules }: { rules: RulesView }): JSX.Element {
  const sets = useAwaited(() => engine.call("ruleSets", {}), [files.revision.value]).value;
  const form = useAwaited(() => engine.call("rulesForm", {}), [rules]).value;
  const choosing = useTask<void>();
  const open = async (file: File): Promise<void> => {
    const upload = await readUpload(file);
    await adoptRules(() => engine.call("openRules", upload));
  };
  const save = async (): Promise<void> => {
    const { name } = await settledRules();
    download(`${name}.toml`, (await engine.call("rulesForm", {})).file);
  };
  const remove = async (): Promise<void> => {
    const source = await settledRules();
    const undo = `The rules “${source.name}” were removed.`;
    await engine.call("removeRules", source, { undo, afterUndo: () => adoptRules(source) });
    await adoptRules(CLASSIC);
  };
  const isInForce = ({ source }: ListedRules): boolean =>
    source.name === ruleSource.value.name && source.text === ruleSource.value.text;
  const option = (listed: ListedRules): JSX.Element => (
    <button
      key={`${listed.source.name} ${listed.source.text}`}
      type="button"
      class="preset"
      aria-pressed={isInForce(listed)}
      onClick={() => choosing.run(() => adoptRules(listed.source))}
    >
      <strong>{listed.title}</strong>
      <span>
        <Prose text={listed.description} />
      </span>
    </button>
  );
  return (
    <>
      <ScreenHeading
        title="Rules"
        lead="Choose a puzzle, or make your own. Every screen follows these rules."
      >
        <ShareButton subject="this puzzle" path="puzzle" />
      </ScreenHeading>
      <div class="rules">
        <section class="card stack in-words">
          <h2>{rules.title}, in words</h2>
          {form?.description && (
            <p class="muted">
              <Prose text={form.about} />
            </p>
          )}
          <ul class="stack tight">
            {[`Make ${rules.goal}.`, ...rules.sentences].map((sentence) => (
              <li key={sentence}>
                <Prose text={sentence} />
              </li>
            ))}
          </ul>
          <Reach rules={rules} />
          <a class="button primary" href={href("puzzle")}>
            Go to the puzzle <ArrowRight aria-hidden="true" />
          </a>
          <div class="row wrap">
            <FileButton
              accept=".toml"
              onChoose={([file]) => file && choosing.run(() => open(file))}
            >
              <FolderOpen aria-hidden="true" /> Open rules
            </FileButton>
            <button type="button" class="button" onClick={() => choosing.run(save)}>
              <Download aria-hidden="true" /> Save rules
            </button>
            {sets?.own.some(isInForce) && (
              <GuardedButton class="button" onClick={() => choosing.run(remove)}>
                <Trash2 aria-hidden="true" /> Remove these rules
              </GuardedButton>
            )}
          </div>
          <div role="alert">
            <ProblemNote problem={choosing.problem} />
          </div>
        </section>
        <div class="stack">
          <section class="card stack">
            <h2>Puzzles</h2>
            <div class="presets">{sets && [...sets.presets, ...sets.own].map(option)}</div>
          </section>
          {form && <RulesForm form={form} />}
        </div>
      </div>
    </>
  );
}

/** How many of the targets the search can make. */
function Reach({ rules }: { rules: RulesView }): JSX.Element {
  const { value, problem, isBusy } = useAwaited(
    (signal) => searchEngine.call("reach", {}, { signal }),
    [rules],
  );
  const known = isBusy ? undefined : value;
  return (
    <div class="stack tight reach">
      <p role="status">
        {known ? (
          <>
            <strong>
              {known.isLowerBound && "At least "}
              {known.made.toLocaleString("en")} of {known.total.toLocaleString("en")}
            </strong>{" "}
            targets can be made.
          </>
        ) : (
          <Prose text={problem?.message ?? "Counting the targets that can be made…"} />
        )}
      </p>
      {!problem && (
        <Meter label="Targets that can be made" value={known?.made} max={known?.total} />
      )}
      {known?.missing && <p class="muted small">{known.missing}</p>}
    </div>
  );
}
