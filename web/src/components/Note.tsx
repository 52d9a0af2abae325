import { CircleCheck, CircleX, Info, Lightbulb, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Message, Problem } from "../../generated/calls.ts";
import { Prose, Underlined } from "./Text.tsx";

/** Each has a sign of its own, so that colour is never the only one. */
const ICONS = {
  good: CircleCheck,
  bad: CircleX,
  warning: TriangleAlert,
  hint: Lightbulb,
  plain: Info,
};

export type Tone = keyof typeof ICONS;

interface Props {
  tone: Tone;
  title?: Message | undefined;
  children?: ComponentChildren;
}

export function Note({ tone, title, children }: Props): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class={`note ${tone}`}>
      <Icon aria-hidden="true" />
      <div>
        {title && (
          <strong>
            <Prose text={title} />
          </strong>
        )}
        {children}
      </div>
    </div>
  );
}

/** Nothing if there is no problem. `title` says what could not be done. */
export function ProblemNote(props: {
  problem: Problem | undefined;
  title?: string;
}): JSX.Element | null {
  const { problem, title } = props;
  if (!problem) return null;
  return (
    <Note tone={problem.kind === "stopped" ? "plain" : "bad"} title={title ?? problem.message}>
      {title && (
        <p>
          <Prose text={problem.message} />
        </p>
      )}
      {problem.source && (
        <p class="quoted">
          <Underlined text={problem.source} labels={problem.labels.slice(0, 1)} />
        </p>
      )}
      {problem.help && (
        <p>
          <Prose text={problem.help} />
        </p>
      )}
    </Note>
  );
}
