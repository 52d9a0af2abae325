import type { JSX } from "preact";
import type { ClassView, GroupLevel } from "../../../generated/calls.ts";
import { counted } from "../../components/Text.tsx";

const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
] as const;

interface Props {
  roster: ClassView;
  groups: GroupLevel[];
  onChange: (groups: GroupLevel[]) => void;
}

/** How hard each group's sheets are, and how long. */
export function GroupLevels({ roster, groups, onChange }: Props): JSX.Element {
  return (
    <table class="group-levels">
      <thead>
        <tr>
          <th>Group</th>
          <th>Difficulty</th>
          <th>Questions</th>
        </tr>
      </thead>
      <tbody>
        {groups.map((group, at) => {
          const name = group.name || (groups.length > 1 ? "The rest" : "Everyone");
          const change = (changes: Partial<GroupLevel>): void =>
            onChange(groups.with(at, { ...group, ...changes }));
          return (
            <tr key={group.name}>
              <th scope="row">
                {name}{" "}
                <span class="muted small">
                  {counted(
                    roster.pupils.filter((pupil) => !pupil.hasLeft && pupil.group === group.name)
                      .length,
                    "pupil",
                  )}
                </span>
              </th>
              <td>
                <select
                  aria-label={`Difficulty for ${name}`}
                  value={group.difficulty}
                  onChange={(event) =>
                    change({
                      difficulty: LEVELS[event.currentTarget.selectedIndex]?.[0] ?? "medium",
                    })
                  }
                >
                  {LEVELS.map(([level, words]) => (
                    <option key={level} value={level}>
                      {words}
                    </option>
                  ))}
                </select>
              </td>
              <td>
                <input
                  type="number"
                  min={1}
                  max={roster.maxQuestions}
                  placeholder="Usual"
                  aria-label={`Questions for ${name}`}
                  value={group.count ?? ""}
                  onInput={({ currentTarget: { valueAsNumber: count } }) =>
                    change({
                      count: Number.isNaN(count)
                        ? undefined
                        : Math.min(9999, Math.max(0, Math.floor(count))),
                    })
                  }
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
