import { Check, NotebookPen } from "lucide-preact";
import type { JSX } from "preact";
import type { LessonView } from "../../../generated/calls.ts";
import { Meter } from "../../components/Controls.tsx";

interface Props {
  lesson: LessonView;
  address: string;
  isNext?: boolean;
}

export function LessonCard({ lesson, address, isNext }: Props): JSX.Element {
  const { title, number, passed, exercises } = lesson;
  const isDone = passed === exercises && exercises > 0;
  return (
    <a class={`card lesson-card ${isDone ? "done" : ""} ${isNext ? "next" : ""}`} href={address}>
      <span class="badge" aria-hidden="true">
        {isDone ? <Check /> : (number ?? <NotebookPen />)}
      </span>
      <span class="stack tight grow">
        <strong>{title}</strong>
        {exercises > 0 && (
          <span class="row">
            <span class="grow" aria-hidden="true">
              <Meter label="Questions right" value={passed} max={exercises} />
            </span>
            <span class="muted small">
              {isDone ? "Finished" : `${passed} of ${exercises} right`}
            </span>
          </span>
        )}
      </span>
    </a>
  );
}
