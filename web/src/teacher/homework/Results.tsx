import { BookOpen, ClipboardList, Scissors } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Switch } from "../../components/Controls.tsx";
import { counted } from "../../components/Text.tsx";
import { searchEngine } from "../../state.ts";
import { classAddress } from "../addresses.ts";
import { Mark, PrintDialog, Scroller } from "../parts.tsx";
import type { HomeworkProps } from "./props.ts";
import { WorkDialog } from "./WorkDialog.tsx";

export function Results(props: HomeworkProps): JSX.Element {
  const { name, file, homework } = props;
  const { summary, pupils, slips } = homework;
  const [printed, setPrinted] = useState<"report" | "cards" | undefined>(undefined);
  const [hasCorrections, setHasCorrections] = useState(true);
  const [opened, setOpened] = useState(-1);
  const pupil = pupils[opened];
  const [commonest] = slips;
  if (!homework.hasPapers) return <p class="muted">No work has been marked yet.</p>;
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Handed in</dt>
          <dd>
            {summary.handedIn} of {summary.set}
          </dd>
        </div>
        <div>
          <dt>Class average</dt>
          <dd>{summary.percent ?? 0}%</dd>
        </div>
        {commonest && (
          <div>
            <dt>Commonest slip, by {counted(commonest.pupils[0] ?? 0, "pupil")}</dt>
            <dd class="words">{commonest.title}</dd>
          </div>
        )}
      </dl>
      <div class="row wrap">
        <button type="button" class="button" onClick={() => setPrinted("report")}>
          <ClipboardList aria-hidden="true" /> Report
        </button>
        <button type="button" class="button" onClick={() => setPrinted("cards")}>
          <Scissors aria-hidden="true" /> Feedback cards
        </button>
        <a class="button" href={classAddress(name, "book")}>
          <BookOpen aria-hidden="true" /> Mark book
        </a>
      </div>
      <Scroller label="Marks for this homework">
        <table class="marks">
          <thead>
            <tr>
              <th>Pupil</th>
              <th>Mark</th>
              <th>Slips</th>
            </tr>
          </thead>
          <tbody>
            {pupils.map((row, at) => (
              <tr key={row.name}>
                <th scope="row">
                  <button type="button" class="name-button" onClick={() => setOpened(at)}>
                    {row.name}
                  </button>{" "}
                  <span class="muted small">{row.group}</span>
                </th>
                <td>
                  <Mark mark={row.mark} />
                </td>
                <td class="muted small">
                  {row.slips
                    .slice(0, 3)
                    .map(({ title }) => title)
                    .join(" · ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {pupil && <WorkDialog {...props} pupil={pupil} onClose={() => setOpened(-1)} />}
      {printed && (
        <PrintDialog
          title={printed === "report" ? "Report" : "Feedback cards"}
          fileName={`${summary.title} ${printed}`}
          make={(signal) =>
            searchEngine.call(
              "printReport",
              { class: name, file, onlyFeedback: printed === "cards", corrects: hasCorrections },
              {
                signal,
              },
            )
          }
          inputs={[hasCorrections]}
          onClose={() => setPrinted(undefined)}
        >
          {printed === "cards" && (
            <Switch
              label="Show corrected answers"
              value={hasCorrections}
              onChange={setHasCorrections}
            />
          )}
        </PrintDialog>
      )}
    </>
  );
}
