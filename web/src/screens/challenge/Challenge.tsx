import { ArrowRight, Lightbulb, Star } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ChallengeView, GoalView } from "../../../generated/calls.ts";
import { AnswerBox, PredictFirst } from "../../components/AnswerBox.tsx";
import { Meter } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { ReadAloud } from "../../components/ReadAloud.tsx";
import { Equation, Prose, plain } from "../../components/Text.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { region } from "../../region.ts";
import { engine, files, playersOwn } from "../../state.ts";
import { Stars } from "./Stars.tsx";
import { useStars } from "./useStars.ts";
import "./challenge.css";

/** What has been typed and not yet accepted, by challenge and target. */
const drafts = playersOwn<Record<string, string | undefined>>("challenge-drafts", {});

/** A level, or the puzzles of a day. Give it a `key`, so that each one starts afresh. */
export function Challenge({ name }: { name: string }): JSX.Element {
  const { value: view, problem } = useAwaited(
    () => engine.call("showChallenge", { key: name }),
    [files.revision.value, region.value],
  );
  if (view) return <Goals view={view} />;
  if (!problem) return <Meter label="Getting the puzzles ready" />;
  return (
    <>
      <h1>Play</h1>
      <ProblemNote problem={problem} />
      <a href={href("play")}>See all the games</a>
    </>
  );
}

function Goals({ view }: { view: ChallengeView }): JSX.Element {
  const { summary, goals } = view;
  const firstOpen = goals.findIndex(({ answer }) => !answer);
  const [place, setPlace] = useState(Math.max(firstOpen, 0));
  const goal = goals[place];
  const later = goals.findIndex(({ answer }, at) => at > place && !answer);
  const task = goal && `Make ${goal.target}. Use ${plain(goal.rules.spending)}.`;
  return (
    <div class="challenge">
      <div class="row spread">
        <h1>
          {view.number !== undefined && `Level ${view.number}: `}
          <Prose text={summary.title} />
        </h1>
        <Stars stars={summary.stars} of={summary.of} />
      </div>
      <div class="goals">
        {goals.map(({ target, answer }, at) => (
          <button
            key={target}
            type="button"
            class={answer ? "cell own" : "cell"}
            aria-label={`${target}, ${answer ? "made" : "not made yet"}`}
            aria-current={at === place}
            onClick={() => setPlace(at)}
          >
            {target}
            {answer && <Star aria-hidden="true" />}
          </button>
        ))}
      </div>
      {goal && (
        <div class="card stack tight">
          <div class="row spread">
            <h2 aria-live="polite">
              Make <span class="aimed">{goal.target}</span>{" "}
              <span class="muted small">Use {goal.rules.spending}.</span>
            </h2>
            <ReadAloud words={[task ?? "", view.example ?? ""]} />
          </div>
          {goal.answer ? (
            <Solved
              key={goal.target}
              view={view}
              goal={goal}
              onNext={firstOpen < 0 ? undefined : () => setPlace(later < 0 ? firstOpen : later)}
            />
          ) : (
            <Attempt key={goal.target} view={view} goal={goal} place={place} />
          )}
        </div>
      )}
    </div>
  );
}

interface GoalProps {
  view: ChallengeView;
  goal: GoalView;
}

function Attempt({ view, goal, place }: GoalProps & { place: number }): JSX.Element {
  const verdict = useTask<unknown>();
  const [hints, setHints] = useState(0);
  const which = { key: view.summary.key, place };
  const draft = `${which.key}/${goal.target}`;
  const text = drafts.value[draft] ?? "";
  const keep = (typed: string | undefined): void => {
    drafts.value = { ...drafts.peek(), [draft]: typed };
  };
  const submit = (): void => {
    if (text.trim() === "") return;
    void verdict.run(async () => {
      await engine.call("answerGoal", { goal: which, text });
      keep(undefined);
    });
  };
  const hint = goal.hints[hints - 1];
  return (
    <>
      <AnswerBox
        rules={goal.rules}
        text={text}
        isRpn={false}
        onChange={(typed) => {
          keep(typed);
          verdict.clear();
        }}
        onSubmit={submit}
        problem={verdict.problem}
        preview={(answer) =>
          engine.call("previewGoal", { goal: which, answer }, { readsNoFile: true })
        }
        prompt={
          <p class="prompt">
            <Prose text={view.example ?? `Tap the keys to make ${goal.target}.`} />
          </p>
        }
      >
        <div role="status">
          <ProblemNote problem={verdict.problem} />
          {hint && !verdict.problem && (
            <Note tone="hint">
              <Prose text={hint} />
            </Note>
          )}
        </div>
      </AnswerBox>
      <div class="row spread wrap">
        <button
          type="button"
          class="button quiet"
          onClick={() => {
            verdict.clear();
            setHints((hints % goal.hints.length) + 1);
          }}
        >
          <Lightbulb aria-hidden="true" />{" "}
          {hints === 0 ? "Hint" : hints < goal.hints.length ? "Another hint" : "First hint"}
        </button>
        <PredictFirst />
      </div>
    </>
  );
}

/** `onNext` is absent once every puzzle is solved. */
function Solved(props: GoalProps & { onNext: (() => void) | undefined }): JSX.Element {
  const { view, goal, onNext } = props;
  const streak = useStars().value?.streak ?? 0;
  const onward = useRef<HTMLDivElement>(null);
  useEffect(() => onward.current?.querySelector<HTMLElement>(".primary")?.focus(), []);
  const isDaily = view.number === undefined;
  const [path, words] = view.nextLevel
    ? [`play/${view.nextLevel}`, "Next level"]
    : isDaily
      ? ["play", "More games"]
      : ["puzzle", "Go to the full board"];
  return (
    <div ref={onward} class="stack">
      <p class="solution">
        {goal.answer && <Equation formula={goal.answer} right={`= ${goal.target}`} />}
      </p>
      <div role="status">
        <Note tone="good" title={`Yes! You made ${goal.target}.`}>
          {!onNext && (
            <p>{isDaily ? "That is all five stars." : "You have finished this level."}</p>
          )}
          {isDaily && streak > 1 && <p>You have earned a star {streak} days in a row.</p>}
        </Note>
      </div>
      {onNext ? (
        <button type="button" class="button primary" onClick={onNext}>
          Next puzzle <ArrowRight aria-hidden="true" />
        </button>
      ) : (
        <a class="button primary" href={href(path, path === "puzzle" ? { rules: "classic" } : {})}>
          {words} <ArrowRight aria-hidden="true" />
        </a>
      )}
    </div>
  );
}
