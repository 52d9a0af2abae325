import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Setup, TreeNode, Working } from "../../generated/calls.ts";
import { useAwaited } from "../hooks.ts";
import { engine, showsRpn } from "../state.ts";
import { Dialog } from "./Dialog.tsx";
import { Note, ProblemNote } from "./Note.tsx";
import { Prose, Typeset } from "./Text.tsx";
import "./working.css";

/** How `text` is worked out under the rules in force, a step at a time. */
export function WorkingDialog({
  text,
  setup,
  onClose,
}: {
  text: string;
  /** In place of the rules in force. */
  setup?: Setup;
  onClose: () => void;
}): JSX.Element {
  const { value, problem } = useAwaited(
    () => engine.call("explain", { expression: text }, setup && { setup }),
    [text],
  );
  return (
    <Dialog title="The working" isWide onClose={onClose}>
      <ProblemNote problem={problem} />
      {value && <WorkingSteps working={value} />}
    </Dialog>
  );
}

export function WorkingSteps({ working }: { working: Working }): JSX.Element {
  const { steps } = working;
  const [done, setDone] = useState(0);
  const next = steps[done];
  const move = (by: number): void => setDone(Math.min(steps.length, Math.max(0, done + by)));
  return (
    <>
      <div class="working">
        <div class="stack">
          <div class="working-formula">
            <Typeset formula={working.formula} />
          </div>
          <ol class="working-lines" aria-live="polite">
            {steps.slice(0, done + 1).map((step, at) => (
              <li key={at} class={step === next ? "current" : ""}>
                <p class="line">
                  {at > 0 && <span class="muted">= </span>}
                  <Typeset formula={step.line} />
                </p>
                <p class="why">
                  {step.rule}
                  {step.result && step !== next && <strong> {step.result}</strong>}
                </p>
              </li>
            ))}
            {!next && working.value && (
              <li class="current">
                <p class="line result">{working.value}</p>
              </li>
            )}
          </ol>
        </div>
        <Tree nodes={working.tree} pending={steps.slice(done).map((step) => step.node)} />
      </div>
      {!next && <ProblemNote problem={working.problem} />}
      {!next &&
        working.traps.map((trap) => (
          <Note key={trap} tone="hint">
            <Prose text={trap} />
          </Note>
        ))}
      {showsRpn.value && (
        <p class="muted">
          In RPN: <code>{working.formula.rpn}</code>
        </p>
      )}
      <div class="row spread working-buttons">
        <button type="button" class="button" aria-disabled={done === 0} onClick={() => move(-1)}>
          <ChevronLeft aria-hidden="true" /> Back
        </button>
        <button
          type="button"
          class="button quiet"
          aria-disabled={!next}
          onClick={() => move(steps.length)}
        >
          Show all
        </button>
        <button type="button" class="button primary" aria-disabled={!next} onClick={() => move(1)}>
          Next <ChevronRight aria-hidden="true" />
        </button>
      </div>
    </>
  );
}

const [COLUMN, LEVEL] = [64, 66];

/** `nodes` are in postfix order. `pending` are those still to be worked out, the next one first. */
function Tree({ nodes, pending }: { nodes: TreeNode[]; pending: number[] }): JSX.Element {
  const xs: number[] = [];
  const ys: number[] = nodes.map(() => LEVEL / 2);
  let width = 0;
  for (const { operands, label } of nodes) {
    const room = operands.length > 0 ? 0 : Math.max(COLUMN, 12 * label.length + 28);
    const middle = operands.reduce((sum, at) => sum + (xs[at] ?? 0), 0) / operands.length;
    xs.push(room ? width + room / 2 : middle);
    width += room;
  }
  for (const [at, { operands }] of [...nodes.entries()].reverse()) {
    for (const operand of operands) ys[operand] = (ys[at] ?? 0) + LEVEL;
  }
  const [boxWidth, height] = [width + 2 * COLUMN, Math.max(...ys) + LEVEL / 2];
  return (
    <svg
      class="tree"
      viewBox={`${-COLUMN} 0 ${boxWidth} ${height}`}
      style={{ maxWidth: `${boxWidth / 14}rem` }}
      role="img"
      aria-label="The same expression as a tree, worked out from the bottom up"
    >
      {nodes.flatMap(({ operands }, at) =>
        operands.map((operand) => (
          <line key={operand} x1={xs[at]} y1={ys[at]} x2={xs[operand]} y2={ys[operand]} />
        )),
      )}
      {nodes.map(({ label, value, operands }, at) => {
        const size = Math.max(38, 11 * label.length + 16);
        const state =
          operands.length === 0
            ? "leaf"
            : pending[0] === at
              ? "next"
              : pending.includes(at)
                ? ""
                : "done";
        return (
          <g key={at} class={state} transform={`translate(${xs[at]} ${ys[at]})`}>
            <rect x={-size / 2} y={-19} width={size} height={38} rx={state === "leaf" ? 9 : 19} />
            <text>{label}</text>
            {state === "done" && (
              <text class="node-value" x={size / 2 + 5} y={-14}>
                {value}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
