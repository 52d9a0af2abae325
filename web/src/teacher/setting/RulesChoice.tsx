import type { JSX } from "preact";
import type { RuleSource, RulesView } from "../../../generated/fours.js";
import { ProblemNote } from "../../components/Note.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { adoptRules } from "../../rules-in-force.ts";
import { engine, ruleSource } from "../../state.ts";

/** Chooses the rules in force from the presets and the teacher's own. */
export function RulesChoice({ rules }: { rules: RulesView }): JSX.Element {
  const sets = useAwaited(() => engine.call("ruleSets", {}), [rules]).value;
  const choosing = useTask<void>();
  const options: [RuleSource, string][] = [
    ...(sets?.own ?? []).map(({ source, title }): [RuleSource, string] => [
      source,
      `Your own: ${title}`,
    ]),
    ...(sets?.presets ?? []).map(({ source, title }): [RuleSource, string] => [source, title]),
  ];
  const inForce = ruleSource.value;
  const chosen = options.findIndex(
    ([{ name, text }]) => name === inForce.name && text === inForce.text,
  );
  return (
    <div class="stack tight">
      <label class="field">
        Rules
        <select
          value={chosen}
          onChange={({ currentTarget: { selectedIndex } }) =>
            choosing.run(() => adoptRules(options[selectedIndex]?.[0] ?? inForce))
          }
        >
          {options.map(([, title], at) => (
            <option key={title} value={at}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <p class="muted small">
        Pupils use {rules.spending}. <a href={href("rules")}>See or change the rules</a>
      </p>
      <ProblemNote problem={choosing.problem} />
    </div>
  );
}
