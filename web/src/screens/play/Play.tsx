import { Play as PlayIcon } from "lucide-preact";
import type { JSX } from "preact";
import type { RulesView } from "../../../generated/fours.js";
import { Choice, ScreenHeading } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useTask } from "../../hooks.ts";
import { go, href, type Route } from "../../links.ts";
import { engine } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { freshSeed, Game, IN_FORCE, openGames } from "./Game.tsx";
import "./play.css";

const rounds = remembered("rounds", 5);

const ROUNDS = [3, 5, 10].map((count) => [count, String(count)] as const);

export function Play({ route, rules }: { route: Route; rules: RulesView }): JSX.Element {
  const starting = useTask<void>();
  const games = [
    {
      path: IN_FORCE,
      title: rules.title,
      about: `The easiest targets that are open on your board. Use ${rules.spending}.`,
      dealt: rules.dealt,
      pieces: rules.pieces.slice(0, 6),
    },
    {
      path: "24",
      title: "The 24 game",
      about: "Make 24 from four cards. Use every card once.",
      dealt: "cards",
      pieces: ["3", "8", "4", "1"],
    },
    {
      path: "countdown",
      title: "Countdown",
      about: "Reach a big target from six tiles, or get as near as you can.",
      dealt: "tiles",
      pieces: ["75", "25", "8", "3", "6", "1"],
    },
  ];
  if (route.part !== "") {
    const title = games.find(({ path }) => path === route.part)?.title ?? "Play";
    return <Game title={title} game={route.part} query={route.query} rules={rules} />;
  }
  const begin = async (path: string): Promise<void> => {
    // The targets go in the address, so that the game stays the same as the board fills.
    const targets =
      path === IN_FORCE ? await engine.call("openTargets", { rounds: rounds.value }) : undefined;
    go(`play/${path}`, {
      seed: freshSeed(),
      rounds: String(rounds.value),
      ...(targets && { targets }),
    });
  };
  return (
    <>
      <ScreenHeading
        title="Play"
        lead="Each right answer scores 10, and one as good as mine scores 12. A hint costs 2."
      />
      <ProblemNote problem={starting.problem} />
      <ul class="cards">
        {games.map(({ path, title, about, dealt, pieces }) => (
          <li key={path} class="card stack game-card">
            <div class={`pieces ${dealt}`} aria-hidden="true">
              {pieces.map((piece, at) => (
                <span key={at} class="key piece">
                  {piece}
                </span>
              ))}
            </div>
            <h2>{title}</h2>
            <p class="muted grow">{about}</p>
            {openGames.value[path] && (
              <a class="button primary" href={href(`play/${path}`, openGames.value[path].query)}>
                Carry on<span class="unseen"> with {title}</span>
              </a>
            )}
            <button
              type="button"
              class={openGames.value[path] ? "button" : "button primary"}
              onClick={() => starting.run(() => begin(path))}
            >
              <PlayIcon aria-hidden="true" /> {openGames.value[path] ? "New game" : "Play"}
              <span class="unseen"> {title}</span>
            </button>
          </li>
        ))}
      </ul>
      <div class="rounds">
        <Choice
          label="Rounds"
          value={rounds.value}
          options={ROUNDS}
          onChange={(count) => {
            rounds.value = count;
          }}
        />
      </div>
    </>
  );
}
