import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnChoices, MarkingJob, SheetReading } from "../../../generated/calls.ts";
import { Pager } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { counted } from "../../components/Text.tsx";
import { Scroller } from "../parts.tsx";

const USES = [
  ["found", "As found"],
  ["name", "Names"],
  ["target", "Targets or numbers"],
  ["answers", "Answers"],
] as const;

type Use = (typeof USES)[number][0];

interface Props {
  sheets: SheetReading[];
  files: MarkingJob["files"];
  onChange: (file: string, columns: ColumnChoices) => void;
  onClose: () => void;
}

function chosenUse({ name, target, answers }: ColumnChoices, column: number): Use {
  if (answers.includes(column)) return "answers";
  return column === name ? "name" : column === target ? "target" : "found";
}

function withUse(
  { name, target, answers }: ColumnChoices,
  column: number,
  use: Use,
): ColumnChoices {
  const single = (was: number | undefined, kind: Use): number | undefined =>
    use === kind ? column : was === column ? undefined : was;
  const others = answers.filter((it) => it !== column);
  return {
    name: single(name, "name"),
    target: single(target, "target"),
    answers: use === "answers" ? [...others, column] : others,
  };
}

/** Shows what each line or cell was taken for, and lets the teacher say what a column holds. */
export function ReadingDialog({ sheets, files, onChange, onClose }: Props): JSX.Element {
  const [page, setPage] = useState(0);
  const sheet = sheets[Math.min(page, sheets.length - 1)];
  const columns = files.find(({ name }) => name === sheet?.file)?.columns;
  return (
    <Dialog title="How it was read" isWide onClose={onClose}>
      <Pager
        label="File"
        value={page}
        names={sheets.map(({ place }) => place)}
        onChange={setPage}
      />
      {sheet && columns && (
        <>
          <p class="muted">
            Each part of {sheet.place} shows what it was taken for.
            {sheet.letters.length > 1 &&
              " If a column was misread, say what it holds, and the work is marked again."}
          </p>
          <Scroller label={sheet.place}>
            <table class="cell-roles">
              <thead>
                <tr>
                  <th>Row</th>
                  {sheet.letters.map((letter, column) => (
                    <th key={letter}>
                      {sheet.letters.length === 1 ? (
                        "Text"
                      ) : (
                        <select
                          aria-label={`Column ${letter} holds`}
                          value={chosenUse(columns, column)}
                          onChange={({ currentTarget: { selectedIndex } }) =>
                            onChange(
                              sheet.file,
                              withUse(columns, column, USES[selectedIndex]?.[0] ?? "found"),
                            )
                          }
                        >
                          {USES.map(([use, words]) => (
                            <option key={use} value={use}>
                              {letter}: {words}
                            </option>
                          ))}
                        </select>
                      )}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {sheet.rows.map(({ line, cells }) => (
                  <tr key={line}>
                    <th scope="row">{line}</th>
                    {sheet.letters.map((letter, column) => {
                      const cell = cells.find((it) => it.column === column);
                      return (
                        <td key={letter} data-role={cell?.role}>
                          {cell?.text} {cell && <small>{cell.role}</small>}
                        </td>
                      );
                    })}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
          {sheet.moreRows > 0 && (
            <p class="muted">And {counted(sheet.moreRows, "more row")}, which were marked too.</p>
          )}
        </>
      )}
    </Dialog>
  );
}
