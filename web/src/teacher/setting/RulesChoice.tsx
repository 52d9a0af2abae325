import type { JSX } from "preact";
import type { RuleSource } from "../../../generated/calls.ts";
import { ProblemNote } from "../../components/Note.tsx";
import { useAwaited } from "../../hooks.ts";
import { href } from "../../links.ts";
import { engine, setupWith } from "../../state.ts";

interface Props {
  value: RuleSource;
  onChange: (rules: RuleSource) => void;
}

/** Chooses among the presets and the teacher's own rules. The rules in force stay as they are. */
export function RulesChoice({ value, onChange }: Props): JSX.Element {
  const sets = useAwaited(() => engine.call("ruleSets", {}), []).value;
  const { value: rules, problem } = useAwaited(
    () => engine.call("rules", {}, { setup: setupWith(value), readsNoFile: true }),
    [value.name, value.text],
  );
  const options: [RuleSource, string][] = [
    ...(sets?.own ?? []).map(({ source, title }): [RuleSource, string] => [
      source,
      `Your own: ${title}`,
    ]),
    ...(sets?.presets ?? []).map(({ source, title }): [RuleSource, string] => [source, title]),
  ];
  const isChosen = ([{ name, text }]: [RuleSource, string]): boolean =>
    name === value.name && text === value.text;
  if (!options.some(isChosen)) options.unshift([value, `As chosen: ${rules?.title ?? value.name}`]);
  return (
    <div class="stack tight">
      <label class="field">
        Rules
        <select
          value={options.findIndex(isChosen)}
          onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] ?? value)}
        >
          {options.map(([, title], at) => (
            <option key={title} value={at}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <p class="muted small">
        {rules && `Pupils use ${rules.spending}.`}{" "}
        <a href={href("rules")}>Make rules of your own</a>
      </p>
      <ProblemNote problem={problem} />
    </div>
  );
}
