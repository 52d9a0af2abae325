import { ArrowRight, Shuffle } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ClassView, HomeworkDraft, Plan, RuleSource } from "../../../generated/fours.js";
import { Choice, Meter, ScreenHeading, submitting } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { ruleSource, searchEngine } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { classAddress, homeworkAddress } from "../addresses.ts";
import { Back } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { GroupLevels } from "./GroupLevels.tsx";
import { RulesChoice } from "./RulesChoice.tsx";

const KINDS = [
  ["make", "Make targets"],
  ["evaluate", "Work it out"],
  ["brackets", "Brackets"],
  ["rpn", "RPN"],
  ["ducci", "Squares"],
] as const;

/** Pupils who share a few versions can all be served by one short link. */
const VERSIONS = [
  [3, "Three versions"],
  [undefined, "One each"],
  [1, "All the same"],
] as const;

/** The rules are absent until the teacher chooses some, and are then those in force. */
type Draft = Omit<HomeworkDraft, "rules"> & { rules?: RuleSource };

function newSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}

export function SetHomework({ name }: { name: string }): JSX.Element {
  const { value: roster, problem } = useStored(
    (call) => call("showClass", { class: name }),
    [name],
  );
  return (
    <>
      <Back to={classAddress(name)}>{name}</Back>
      <ScreenHeading title="Set homework" lead="Each pupil gets a sheet with their name on it." />
      <ProblemNote problem={problem} />
      {roster && <PlanForm name={name} roster={roster} />}
    </>
  );
}

function PlanForm({ name, roster }: { name: string; roster: ClassView }): JSX.Element {
  // It outlasts a visit to the Rules screen, and starts the next homework with the same groups.
  const kept = useMemo(() => {
    const plan: Plan = { kind: "make", difficulty: "medium", versions: 3, groups: [] };
    return remembered<Draft>(`draft.${name}`, { title: "", seed: newSeed(), plan }, "tab");
  }, [name]);
  const chosen = kept.value.plan;
  const groups = roster.groups.map(
    (usual) => chosen.groups?.find((known) => known.name === usual.name) ?? usual,
  );
  const targets = chosen.kind === "make" && chosen.targets?.trim() ? chosen.targets : undefined;
  const plan = { ...chosen, groups, targets };
  const draft = { ...kept.value, rules: kept.value.rules ?? ruleSource.value, plan };
  const change = (changes: Partial<Draft>): void => {
    kept.value = { ...kept.value, ...changes };
  };
  const changePlan = (changes: Partial<Plan>): void => change({ plan: { ...chosen, ...changes } });
  const setting = useTask<void>();
  const set = async (signal: AbortSignal): Promise<void> => {
    const file = await searchEngine.call("setHomework", { class: name, draft }, { signal });
    change({ title: "", seed: newSeed() });
    location.hash = homeworkAddress(name, file);
  };
  return (
    <div class="halves">
      <form class="card stack" onSubmit={submitting(() => setting.isBusy || void setting.run(set))}>
        <label class="field">
          Title
          <input
            maxLength={80}
            placeholder="Week 1"
            value={draft.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </label>
        <Choice
          label="Kind of sheet"
          value={plan.kind}
          options={KINDS}
          onChange={(kind) => changePlan({ kind })}
        />
        {plan.kind !== "ducci" && (
          <RulesChoice value={draft.rules} onChange={(rules) => change({ rules })} />
        )}
        {plan.kind === "make" && (
          <label class="field">
            Targets to draw from
            <input
              placeholder="Any, or such as 1 to 20"
              value={chosen.targets ?? ""}
              onInput={(event) => changePlan({ targets: event.currentTarget.value })}
            />
          </label>
        )}
        <GroupLevels
          roster={roster}
          groups={groups}
          onChange={(changed) => changePlan({ groups: changed })}
        />
        <Choice
          label="Sheets at each level"
          value={plan.versions}
          options={VERSIONS}
          onChange={(versions) => changePlan({ versions })}
        />
        <div role="alert">
          <ProblemNote problem={setting.problem} />
        </div>
        {setting.isBusy && <Meter label="Making the sheets" />}
        <div class="row wrap spread">
          <button type="button" class="button quiet" onClick={() => change({ seed: newSeed() })}>
            <Shuffle aria-hidden="true" /> Other questions
          </button>
          <button type="submit" class="button primary">
            Set this homework <ArrowRight aria-hidden="true" />
          </button>
        </div>
      </form>
      <SheetPreview name={name} roster={roster} draft={draft} />
    </div>
  );
}

interface PreviewProps {
  name: string;
  roster: ClassView;
  draft: HomeworkDraft;
}

function SheetPreview({ name, roster, draft }: PreviewProps): JSX.Element {
  const pupils = roster.pupils.filter(({ hasLeft }) => !hasLeft);
  const [pupil, setPupil] = useState(pupils[0]?.id);
  const { value, problem, isBusy } = useAwaited(
    (signal) => searchEngine.call("previewSheet", { class: name, draft, pupil }, { signal }),
    [JSON.stringify(draft), pupil],
  );
  return (
    <section class="stack" aria-label="The sheet as it will print" aria-busy={isBusy}>
      <label class="row muted">
        The sheet for
        <select
          class="grow"
          value={pupil}
          onChange={(event) => setPupil(Number(event.currentTarget.value))}
        >
          {pupils.map(({ id, name, group }) => (
            <option key={id} value={id}>
              {group ? `${name} (${group})` : name}
            </option>
          ))}
        </select>
      </label>
      <div role="status" class="stack tight">
        <ProblemNote problem={problem} />
        {value?.notes.map((note) => (
          <Note key={note} tone="warning">
            {note}
          </Note>
        ))}
      </div>
      {!problem && (
        <div class="paper">
          <iframe
            title="Preview of the sheet"
            sandbox="allow-same-origin"
            srcdoc={value?.html ?? ""}
          />
        </div>
      )}
    </section>
  );
}
