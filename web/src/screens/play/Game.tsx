import { ChevronLeft, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { RulesView } from "../../../generated/calls.ts";
import { ScreenHeading } from "../../components/Controls.tsx";
import { ReadAloud } from "../../components/ReadAloud.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Ending, Question, Waiting } from "../../dialogue/Question.tsx";
import { dialogueEngine, useDialogue } from "../../dialogue/useDialogue.ts";
import { amend, go, href } from "../../links.ts";
import { player, playersOwn, ruleSource, showsRpn } from "../../state.ts";

/** The address of the game that is played under the rules in force. */
export const IN_FORCE = "targets";

/** A game that was begun and not finished: its address, what it was dealt from, and the replies. */
interface OpenGame {
  query: Record<string, string>;
  identity: string;
  replies: string[];
}

/** The last of each kind. */
export const openGames = playersOwn<Record<string, OpenGame | undefined>>("open-games", {});

/** For each kind of game, what has been typed in one round of it. */
const drafts = playersOwn<Record<string, { round: string; text: string }>>("game-drafts", {});

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

interface Props {
  title: string;
  game: string;
  query: URLSearchParams;
  rules: RulesView;
}

export function Game(props: Props): JSX.Element | null {
  const seed = props.query.get("seed");
  useEffect(() => {
    if (seed === null) amend({ seed: freshSeed() });
  }, [seed]);
  return seed === null ? null : <SeededGame {...props} seed={seed} />;
}

function SeededGame({ title, game, query, seed }: Props & { seed: string }): JSX.Element {
  const [rounds, targets] = [query.get("rounds") ?? "5", query.get("targets") ?? undefined];
  const request = { game: game === IN_FORCE ? undefined : game, seed, rounds, targets };
  const same = { seed, rounds, ...(targets && { targets }) };
  const identity = JSON.stringify([request, game === IN_FORCE && ruleSource.value]);
  const keep = (open: OpenGame | undefined): void => {
    openGames.value = { ...openGames.peek(), [game]: open };
  };
  const replies = (): string[] => {
    const open = openGames.peek()[game];
    return open?.identity === identity ? open.replies : [];
  };
  const dialogue = useDialogue(
    (options) => dialogueEngine.call("beginGame", request, options),
    [identity, player.value, ruleSource.value, showsRpn.value],
    { replies, add: (text) => keep({ query: same, identity, replies: [...replies(), text] }) },
  );
  const { page, points } = dialogue;
  const question = page?.question;
  const round = `${identity} ${question?.number}`;
  const draft = drafts.peek()[game];
  const keepDraft = (text: string): void => {
    drafts.value = { ...drafts.peek(), [game]: { round, text } };
    if (text !== "" && replies().length === 0) keep({ query: same, identity, replies: [] });
  };
  const isOver = page?.ending !== undefined;
  useEffect(() => {
    if (!isOver) return;
    keep(undefined);
    keepDraft("");
  }, [isOver]);
  return (
    <>
      <ScreenHeading title={title}>
        <a class="button quiet roomy-only" href={href("play")}>
          <ChevronLeft aria-hidden="true" /> Games
        </a>
        <ShareButton subject="this game" path={`play/${game}`} query={() => same} />
      </ScreenHeading>
      {!page && <Waiting dialogue={dialogue} words="Dealing" />}
      {question && (
        <div class="game">
          <section class="card stack round" aria-label="Round">
            <h2 aria-live="polite">
              <span class="muted">
                Round {question.number} of {question.of}. Make
              </span>{" "}
              <span class="target">{question.target}</span>
            </h2>
            <p class="muted spending">Use {question.rules?.spending}.</p>
            <ReadAloud words={[`Make ${question.target}. Use ${question.rules?.spending}.`]} />
            <Rounds points={points} count={question.of} current={question.number} />
            <p class="score" role="status">
              Score <strong>{points.reduce((sum, won) => sum + won, 0)}</strong>
            </p>
          </section>
          <div class="card stack">
            <Question
              key={round}
              draft={[draft?.round === round ? draft.text : "", keepDraft]}
              dialogue={dialogue}
              question={question}
              prompt={<p class="prompt">Type or tap a way to make {question.target}.</p>}
            />
          </div>
        </div>
      )}
      {page?.ending && (
        <Ending
          medal={page.ending.isEarned && <Trophy aria-hidden="true" />}
          title={`You scored ${page.ending.got} out of ${page.ending.of}`}
        >
          <Rounds points={points} count={points.length} current={0} />
          <button
            type="button"
            class="button primary"
            onClick={() => go(`play/${game}`, { ...same, seed: freshSeed() })}
          >
            Play again
          </button>
          <p class="muted">Share this game, and a friend gets the very same rounds.</p>
        </Ending>
      )}
    </>
  );
}

function Rounds({
  points,
  count,
  current,
}: {
  points: number[];
  count: number;
  current: number;
}): JSX.Element {
  return (
    <ol class="round-points" aria-label="Points in each round">
      {Array.from({ length: count }, (_, at) => (
        <li
          key={at}
          class={points[at] ? "won" : ""}
          aria-current={at + 1 === current ? "step" : undefined}
        >
          {points[at] ?? <span class="unseen">not played</span>}
        </li>
      ))}
    </ol>
  );
}
