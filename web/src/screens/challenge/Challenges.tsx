import { Flame } from "lucide-preact";
import type { JSX } from "preact";
import type { StarsView } from "../../../generated/calls.ts";
import { counted, Prose } from "../../components/Text.tsx";
import { href } from "../../links.ts";
import { Stars } from "./Stars.tsx";
import "./challenge.css";

/** The way in to the levels and to the daily puzzles. */
export function Challenges({ view }: { view: StarsView }): JSX.Element {
  const { daily, streak } = view;
  return (
    <div class="challenges">
      <section class="card stack tight">
        <h2>Levels</h2>
        <ol class="levels">
          {view.levels.map(({ key, title, sign, stars, of }) => (
            <li key={key}>
              <a href={href(`play/${key}`)} class={key === view.nextLevel ? "next" : ""}>
                <span class="sign" aria-hidden="true">
                  <Prose text={sign ?? ""} />
                </span>
                <Prose text={title} />
                <Stars stars={stars} of={of} />
              </a>
            </li>
          ))}
        </ol>
      </section>
      <section class="card stack tight">
        <div class="row spread">
          <h2>Daily puzzles</h2>
          <Stars stars={daily.stars} of={daily.of} />
        </div>
        <p class="muted grow">Five new puzzles every day, from easy to hard.</p>
        <p class="streak">
          <Flame aria-hidden="true" /> {counted(streak, "day")} in a row ·{" "}
          {counted(view.total, "star")} in all
        </p>
        <a class="button primary" href={href(`play/${daily.key}`)}>
          {daily.stars === daily.of ? "See today’s answers" : "Play today’s puzzles"}
        </a>
      </section>
    </div>
  );
}
