import { ArrowRight, Lightbulb, SkipForward } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { QuestionView } from "../../generated/calls.ts";
import { AnswerBox } from "../components/AnswerBox.tsx";
import { Meter, submitting } from "../components/Controls.tsx";
import { ProblemNote } from "../components/Note.tsx";
import { BracketTapper } from "../screens/practice/BracketTapper.tsx";
import { Remarks } from "./Remarks.tsx";
import { type Dialogue, dialogueEngine } from "./useDialogue.ts";
import "./dialogue.css";

/** What stands in for a dialogue that has not begun, or has failed. */
export function Waiting({ dialogue, words }: { dialogue: Dialogue; words: string }): JSX.Element {
  return (
    <div class="card stack">
      {dialogue.problem ? (
        <>
          <ProblemNote problem={dialogue.problem} />
          <button type="button" class="button" onClick={dialogue.restart}>
            Try again
          </button>
        </>
      ) : (
        <Meter label={words} />
      )}
    </div>
  );
}

interface Props {
  dialogue: Dialogue;
  question: QuestionView;
  /** Shown in the empty preview. */
  prompt?: ComponentChildren;
  /** What was typed before the screen was left, and how to keep what is typed now. */
  draft?: [text: string, keep: (text: string) => void];
}

/** The place to answer a question. Give it a `key`, so that each question starts empty. */
export function Question({ dialogue, question, prompt, draft }: Props): JSX.Element {
  const [text, setText] = useState(draft?.[0] ?? "");
  const [sent, setSent] = useState("");
  const first = useRef<HTMLInputElement>(null);
  const goOn = useRef<HTMLButtonElement>(null);
  const isSettled = dialogue.next !== undefined;
  useEffect(
    () => (isSettled ? goOn : first).current?.focus({ preventScroll: !isSettled }),
    [isSettled],
  );
  useEffect(() => draft?.[1](text), [text]);
  // After a true step, the pupil goes on beneath it, with its result on a key.
  useEffect(() => {
    if (dialogue.isStep) setText((typed) => (question.rules ? `${typed.trimEnd()}\n` : ""));
  }, [dialogue.feedback]);
  const send = (reply: string): void => {
    setSent(reply);
    dialogue.reply(reply);
  };
  const problem = text === sent ? dialogue.feedback.find((one) => one.problem)?.problem : undefined;
  const remarks = (
    <Remarks remarks={[...(isSettled ? [] : dialogue.hints), ...dialogue.feedback]} />
  );
  const { rules, isRpn } = question;
  return (
    <div class={isSettled ? "stack tight question settled" : "stack tight question"}>
      {question.brackets ? (
        <>
          <BracketTapper line={question.brackets} isSettled={isSettled} onCheck={send} />
          {remarks}
        </>
      ) : rules ? (
        <AnswerBox
          rules={rules}
          text={text}
          onChange={(typed) => isSettled || setText(typed)}
          onSubmit={() => (isSettled ? dialogue.goOn() : send(text))}
          problem={problem}
          isRpn={isRpn}
          prompt={!isSettled && prompt}
          preview={(request) => dialogueEngine.call("previewReply", request, { readsNoFile: true })}
        >
          {remarks}
        </AnswerBox>
      ) : (
        <>
          <form class="row stretch" onSubmit={submitting(() => send(text))}>
            <input
              ref={first}
              class="grow reply"
              aria-label="Your answer"
              placeholder="Your answer"
              value={text}
              readOnly={isSettled}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <button type="submit" class="button primary">
              Check
            </button>
          </form>
          {remarks}
        </>
      )}
      {isSettled ? (
        <button ref={goOn} type="button" class="button primary" onClick={dialogue.goOn}>
          Continue <ArrowRight aria-hidden="true" />
        </button>
      ) : (
        <div class="row spread">
          <button type="button" class="button quiet" onClick={() => send("hint")}>
            <Lightbulb aria-hidden="true" /> Hint
          </button>
          <button type="button" class="button quiet" onClick={() => send("skip")}>
            Skip <SkipForward aria-hidden="true" />
          </button>
        </div>
      )}
    </div>
  );
}

/** The last page of a lesson or a game. */
export function Ending(props: {
  /** What was earned, if anything was. */
  medal: JSX.Element | false;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div class="card stack ending">
      {props.medal && <span class="medal">{props.medal}</span>}
      <h2 ref={heading} tabIndex={-1}>
        {props.title}
      </h2>
      {props.children}
    </div>
  );
}
