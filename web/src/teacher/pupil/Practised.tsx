import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OwnReply, SteppedQuestion, StepsEffort } from "../../../generated/calls.ts";
import { Note } from "../../components/Note.tsx";
import { StepsQuestion } from "../../screens/practice/StepsQuestion.tsx";

interface Props {
  question: SteppedQuestion;
  heading: string;
  hasHints: boolean;
  isDone: boolean;
  onSolved: (reply: OwnReply) => void;
}

/** The teacher is told the first mistake in place of a first try. */
function firstMistake({ wrongChoices, slips }: StepsEffort): string | undefined {
  if (wrongChoices.length > 0) return wrongChoices[0] ?? "a step out of order";
  return slips > 0 ? "a slip in arithmetic" : undefined;
}

/** A question of homework that is worked as in practice, by choosing each step. */
export function Practised({ question, heading, hasHints, isDone, onSolved }: Props): JSX.Element {
  const [wasDone] = useState(isDone);
  return (
    <>
      <p class="muted">{heading}</p>
      {wasDone && <Note tone="good" title="You have done this one. You can work it again." />}
      <StepsQuestion
        {...question}
        hasHints={hasHints}
        onSolved={(text, effort) =>
          wasDone || onSolved({ text, firstTry: firstMistake(effort), hints: effort.hints })
        }
      />
    </>
  );
}
