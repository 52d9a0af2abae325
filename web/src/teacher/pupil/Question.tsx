import { Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { OwnQuestion, Preview, PreviewAnswer, ReplyMark } from "../../../generated/calls.ts";
import { AnswerBox } from "../../components/AnswerBox.tsx";
import { submitting } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { ReadAloud } from "../../components/ReadAloud.tsx";
import { Prose } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { Phrase } from "../parts.tsx";
import type { OpenHandout } from "./handout.ts";

interface Props {
  handout: OpenHandout;
  question: OwnQuestion;
  heading: string;
  reply: string;
  /** That of `reply`, if it has been submitted. */
  mark: ReplyMark | undefined;
  onChange: (reply: string) => void;
  onSubmit: () => Promise<void>;
  /** How many hints have been shown. */
  hints: number;
  onHint: (shown: number) => void;
}

export function Question({
  handout,
  question,
  heading,
  reply,
  mark,
  onChange,
  onSubmit,
  hints,
  onHint,
}: Props): JSX.Element {
  const submitted = useTask<void>();
  const submit = (): void => void submitted.run(onSubmit);
  const problem =
    submitted.problem ??
    (handout.support.feedback || mark?.isReadable === false ? mark?.problem : undefined);
  const isRight = handout.support.feedback && mark !== undefined && !mark.problem;
  const action = handout.support.feedback && !isRight ? "Check" : "Next";
  const verdict = (
    <div role="status">
      <ProblemNote problem={problem} />
      {isRight && <Note tone="good" title="Right!" />}
    </div>
  );
  // Without feedback an answer is typeset, but its value and any broken rule stay hidden.
  const preview = async (request: PreviewAnswer): Promise<Preview> => {
    const full = await handout.call("preview", request);
    return handout.support.feedback
      ? full
      : { ...full, value: undefined, stepValue: undefined, problems: [] };
  };
  return (
    <>
      <div class="row spread">
        <p class="muted">{heading}</p>
        <ReadAloud
          words={[
            question.reply === "puzzle" ? "Make" : heading,
            question.asked.map((part) => (part.type === "maths" ? part.formula : part.text)),
          ]}
        />
      </div>
      <h2 class="asked">
        {question.reply === "puzzle" && "Make "}
        {question.corners ? (
          <Square corners={question.corners} />
        ) : (
          <Phrase phrase={question.asked} />
        )}
      </h2>
      {question.reply === "puzzle" ? (
        <AnswerBox
          rules={handout.rulesView}
          text={reply}
          isRpn={false}
          action={action}
          problem={problem}
          preview={preview}
          prompt={<p class="prompt">Type or tap your answer.</p>}
          onChange={onChange}
          onSubmit={submit}
        >
          {verdict}
        </AnswerBox>
      ) : (
        <>
          <ReplyBox
            question={question}
            reply={reply}
            action={action}
            onChange={onChange}
            onSubmit={submit}
          />
          {verdict}
        </>
      )}
      {handout.support.hints && !isRight && (
        <Hints handout={handout} question={question} hints={hints} onHint={onHint} />
      )}
    </>
  );
}

interface ReplyProps extends Pick<Props, "question" | "reply" | "onChange"> {
  action: string;
  onSubmit: () => void;
}

/** It has no preview, which would work the question out. */
function ReplyBox({ question, reply, action, onChange, onSubmit }: ReplyProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus({ preventScroll: true }), []);
  const change = (text: string): void => onChange(text === question.start ? "" : text);
  const type = (sign: string): void => {
    const box = input.current;
    if (!box) return;
    box.setRangeText(sign, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    change(box.value);
    box.focus();
  };
  return (
    <form class="stack tight reply-box" onSubmit={submitting(onSubmit)}>
      <div class="row stretch">
        <input
          ref={input}
          class="grow"
          aria-label="Your answer"
          placeholder={question.reply === "steps" ? "How many steps?" : "Your answer"}
          inputMode={question.reply === "value" || question.reply === "steps" ? "numeric" : "text"}
          enterKeyHint="go"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={reply || question.start}
          onInput={(event) => change(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          {action}
        </button>
      </div>
      <div class="row wrap">
        {question.keys.map(({ label, types }) => (
          <button key={label} type="button" class="button icon" onClick={() => type(types)}>
            {label}
          </button>
        ))}
      </div>
    </form>
  );
}

function Square({ corners }: { corners: number[] }): JSX.Element {
  return (
    <span class="corners" role="img" aria-label={`A square with the corners ${corners.join(", ")}`}>
      {corners.map((corner, at) => (
        <span key={at}>{corner}</span>
      ))}
    </span>
  );
}

function Hints(props: Pick<Props, "handout" | "question" | "hints" | "onHint">): JSX.Element {
  const { handout, question, hints: shown, onHint } = props;
  const isWanted = shown > 0;
  const { value: hints, problem } = useAwaited(
    (signal) =>
      isWanted ? handout.call("homeworkHints", { question: question.text }, { signal }) : undefined,
    [isWanted],
  );
  return (
    <div class="stack tight" aria-live="polite">
      <ProblemNote problem={problem} />
      {hints?.slice(0, shown).map((hint) => (
        <Note key={hint} tone="hint">
          <Prose text={hint} />
        </Note>
      ))}
      <div class="row">
        <button
          type="button"
          class="button"
          aria-disabled={hints && shown >= hints.length}
          onClick={() => onHint(Math.min(shown + 1, Math.max(1, hints?.length ?? 1)))}
        >
          <Lightbulb aria-hidden="true" /> {isWanted ? "Next hint" : "Give me a hint"}
        </button>
      </div>
    </div>
  );
}
