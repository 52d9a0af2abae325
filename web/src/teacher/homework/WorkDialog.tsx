import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import type { GivenAnswer, HomeworkChange, HomeworkRow } from "../../../generated/calls.ts";
import { Switch } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { counted, Prose } from "../../components/Text.tsx";
import { useTask } from "../../hooks.ts";
import { Mark, Phrase } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { changeHomework, type HomeworkProps } from "./props.ts";

interface Props extends HomeworkProps {
  pupil: HomeworkRow;
  onClose: () => void;
}

/** One pupil's answers and all that they handed in, for the teacher to read and to overrule. */
export function WorkDialog(props: Props): JSX.Element {
  const { name, file, pupil, onClose } = props;
  const { sheet, score, isLate } = pupil.mark;
  const { value: work, problem } = useStored(
    (call) => call("pupilWork", { class: name, file, sheet }),
    [sheet],
  );
  const changing = useTask<void>();
  const change = (wanted: HomeworkChange): void =>
    void changing.run(() => changeHomework(props, wanted));
  const overrule = ({ label, text, isCorrect }: GivenAnswer): void =>
    change({ type: "overrule", sheet, label, text, isRight: !isCorrect });
  return (
    <Dialog title={pupil.name} isWide onClose={onClose}>
      <div class="row spread wrap">
        <Mark mark={pupil.mark} />
        {score !== undefined && (
          <Switch
            label="Handed in late"
            value={isLate}
            onChange={(isOn) => change({ type: "late", sheet, isLate: isOn })}
          />
        )}
      </div>
      <ProblemNote problem={problem ?? changing.problem} />
      <div class="row wrap help-switches">
        {work?.papers.map(({ answers, counts, isTicked }, paper) => (
          <Switch
            key={paper}
            label={`Count ${isTicked ? "your ticks" : `hand-in ${paper + 1}`} (${counted(answers, "answer")})`}
            value={counts}
            onChange={(isOn) => change({ type: "count", sheet, paper, counts: isOn })}
          />
        ))}
      </div>
      <ol class="pupil-work">
        {work?.questions.map(({ asked, answers }, at) => (
          <li key={at}>
            <div>{asked ? <Phrase phrase={asked} /> : "Other answers"}</div>
            <div class="stack tight">
              {answers.length === 0 && <span class="muted">No answer</span>}
              {answers.map((answer) => (
                <Answer key={answer.text} answer={answer} onOverrule={() => overrule(answer)} />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

function Answer(props: { answer: GivenAnswer; onOverrule: () => void }): JSX.Element {
  const { text, isCorrect, feedback, firstTry, hints } = props.answer;
  return (
    <div class={isCorrect ? "right" : "wrong"}>
      <div class="row spread">
        <span>
          {isCorrect ? (
            <Check role="img" aria-label="Right" />
          ) : (
            <X role="img" aria-label="Wrong" />
          )}{" "}
          {text ? <code>{text}</code> : <span class="muted">On paper</span>}
          {firstTry && (
            <span class="muted small">
              {" "}
              after first trying <code>{firstTry}</code>
            </span>
          )}
          {hints > 0 && <span class="muted small"> with {counted(hints, "hint")}</span>}
        </span>
        <button type="button" class="button quiet small" onClick={props.onOverrule}>
          {isCorrect ? "Mark it wrong" : "Mark it right"}
        </button>
      </div>
      {feedback.map((words, at) => (
        <p key={at} class="muted small">
          <Prose text={words} />
        </p>
      ))}
    </div>
  );
}
