import type { JSX } from "preact";
import { ScreenHeading } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { classAddress } from "../addresses.ts";
import { Export } from "../classes/Export.tsx";
import { Collect } from "../marking/Collect.tsx";
import { Back, EraseButton, Step } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { Diagnosis } from "./Diagnosis.tsx";
import { GiveOut } from "./GiveOut.tsx";
import { changeHomework, type HomeworkProps } from "./props.ts";
import { Results } from "./Results.tsx";

/** `name` is the class's, and `file` the homework's. */
export function HomeworkPage({ name, file }: { name: string; file: string }): JSX.Element {
  const { value: homework, problem } = useStored(
    (call) => call("showHomework", { class: name, file }),
    [name, file],
  );
  const exported = useStored((call) => call("showClass", { class: name }), [name]).value?.export;
  const diagnosis = useStored(
    (call) => call("showDiagnosis", { class: name, file }),
    [name, file],
  ).value;
  const erase = async (): Promise<void> => {
    await engine.call("erase", { class: name, file });
    location.hash = classAddress(name);
  };
  return (
    <>
      <Back to={classAddress(name)}>{name}</Back>
      <ScreenHeading title={homework?.summary.title ?? "Homework"} lead={homework?.summary.task} />
      <ProblemNote problem={problem} />
      {homework && (
        <>
          <Joiners name={name} file={file} homework={homework} />
          <Step number={1} title="Give it out">
            <GiveOut name={name} file={file} homework={homework} />
          </Step>
          <Step number={2} title="Collect and mark">
            <Collect name={name} file={file} homework={homework} />
          </Step>
          <Step number={3} title="Marks and feedback">
            <Results name={name} file={file} homework={homework} />
          </Step>
          {diagnosis && (
            <Step number={4} title="Misconceptions">
              <Diagnosis name={name} file={file} diagnosis={diagnosis} />
            </Step>
          )}
          {homework.summary.handedIn > 0 && <Export name={name} state={exported} />}
          <div class="row">
            <EraseButton subject="this homework" erase={erase}>
              Its questions and marks will be erased, and work that is handed in later cannot be
              marked.
            </EraseButton>
          </div>
        </>
      )}
    </>
  );
}

function Joiners(props: HomeworkProps): JSX.Element | null {
  const giving = useTask<void>();
  const { joiners } = props.homework;
  if (joiners.length === 0) return null;
  return (
    <Note tone="plain" title={`This homework was not set for ${joiners.join(", ")}.`}>
      <div class="row wrap">
        <button
          type="button"
          class="button"
          disabled={giving.isBusy}
          onClick={() => giving.run(() => changeHomework(props, { type: "giveToJoiners" }))}
        >
          Give it to them too
        </button>
        <span class="muted">They will need a new link, file or sheet.</span>
      </div>
      <ProblemNote problem={giving.problem} />
    </Note>
  );
}
