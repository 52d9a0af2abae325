import { Eye, Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Formula, Reveal, TargetView } from "../../../generated/calls.ts";
import { GuardedButton, Meter } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { Equation, Prose } from "../../components/Text.tsx";
import { useTask } from "../../hooks.ts";
import { searchEngine, showsRpn } from "../../state.ts";

interface Props {
  target: string;
  onExplain: (text: string) => void;
  onClose: () => void;
}

/** A target's answers, and its hints so far. */
export function TargetDialog({ target, onExplain, onClose }: Props): JSX.Element {
  const task = useTask<TargetView>();
  const load = (reveal?: Reveal): void =>
    void task.run((signal) => searchEngine.call("target", { target, reveal }, { signal }));
  useEffect(() => load(), [target]);
  const view = task.value;
  const list = (title: string, answers: Formula[]): JSX.Element | false =>
    answers.length > 0 && (
      <section class="stack tight">
        <h3>{title}</h3>
        <ul class="answers">
          {answers.map((formula) => (
            <li key={formula.infix}>
              <Equation left={target} formula={formula} />
              {showsRpn.value && <code>{formula.rpn}</code>}
              <button
                type="button"
                class="button quiet small"
                onClick={() => onExplain(formula.infix)}
              >
                Working
              </button>
            </li>
          ))}
        </ul>
      </section>
    );
  return (
    <Dialog title={`Make ${target}`} onClose={onClose}>
      <ProblemNote problem={task.problem} />
      {view && list("Ways you found", view.own)}
      {view?.own.length === 0 && <p class="muted">You have not made {target} yet.</p>}
      <div class="stack tight" aria-live="polite">
        {view?.hints.map((hint, at) => (
          <Note key={at} tone="hint">
            <Prose text={hint} />
          </Note>
        ))}
      </div>
      {view && list("Shown to you", view.given)}
      {task.isBusy && <Meter label="Searching" />}
      {view && (view.hasMoreHints || view.canShowAnswer) && (
        <div class="row spread wrap">
          <button
            type="button"
            class="button primary"
            aria-disabled={!view.hasMoreHints}
            onClick={() => load({ hints: view.hints.length + 1 })}
          >
            <Lightbulb aria-hidden="true" />
            {view.hints.length > 0 ? "Next hint" : "Give me a hint"}
          </button>
          {view.canShowAnswer && (
            <GuardedButton class="button quiet" onClick={() => load("answer")}>
              <Eye aria-hidden="true" /> Show me the answer
            </GuardedButton>
          )}
        </div>
      )}
      {view?.canShowAnswer && <p class="muted small">A shown answer will not count as yours.</p>}
    </Dialog>
  );
}
