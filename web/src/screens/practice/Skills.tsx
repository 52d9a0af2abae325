import { ArrowRight, Check, Dumbbell } from "lucide-preact";
import type { JSX } from "preact";
import { Meter } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useAwaited } from "../../hooks.ts";
import { engine, files, player, showsRpn } from "../../state.ts";
import { practiceAddress } from "./Practice.tsx";

/** The skills that can be practised, and how far the player is with each. */
export function Skills(): JSX.Element {
  const { value: skills, problem } = useAwaited(
    () => engine.call("skills", {}),
    [files.revision.value, player.value],
  );
  const shown = skills?.filter(({ isRpn, isBegun }) => !isRpn || isBegun || showsRpn.value);
  return (
    <section class="stack tight extra-lessons">
      <div class="row spread wrap">
        <h2>Practice</h2>
        <a class="button" href={practiceAddress()}>
          Practise what I need <ArrowRight aria-hidden="true" />
        </a>
      </div>
      <p class="muted">You choose each step. The questions never run out.</p>
      <ProblemNote problem={problem} />
      <ul class="cards">
        {shown?.map(({ key, title, progress, isBegun, isSecure, isDue }) => (
          <li key={key}>
            <a class={`card lesson-card ${isSecure ? "done" : ""}`} href={practiceAddress(key)}>
              <span class="badge" aria-hidden="true">
                {isSecure ? <Check /> : <Dumbbell />}
              </span>
              <span class="stack tight grow">
                <strong>{title}</strong>
                <span class="row">
                  <span class="grow" aria-hidden="true">
                    <Meter label="Progress" value={progress} max={1} />
                  </span>
                  <span class="muted small">
                    {isDue
                      ? "One to try again"
                      : isSecure
                        ? "Secure"
                        : isBegun
                          ? "Learning"
                          : "New"}
                  </span>
                </span>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
