import { ArrowRight, Check, Eye } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Plan, StarterView } from "../../../generated/calls.ts";
import { ProblemNote } from "../../components/Note.tsx";
import { Prose, Typeset } from "../../components/Text.tsx";
import { useAwaited } from "../../hooks.ts";
import { engine, setupWith } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { classesAddress } from "../addresses.ts";
import { Back, FullScreenButton, newSeed } from "../parts.tsx";
import { Skills } from "../setting/Skills.tsx";
import "./starter.css";

const skills = remembered<NonNullable<Plan["skills"]>>("starter-skills", []);

/** One large expression for the projector. The class chooses a value, and then sees each step. */
export function Starter(): JSX.Element {
  const [seed, setSeed] = useState(newSeed);
  const plan: Plan = { kind: "evaluate", difficulty: "medium", groups: [], skills: skills.value };
  const { value, problem } = useAwaited(
    () => engine.call("drawStarter", { plan, seed }),
    [seed, skills.value],
  );
  return (
    <div class="starter">
      <header class="row spread wrap">
        <div class="row wrap board-title">
          <Back to={classesAddress}>Teacher</Back>
          <h1>What does it make?</h1>
        </div>
        <div class="row">
          <button type="button" class="button" onClick={() => setSeed(newSeed())}>
            Another <ArrowRight aria-hidden="true" />
          </button>
          <FullScreenButton />
        </div>
      </header>
      <ProblemNote problem={problem} />
      {value && <Reveal key={value.formula.infix} starter={value} />}
      <details>
        <summary>Choose the skills</summary>
        <Skills
          value={skills.value}
          onChange={(chosen) => {
            skills.value = chosen;
          }}
        />
      </details>
    </div>
  );
}

function Reveal({ starter: { formula, choices } }: { starter: StarterView }): JSX.Element {
  const setup = { ...setupWith({ name: "free", text: undefined }), rpn: false };
  const steps = useAwaited(
    () => engine.call("explain", { expression: formula.infix }, { setup }),
    [],
  ).value?.steps;
  // The first tap lights the part to do first, and the one after the last step gives the value.
  const [taps, setTaps] = useState(0);
  const isTold = steps !== undefined && taps > steps.length;
  const shown = steps?.slice(0, taps) ?? [];
  return (
    <>
      <div
        class="starter-lines"
        aria-live="polite"
        style={{ "--lines": Math.max(1, steps?.length ?? 1) }}
      >
        {shown.length === 0 && (
          <p class="first">
            <Typeset formula={formula} />
          </p>
        )}
        {shown.map((step, at) => (
          <p key={at} class={at === 0 ? "first" : ""}>
            {at > 0 && <span class="muted">=</span>}
            <Typeset formula={step.line} />
          </p>
        ))}
        <p class="why">
          {!isTold && shown.length > 0 && <Prose text={shown.at(-1)?.rule ?? ""} />}
        </p>
      </div>
      <ol class="starter-choices">
        {choices.map(({ value, isRight, cause }, at) => (
          <li key={value} class={isTold ? (isRight ? "right" : "wrong") : ""}>
            <span class="letter">{"ABCD"[at]}</span> <b>{value}</b>
            <span class="cause">
              {isTold && isRight && <Check role="img" aria-label="Right" />}
              {isTold && cause && <Prose text={cause} />}
            </span>
          </li>
        ))}
      </ol>
      <div class="row centre">
        <button
          type="button"
          class="button primary"
          aria-disabled={isTold}
          onClick={() => setTaps(taps + 1)}
        >
          <Eye aria-hidden="true" /> Reveal a step
        </button>
      </div>
    </>
  );
}
