import { ArrowRight, Shuffle } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ClassView, HomeworkDraft, Plan, RuleSource } from "../../../generated/calls.ts";
import { Choice, Meter, ScreenHeading, Switch, submitting } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { ruleSource, searchEngine } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { classAddress, homeworkAddress } from "../addresses.ts";
import { Back, newSeed } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { GroupLevels } from "./GroupLevels.tsx";
import { Preview } from "./Preview.tsx";
import { RulesChoice } from "./RulesChoice.tsx";
import { Skills, Ticks, useWorkChoices } from "./Skills.tsx";

/** Pupils who share a few versions can all be served by one short link. */
const VERSIONS = [
  [3, "Three versions"],
  [undefined, "One each"],
  [1, "All the same"],
] as const;

/** The rules are absent until the teacher chooses some, and are then those in force. */
type Draft = Omit<HomeworkDraft, "rules"> & { rules?: RuleSource };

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
  const kinds = useWorkChoices()?.kinds ?? [];
  const kind = kinds.find((it) => it.kind === chosen.kind);
  const others = kinds.filter((it) => kind?.canMix && it.canMix && it !== kind);
  // What was chosen for another kind of sheet is kept, and left out of this one.
  const plan = {
    ...chosen,
    groups,
    targets: kind?.hasTargets && chosen.targets?.trim() ? chosen.targets : undefined,
    skills: kind?.hasSkills ? (chosen.skills ?? []) : [],
    also: others.map((it) => it.kind).filter((it) => chosen.also?.includes(it)),
    test: Boolean(kind?.hasSkills && chosen.test),
  };
  const draft = { ...kept.value, rules: kept.value.rules ?? ruleSource.value, plan };
  const change = (changes: Partial<Draft>): void => {
    kept.value = { ...kept.value, ...changes };
  };
  const changePlan = (changes: Partial<Plan>): void => change({ plan: { ...chosen, ...changes } });
  const setting = useTask<void>();
  const set = async (signal: AbortSignal): Promise<void> => {
    const file = await searchEngine.call("setHomework", { class: name, draft }, { signal });
    change({ title: "", seed: newSeed(), plan: { ...chosen, replacements: [] } });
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
          options={kinds.map((it) => [it.kind, it.title] as const)}
          onChange={(it) => changePlan({ kind: it, replacements: [] })}
        />
        {others.length > 0 && (
          <Ticks
            label="Mix in"
            value={plan.also}
            options={others.map((it) => [it.kind, it.title] as const)}
            onChange={(also) => changePlan({ also })}
          />
        )}
        {kind?.hasSkills && (
          <>
            <Skills value={plan.skills} onChange={(skills) => changePlan({ skills })} />
            <Switch
              label="A test, with no rule printed"
              value={plan.test}
              onChange={(test) => changePlan({ test })}
            />
          </>
        )}
        {kind?.hasTargets && (
          <RulesChoice value={draft.rules} onChange={(rules) => change({ rules })} />
        )}
        {kind?.hasTargets && (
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
      <Preview
        name={name}
        roster={roster}
        draft={draft}
        onReplace={(replacements) => changePlan({ replacements })}
      />
    </div>
  );
}
