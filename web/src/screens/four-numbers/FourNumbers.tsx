import { ChevronLeft, ChevronRight, Minus, Pause, Play, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DucciStart, DucciView } from "../../../generated/calls.ts";
import { ScreenHeading, StopButton, submitting } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Prose } from "../../components/Text.tsx";
import { useAwaited, useInView, useTask } from "../../hooks.ts";
import { amend, type Route } from "../../links.ts";
import { region } from "../../region.ts";
import { engine, files, searchEngine } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { Nest } from "./Nest.tsx";
import "./four-numbers.css";

const [MIN_CORNERS, MAX_CORNERS] = [3, 12];
const STEP_MS = 1100;
const SHAPES = ["Triangle", "Square", "Pentagon", "Hexagon", "Heptagon", "Octagon"];

/** Starts that the page gave or a link brought, which are nobody's personal best. */
const givenStarts = remembered<string[]>("four-numbers-given", [], "tab");

export function FourNumbers({ route }: { route: Route }): JSX.Element {
  const linked = route.query.get("corners");
  const [corners, setCorners] = useState(["5", "9", "13", "7"]);
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const task = useTask<DucciView & { isRecord: boolean }>();
  const game = task.value;
  const last = (game?.rows.length ?? 1) - 1;
  const picture = useInView<HTMLElement>(isPlaying && game);
  const best = useAwaited(
    () => engine.call("personalBest", { corners: corners.length }),
    [corners.length, files.revision.value],
  ).value;

  const play = (start: DucciStart, isOwn: boolean, animates = true): void =>
    void task.run(async (signal) => {
      const view = await searchEngine.call(
        "playFourNumbers",
        { start },
        { signal, readsNoFile: true },
      );
      const typed = typeof start === "object" && "corners" in start ? start.corners : view.start;
      const words = view.start.join(", ");
      if (!isOwn) givenStarts.value = [words, ...givenStarts.value].slice(0, 50);
      const isRecord =
        view.steps !== undefined &&
        !givenStarts.value.includes(words) &&
        (await engine.call("enterScore", { start: view.start, steps: view.steps }));
      setCorners(typed);
      setStep(0);
      setPlaying(animates);
      amend({ corners: typed.join(";") });
      return { ...view, isRecord };
    });
  useEffect(() => {
    if (!game || (linked !== null && linked !== corners.join(";"))) {
      play({ corners: linked?.split(";").slice(0, MAX_CORNERS) ?? corners }, false, false);
    }
  }, [linked]);
  useEffect(() => {
    if (!isPlaying) return;
    if (step >= last) return setPlaying(false);
    const timer = setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, step, game]);
  const show = (wanted: number): void => {
    setPlaying(false);
    setStep(Math.max(0, Math.min(last, wanted)));
  };

  return (
    <>
      <ScreenHeading
        title="Four numbers"
        lead="Put a number at each corner. On each side goes the difference of its ends. How long can you keep away from all zeros?"
      >
        <ShareButton
          subject="these corners"
          path="four-numbers"
          query={() => ({ corners: corners.join(";") })}
        />
      </ScreenHeading>
      <div class="four-numbers">
        <form class="card stack corner-form" onSubmit={submitting(() => play({ corners }, true))}>
          <Corners corners={corners} onChange={setCorners} />
          <div class="row">
            <button type="submit" class="button primary grow">
              Go
            </button>
            {task.isBusy && <StopButton onClick={task.stop} />}
          </div>
          <div role="alert">
            <ProblemNote problem={task.problem} />
          </div>
        </form>
        <section ref={picture} class="card stack picture" aria-label="Picture">
          {game && (
            <>
              <Nest rows={game.rows} step={step} />
              <div class="row">
                <button
                  type="button"
                  class="button icon"
                  aria-label="Step back"
                  onClick={() => show(step - 1)}
                >
                  <ChevronLeft aria-hidden="true" />
                </button>
                <button
                  type="button"
                  class="button icon"
                  aria-label={isPlaying ? "Pause" : "Watch"}
                  onClick={() => {
                    if (step === last) setStep(0);
                    setPlaying(!isPlaying);
                  }}
                >
                  {isPlaying ? <Pause aria-hidden="true" /> : <Play aria-hidden="true" />}
                </button>
                <button
                  type="button"
                  class="button icon"
                  aria-label="Step on"
                  onClick={() => show(step + 1)}
                >
                  <ChevronRight aria-hidden="true" />
                </button>
                <input
                  type="range"
                  class="grow"
                  aria-label="Step"
                  aria-valuetext={`${step}: ${game.rows[step]?.join(", ")}`}
                  max={last}
                  value={step}
                  onInput={(event) => show(event.currentTarget.valueAsNumber)}
                />
                <span class="step-count">Step {step}</span>
              </div>
            </>
          )}
        </section>
        <section class="card stack outcome" aria-label="Score">
          <div class="scores">
            <p role="status">
              Score <strong>{game ? (game.steps?.toLocaleString("en") ?? "∞") : "–"}</strong>
            </p>
            <p>
              Your best <strong>{best?.steps.toLocaleString("en") ?? "–"}</strong>
            </p>
          </div>
          {game && (
            <Note
              tone={game.isRecord ? "good" : "plain"}
              title={game.isRecord ? "A new personal best!" : undefined}
            >
              <Prose text={game.outcome} />
            </Note>
          )}
          {best && !game?.isRecord && <p class="muted small">Your best began with {best.start}.</p>}
        </section>
        <section class="card stack explore">
          <h2>Games that last</h2>
          <Start
            label="Tribonacci numbers, from term"
            initial="11"
            onShow={(term) => play({ tribonacci: term }, false)}
          />
          <Start
            label="The longest game with corners up to"
            initial="100"
            onShow={(most) => play({ longest: most }, false)}
          />
          <div class="row end">
            <p class="grow">
              The square that never ends has the corners 1, t, t² and t³, where t is the Tribonacci
              constant, about {region.value === "europe" ? "1,839" : "1.839"}.
            </p>
            <button
              type="button"
              class="button"
              aria-label="Show the square that never ends"
              onClick={() => play("endless", false)}
            >
              Show
            </button>
          </div>
        </section>
      </div>
    </>
  );
}

function Corners({
  corners,
  onChange,
}: {
  corners: string[];
  onChange: (corners: string[]) => void;
}): JSX.Element {
  const count = corners.length;
  return (
    <>
      <div class="row spread">
        <h2 aria-live="polite">{SHAPES[count - MIN_CORNERS] ?? `${count} corners`}</h2>
        <div class="row">
          <button
            type="button"
            class="button icon"
            aria-label="Fewer corners"
            aria-disabled={count <= MIN_CORNERS}
            onClick={() => count > MIN_CORNERS && onChange(corners.slice(0, -1))}
          >
            <Minus aria-hidden="true" />
          </button>
          <button
            type="button"
            class="button icon"
            aria-label="More corners"
            aria-disabled={count >= MAX_CORNERS}
            onClick={() => count < MAX_CORNERS && onChange([...corners, "0"])}
          >
            <Plus aria-hidden="true" />
          </button>
        </div>
      </div>
      <div class="corner-boxes">
        {corners.map((corner, at) => (
          <input
            key={at}
            aria-label={`Corner ${at + 1}`}
            value={corner}
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) =>
              onChange(
                corners.map((old, index) => (index === at ? event.currentTarget.value : old)),
              )
            }
          />
        ))}
      </div>
    </>
  );
}

function Start(props: {
  label: string;
  initial: string;
  onShow: (text: string) => void;
}): JSX.Element {
  const [text, setText] = useState(props.initial);
  return (
    <form class="row end" onSubmit={submitting(() => props.onShow(text))}>
      <label class="field grow">
        {props.label}
        <input
          value={text}
          autocomplete="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="button">
        Show
      </button>
    </form>
  );
}
