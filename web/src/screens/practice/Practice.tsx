import { ArrowRight, ChevronLeft, Lightbulb, SkipForward } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Move, PracticeView } from "../../../generated/calls.ts";
import { GuardedButton, Meter, ScreenHeading } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { ReadAloud } from "../../components/ReadAloud.tsx";
import { Prose } from "../../components/Text.tsx";
import { Remarks } from "../../dialogue/Remarks.tsx";
import { dialogueEngine } from "../../dialogue/useDialogue.ts";
import { useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { brackets } from "../../region.ts";
import { player, ruleSource } from "../../state.ts";
import { BracketTapper } from "./BracketTapper.tsx";
import { inWords, Steps } from "./Steps.tsx";

export const PRACTICE_PATH = "learn/practice";

/** The address of practice in one skill, or in them all. */
export function practiceAddress(skill?: string): string {
  return href(PRACTICE_PATH, skill ? { skill } : {});
}

/** Questions without end, in `skill` or else in whatever the player needs next. */
export function Practice({ skill }: { skill: string | undefined }): JSX.Element {
  const task = useTask<PracticeView>();
  const [heading, next] = [useRef<HTMLHeadingElement>(null), useRef<HTMLButtonElement>(null)];
  const view = task.value;
  const begin = (): void => {
    task.clear();
    void task.run(() => dialogueEngine.call("beginPractice", { skill }));
  };
  const move = (made: Move): void => {
    if (!task.isBusy) void task.run(() => dialogueEngine.call("practiceMove", made));
  };
  useEffect(begin, [skill, player.value, ruleSource.value]);
  useEffect(() => {
    if (view?.isSettled) next.current?.focus();
    else if (view && view.number > 1) heading.current?.focus();
  }, [view?.isSettled]);
  return (
    <>
      <ScreenHeading title="Practice">
        <a class="button quiet" href={href("learn")}>
          <ChevronLeft aria-hidden="true" /> All skills
        </a>
      </ScreenHeading>
      {task.problem && (
        <div class="card stack">
          <ProblemNote problem={task.problem} />
          <button type="button" class="button" onClick={begin}>
            Try again
          </button>
        </div>
      )}
      {view && (
        <section class="card stack practice" aria-label="Question">
          <div class="row">
            <p class="muted small">{view.skill.title}</p>
            <div class="grow">
              <Meter label="How near this skill is to secure" value={view.skill.progress} max={1} />
            </div>
            {view.skill.isSecure && <p class="small secure">Secure</p>}
            {view.steps && (
              <ReadAloud
                words={[`Work out ${inWords(view.steps.lines.at(-1) ?? [])}`, ...view.reminders]}
              />
            )}
          </div>
          <h2 ref={heading} tabIndex={-1}>
            <span class="muted">{view.number}.</span>{" "}
            {view.brackets ? `Put in ${brackets.value} to make ${view.brackets[1]}` : "Work it out"}
          </h2>
          {view.reminders.length > 0 && (
            <p class="reminder">
              {view.reminders.map((reminder, at) => (
                <span key={at}>
                  <Prose text={reminder} />{" "}
                </span>
              ))}
            </p>
          )}
          {view.steps && <Steps key={view.number} steps={view.steps} onMove={move} />}
          {view.brackets && (
            <BracketTapper
              key={view.number}
              line={view.brackets[0]}
              isSettled={view.isSettled}
              onCheck={(reply) => move({ reply })}
            />
          )}
          <Remarks remarks={view.feedback} />
          {view.isSettled ? (
            <button ref={next} type="button" class="button primary" onClick={() => move("next")}>
              Next question <ArrowRight aria-hidden="true" />
            </button>
          ) : (
            <div class="row spread">
              <button type="button" class="button quiet" onClick={() => move("hint")}>
                <Lightbulb aria-hidden="true" /> Hint
              </button>
              <GuardedButton class="button quiet" onClick={() => move("skip")}>
                Show me <SkipForward aria-hidden="true" />
              </GuardedButton>
            </div>
          )}
        </section>
      )}
    </>
  );
}
