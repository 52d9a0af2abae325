import type { JSX } from "preact";
import type { Skill, WorkChoices } from "../../../generated/calls.ts";
import { useAwaited } from "../../hooks.ts";
import { engine } from "../../state.ts";

export function useWorkChoices(): WorkChoices | undefined {
  return useAwaited(() => engine.call("workChoices", {}, { readsNoFile: true }), []).value;
}

interface TicksProps<T> {
  label: string;
  value: T[];
  options: (readonly [value: T, words: string])[];
  onChange: (value: T[]) => void;
}

/** Any number of choices among a few, all in sight. They are given in the order shown. */
export function Ticks<T>({ label, value, options, onChange }: TicksProps<T>): JSX.Element {
  const toggled = (option: T): T[] =>
    options.map(([it]) => it).filter((it) => value.includes(it) !== (it === option));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="tick-list">
        {options.map(([option, words]) => (
          <label key={words}>
            <input
              type="checkbox"
              checked={value.includes(option)}
              onChange={() => onChange(toggled(option))}
            />
            {words}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Skills(props: {
  value: Skill[];
  onChange: (skills: Skill[]) => void;
}): JSX.Element {
  const options = useWorkChoices()?.skills.map(({ skill, title }) => [skill, title] as const) ?? [];
  return <Ticks label="Skills (with none ticked, the usual ones)" options={options} {...props} />;
}
