import { ArrowRight } from "lucide-preact";
import type { JSX } from "preact";
import type { LessonView } from "../../../generated/calls.ts";
import { ScreenHeading } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useAwaited } from "../../hooks.ts";
import { href, type Route } from "../../links.ts";
import { brackets } from "../../region.ts";
import { engine, files, showsRpn } from "../../state.ts";
import { PRACTICE_PATH, Practice } from "../practice/Practice.tsx";
import { Skills } from "../practice/Skills.tsx";
import { Lesson } from "./Lesson.tsx";
import { LessonCard } from "./LessonCard.tsx";
import { type LessonLink, OWN_PATH, OwnLessons, openOwnLesson } from "./OwnLessons.tsx";
import "./learn.css";

export function Learn({ route }: { route: Route }): JSX.Element | null {
  if (`learn/${route.part}` === PRACTICE_PATH)
    return <Practice skill={route.query.get("skill") ?? undefined} />;
  if (`learn/${route.part}` !== OWN_PATH) return <Course part={route.part} />;
  const [name, lesson] = [route.query.get("name") ?? "", route.query.get("lesson") ?? ""];
  return <LinkedLesson key={name + lesson} name={name} lesson={lesson} />;
}

function LinkedLesson(link: LessonLink): JSX.Element | null {
  const { value: own, problem } = useAwaited(() => openOwnLesson(link), []);
  if (own) return <Lesson lesson={own.entry} own={own} later={[]} />;
  if (!problem) return null;
  return (
    <>
      <ProblemNote title="That lesson could not be opened." problem={problem} />
      <Course part="" />
    </>
  );
}

/** The list of lessons, or the one that `part` names. */
function Course({ part }: { part: string }): JSX.Element {
  const { value: course, problem } = useAwaited(
    () => engine.call("course", {}),
    [files.revision.value],
  );
  const lessons = course ?? [];
  const lesson = lessons.find(({ name }) => name === part);
  if (lesson) {
    return (
      <Lesson
        key={lesson.name}
        lesson={lesson}
        later={lessons.slice(lessons.indexOf(lesson) + 1)}
      />
    );
  }
  const wanted = lessons.filter(({ isRpn }) => showsRpn.value || !isRpn);
  const next = wanted.find(({ passed, exercises }) => passed < exercises);
  const hasBegun = lessons.some(({ passed }) => passed > 0);
  const list = (entries: LessonView[]): JSX.Element => (
    <ol class="cards">
      {entries.map((entry) => (
        <li key={entry.name}>
          <LessonCard
            lesson={entry}
            address={href(`learn/${entry.name}`)}
            isNext={entry === next}
          />
        </li>
      ))}
    </ol>
  );
  return (
    <>
      <ScreenHeading
        title="Learn"
        lead="Short lessons, from the order of operations to the puzzle itself."
      >
        {next && (
          <a class="button primary" href={href(`learn/${next.name}`)}>
            {hasBegun ? "Carry on" : "Start"} <ArrowRight aria-hidden="true" />
          </a>
        )}
      </ScreenHeading>
      <ProblemNote problem={problem} />
      {course && part !== "" && (
        <Note tone="warning" title="That link does not lead to a lesson." />
      )}
      {list(wanted)}
      <Skills />
      {wanted.length < lessons.length && (
        <section class="stack tight extra-lessons">
          <h2>If you are curious</h2>
          <p class="muted">
            There is a way to write calculations with no {brackets} at all. The puzzle does not need
            it.
          </p>
          {list(lessons.filter(({ isRpn }) => isRpn))}
        </section>
      )}
      <OwnLessons />
    </>
  );
}
