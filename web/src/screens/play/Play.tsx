import { Play as PlayIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { RulesView } from "../../../generated/calls.ts";
import { Choice, ScreenHeading } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { go, href, type Route } from "../../links.ts";
import { remembered } from "../../storage/remembered.ts";
import { Challenge } from "../challenge/Challenge.tsx";
import { Challenges } from "../challenge/Challenges.tsx";
import { useStars } from "../challenge/useStars.ts";
import { freshSeed, Game, IN_FORCE, openGames } from "./Game.tsx";
import "./play.css";

const rounds = remembered("rounds", 5);

const ROUNDS = [3, 5, 10].map((count) => [count, String(count)] as const);

const GAMES = [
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

interface Props {
  route: Route;
  rules: RulesView;
}

export function Play({ route, rules }: Props): JSX.Element | null {
  if (route.part === "") return <Games route={route} rules={rules} />;
  // A game with a seed may be under any preset, and a level or a day never has one.
  const game = GAMES.find(({ path }) => path === route.part);
  if (!game && route.part !== IN_FORCE && !route.query.has("seed"))
    return <Challenge key={route.part} name={route.part} />;
  const title = route.part === IN_FORCE ? rules.title : (game?.title ?? "Play");
  return <Game title={title} game={route.part} query={route.query} rules={rules} />;
}

function Games({ route, rules }: Props): JSX.Element | null {
  const { value: stars, problem } = useStars();
  const firstLevel = route.screen === "" && stars?.isNewcomer ? stars.nextLevel : undefined;
  useEffect(() => {
    if (firstLevel) location.replace(href(`play/${firstLevel}`));
  }, [firstLevel]);
  if (firstLevel || !(stars || problem)) return null;
  const forPoints = openGames.value[IN_FORCE];
  const begin = (path: string): void =>
    go(`play/${path}`, { seed: freshSeed(), rounds: String(rounds.value) });
  return (
    <>
      <ScreenHeading title="Play" />
      <ProblemNote problem={problem} />
      {stars && <Challenges view={stars} />}
      <ul class="cards">
        <GameCard
          title={rules.title}
          about={`Make ${rules.goal}. Use ${rules.spending}.`}
          dealt={rules.dealt}
          pieces={rules.pieces.slice(0, 6)}
        >
          <a class="button primary" href={href("puzzle")}>
            <PlayIcon aria-hidden="true" /> The full board
          </a>
          {forPoints && (
            <a class="button" href={href(`play/${IN_FORCE}`, forPoints.query)}>
              Carry on<span class="unseen"> with {rules.title}</span>
            </a>
          )}
        </GameCard>
        {GAMES.map(({ path, ...card }) => {
          const open = openGames.value[path];
          return (
            <GameCard key={path} {...card}>
              {open && (
                <a class="button primary" href={href(`play/${path}`, open.query)}>
                  Carry on<span class="unseen"> with {card.title}</span>
                </a>
              )}
              <button
                type="button"
                class={open ? "button" : "button primary"}
                onClick={() => begin(path)}
              >
                <PlayIcon aria-hidden="true" /> {open ? "New game" : "Play"}
                <span class="unseen"> {card.title}</span>
              </button>
            </GameCard>
          );
        })}
      </ul>
      <div class="row wrap">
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
        <p class="muted small">
          In 24 and Countdown, a short and simple answer earns a bonus, and a hint costs points.
        </p>
      </div>
    </>
  );
}

function GameCard(props: {
  title: string;
  about: string;
  dealt: string;
  pieces: string[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="card stack game-card">
      <div class={`pieces ${props.dealt}`} aria-hidden="true">
        {props.pieces.map((piece, at) => (
          <span key={at} class="key piece">
            {piece}
          </span>
        ))}
      </div>
      <h2>{props.title}</h2>
      <p class="muted grow">{props.about}</p>
      {props.children}
    </li>
  );
}
