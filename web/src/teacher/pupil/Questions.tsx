import { Check, ChevronLeft, ChevronRight, Pencil, Send, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { OwnReply, OwnSheet, ReplyMark } from "../../../generated/calls.ts";
import { Meter, ScreenHeading } from "../../components/Controls.tsx";
import { remembered } from "../../storage/remembered.ts";
import { Phrase } from "../parts.tsx";
import { HandInDialog } from "./HandInDialog.tsx";
import type { OpenHandout } from "./handout.ts";
import { Practised } from "./Practised.tsx";
import { Question } from "./Question.tsx";

interface Props {
  handout: OpenHandout;
  sheet: OwnSheet;
  name: string;
  /** Absent for a pupil's own link, which has no other sheet. */
  onLeave: (() => void) | undefined;
}

/** The help that a pupil had with one question, which the teacher is told. */
type Help = Omit<OwnReply, "text">;

const STATES = {
  open: { words: "no answer yet", Icon: undefined },
  answered: { words: "answered", Icon: Pencil },
  right: { words: "right", Icon: Check },
  wrong: { words: "needs another look", Icon: X },
};

export function Questions({ handout, sheet, name, onLeave }: Props): JSX.Element {
  const { questions } = sheet;
  const stored = useMemo(
    () => remembered<string[]>(`homework.${handout.id}.${sheet.number}`, []),
    [sheet],
  );
  const helped = useMemo(
    () => remembered<Record<number, Help>>(`homework-help.${handout.id}.${sheet.number}`, {}),
    [sheet],
  );
  const helpAt = (at: number): Help => helped.value[at] ?? { firstTry: undefined, hints: 0 };
  const noteHelp = (at: number, changes: Partial<Help>): void => {
    helped.value = { ...helped.value, [at]: { ...helpAt(at), ...changes } };
  };
  const replies = questions.map((_, at) => stored.value[at] ?? "");
  const [current, setCurrent] = useState(Math.max(0, replies.indexOf("")));
  // By the question's place and the reply, so that a mark never outlives what it was for.
  const [marks, setMarks] = useState<Record<string, ReplyMark>>({});
  const [isHandingIn, setIsHandingIn] = useState(false);
  const [question, count] = [questions[current], questions.length];
  const stepped = handout.support.steps ? question?.steps : undefined;
  const markOf = (at: number): ReplyMark | undefined => marks[`${at} ${replies[at]}`];

  const mark = async (at: number): Promise<ReplyMark | undefined> => {
    const [text, reply] = [questions[at]?.text, stored.value[at]];
    if (!text || !reply?.trim()) return undefined;
    const found = await handout.call("markReply", { question: text, typed: reply });
    setMarks((known) => ({ ...known, [`${at} ${reply}`]: found }));
    if (handout.support.feedback && found.isReadable)
      noteHelp(at, { firstTry: helpAt(at).firstTry ?? reply });
    return found;
  };
  useEffect(() => void Promise.allSettled(questions.map((_, at) => mark(at))), []);
  const goOn = (): void => (current + 1 < count ? setCurrent(current + 1) : setIsHandingIn(true));
  const submit = async (): Promise<void> => {
    const wasRight = markOf(current) !== undefined && !markOf(current)?.problem;
    const found = await mark(current);
    if (handout.support.feedback ? wasRight : found?.isReadable !== false) goOn();
  };
  const stateOf = (at: number): keyof typeof STATES => {
    const found = markOf(at);
    if (!replies[at]?.trim()) return "open";
    if (found?.isReadable === false) return "wrong";
    return found && handout.support.feedback ? (found.problem ? "wrong" : "right") : "answered";
  };
  const answered = replies.filter((reply) => reply.trim() !== "").length;

  return (
    <>
      <ScreenHeading
        title={handout.title}
        lead={
          <>
            <bdi>{name}</bdi>
            {onLeave && " · "}
            {onLeave && (
              <button type="button" class="name-button" onClick={onLeave}>
                Not you?
              </button>
            )}
          </>
        }
      >
        <button
          type="button"
          class={answered === count ? "button primary" : "button"}
          onClick={() => setIsHandingIn(true)}
        >
          <Send aria-hidden="true" /> Hand in
        </button>
      </ScreenHeading>
      <div class="homework">
        <section class="card stack" aria-label={`Question ${current + 1}`}>
          {stepped && (
            <Practised
              key={current}
              question={stepped}
              heading={`Question ${current + 1} of ${count}`}
              hasHints={handout.support.hints}
              isDone={replies[current] !== ""}
              onSolved={({ text, ...help }) => {
                stored.value = replies.with(current, text);
                noteHelp(current, help);
              }}
            />
          )}
          {question && !stepped && (
            <Question
              key={current}
              handout={handout}
              question={question}
              heading={`Question ${current + 1} of ${count} · ${sheet.task}`}
              reply={replies[current] ?? ""}
              mark={markOf(current)}
              onChange={(reply) => {
                stored.value = replies.with(current, reply);
              }}
              onSubmit={submit}
              hints={helpAt(current).hints}
              onHint={(hints) => noteHelp(current, { hints })}
            />
          )}
          <div class="row spread">
            <button
              type="button"
              class="button quiet"
              disabled={current === 0}
              onClick={() => setCurrent(current - 1)}
            >
              <ChevronLeft aria-hidden="true" /> Back
            </button>
            <button type="button" class="button quiet" onClick={goOn}>
              {current + 1 < count ? "Next question" : "Finish"} <ChevronRight aria-hidden="true" />
            </button>
          </div>
        </section>
        <div class="stack">
          <section class="card stack tight">
            <h2>{sheet.task}</h2>
            {sheet.instructions.map((phrase, at) => (
              <p key={at}>
                <Phrase phrase={phrase} />
              </p>
            ))}
            <ul class="sign-list">
              {sheet.legend.map((phrase, at) => (
                <li key={at}>
                  <Phrase phrase={phrase} />
                </li>
              ))}
            </ul>
          </section>
          <nav class="card stack" aria-label="Questions">
            <h2 aria-live="polite">
              {answered} of {count} answered
            </h2>
            <Meter label="Questions answered" value={answered} max={count} />
            <div class="question-list">
              {questions.map((_, at) => {
                const { words, Icon } = STATES[stateOf(at)];
                return (
                  <button
                    key={at}
                    type="button"
                    class={stateOf(at)}
                    aria-label={`Question ${at + 1}, ${words}`}
                    aria-current={at === current}
                    onClick={() => setCurrent(at)}
                  >
                    {at + 1} {Icon && <Icon aria-hidden="true" />}
                  </button>
                );
              })}
            </div>
          </nav>
        </div>
      </div>
      {isHandingIn && (
        <HandInDialog
          handout={handout}
          sheet={sheet.number}
          name={name}
          replies={replies.map((text, at) => ({ text, ...helpAt(at) }))}
          onClose={() => setIsHandingIn(false)}
        />
      )}
    </>
  );
}
