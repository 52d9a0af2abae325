import { ArrowRight, Award, ChevronLeft } from "lucide-preact";
import type { JSX } from "preact";
import type { LessonView, Passage } from "../../../generated/calls.ts";
import { Meter, ScreenHeading } from "../../components/Controls.tsx";
import { ReadAloud } from "../../components/ReadAloud.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Prose } from "../../components/Text.tsx";
import { Ending, Question, Waiting } from "../../dialogue/Question.tsx";
import { WorkedLines } from "../../dialogue/Remarks.tsx";
import { dialogueEngine, useDialogue } from "../../dialogue/useDialogue.ts";
import { useInView } from "../../hooks.ts";
import { href } from "../../links.ts";
import { brackets, region } from "../../region.ts";
import { showsRpn } from "../../state.ts";
import { practiceAddress } from "../practice/Practice.tsx";
import { Counters } from "./Counters.tsx";
import { OWN_PATH, type OwnLesson } from "./OwnLessons.tsx";

interface Props {
  lesson: LessonView;
  /** Present unless it is a part of the course. */
  own?: OwnLesson;
  later: LessonView[];
}

export function Lesson({ lesson, own, later }: Props): JSX.Element {
  const dialogue = useDialogue(
    (options) =>
      dialogueEngine.call("beginLesson", { name: lesson.name, text: own?.text }, options),
    [region.value],
  );
  const { page } = dialogue;
  const question = page?.question;
  // The reading comes first on a phone, but whoever is past the first question has seen it.
  const asked = useInView<HTMLElement>(question && question.number > 1 && question.number);
  return (
    <>
      <ScreenHeading
        title={lesson.title}
        lead={own ? "From your teacher" : `Lesson ${lesson.number}`}
      >
        <a class="button quiet" href={href("learn")}>
          <ChevronLeft aria-hidden="true" /> Lessons
        </a>
        <span class="roomy-only">
          <ShareButton
            subject="this lesson"
            path={own ? OWN_PATH : `learn/${lesson.name}`}
            query={() => own?.link ?? {}}
          />
        </span>
      </ScreenHeading>
      {!page && <Waiting dialogue={dialogue} words="Opening the lesson" />}
      {page && (
        <div class={page.reading.length > 0 && question ? "lesson two" : "lesson"}>
          {page.reading.length > 0 && (
            <article class="card stack reading">
              {page.reading.map((passage, at) => (
                <Reading key={at} passage={passage} />
              ))}
            </article>
          )}
          {question && (
            <section ref={asked} class="card stack" aria-label="Question">
              <div class="row">
                <p class="muted small">
                  Question {question.number} of {question.of}
                </p>
                <div class="grow">
                  <Meter label="Questions done" value={question.number - 1} max={question.of} />
                </div>
                <ReadAloud words={[question.text]} />
              </div>
              <h2 aria-live="polite">
                <Prose text={question.text} />
              </h2>
              <Question
                key={question.number}
                dialogue={dialogue}
                question={question}
                prompt={<p class="prompt">Make {question.target}</p>}
              />
            </section>
          )}
          {page.ending && (
            <LessonEnding
              {...page.ending}
              lesson={lesson}
              later={later}
              onAgain={dialogue.restart}
            />
          )}
        </div>
      )}
    </>
  );
}

function Reading({ passage }: { passage: Passage }): JSX.Element {
  if (passage.kind === "example") return <WorkedLines lines={passage.content} />;
  if (passage.kind === "counters") return <Counters pictures={passage.content} />;
  return (
    <p class={passage.kind}>
      <Prose text={passage.content} />
    </p>
  );
}

interface EndingProps {
  got: number;
  of: number;
  isEarned: boolean;
  lesson: LessonView;
  later: LessonView[];
  onAgain: () => void;
}

function LessonEnding({ got, of, isEarned, lesson, later, onAgain }: EndingProps): JSX.Element {
  const next = later.find(({ isRpn }) => showsRpn.value || lesson.isRpn || !isRpn);
  const skipped = later[0] === next ? undefined : later[0];
  return (
    <Ending
      medal={isEarned && <Award aria-hidden="true" />}
      title={isEarned ? "Lesson finished!" : `You got ${got} of ${of}`}
    >
      <div class="row wrap">
        {got < of && (
          <button type="button" class="button" onClick={onAgain}>
            Try the rest
          </button>
        )}
        <a class="button primary" href={practiceAddress(lesson.practice)}>
          Practise this
        </a>
        <a class="button" href={href(next ? `learn/${next.name}` : "puzzle")}>
          {next ? "Next lesson" : "Go to the puzzle"} <ArrowRight aria-hidden="true" />
        </a>
      </div>
      {next && <p class="muted">Next: {next.title}</p>}
      {skipped && (
        <a href={href(`learn/${skipped.name}`)}>
          Or first learn to write calculations with no {brackets}
        </a>
      )}
    </Ending>
  );
}
