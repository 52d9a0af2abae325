import { Search as SearchIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FilledHoles, FillHoles, Message } from "../../../generated/calls.ts";
import { Choice, Switch, submitting } from "../../components/Controls.tsx";
import { Note } from "../../components/Note.tsx";
import { counted, Prose } from "../../components/Text.tsx";
import { brackets } from "../../region.ts";
import { newEngine } from "../../state.ts";
import { Search, SearchStatus } from "./Searching.tsx";
import "./holes.css";

const USUAL: FillHoles = {
  template: "4 ? 4 ? 4 ? 4 = 7",
  operators: ["+", "-", "*", "/"],
  join: false,
  brackets: 0,
  pieces: "123456789",
  reuse: false,
  wanted: "all",
};

const EXAMPLES: [title: string, puzzle: Partial<FillHoles>][] = [
  ["Make 100", { template: "1?2?3?4?5?6?7?8?9 = 100", operators: ["+", "-"], join: true }],
  ["Put in the brackets", { template: "2 + 3 × 4 − 1 = 15", brackets: 2 }],
  ["The greatest product", { template: "___ × __", wanted: "greatest" }],
  ["Every digit once", { template: "__ × ___ = ____" }],
];

const SIGNS = [
  ["+", "+", "Add"],
  ["-", "−", "Subtract"],
  ["*", "×", "Multiply"],
  ["/", "÷", "Divide"],
  ["^", "xⁿ", "Power"],
] as const;

const BRACKETS = [0, 1, 2, 3, 4].map((pairs) => [pairs, pairs ? `${pairs}` : "None"] as const);

const WANTED = [
  ["all", "All"],
  ["greatest", "Greatest"],
  ["least", "Least"],
] as const;

/** It goes on when the screen is left. */
const search = new Search<{ puzzle: FillHoles; ways: Message[]; end?: FilledHoles }>();
export const holesEngine = newEngine();

function fill(puzzle: FillHoles): void {
  search.start(async (options, showSoFar) => {
    let ways: Message[] = [];
    showSoFar({ puzzle, ways });
    const onPiece = (more: Message[]): void => {
      ways = [...ways, ...more];
      showSoFar({ puzzle, ways });
    };
    const end = await holesEngine.call("fillHoles", puzzle, { ...options, onPiece });
    return { puzzle, ways, end };
  });
}

export function Holes(): JSX.Element {
  const found = search.value ?? search.soFar;
  const [puzzle, setPuzzle] = useState(found?.puzzle ?? USUAL);
  const change = (changes: Partial<FillHoles>): void => setPuzzle({ ...puzzle, ...changes });
  const tryExample = (example: Partial<FillHoles>): void => {
    setPuzzle({ ...USUAL, ...example });
    fill({ ...USUAL, ...example });
  };
  return (
    <>
      <form class="card stack" onSubmit={submitting(() => fill(puzzle))}>
        <div class="row wrap end solve-form">
          <label class="field grow">
            A puzzle, with ? for a missing sign and _ for a missing digit
            <input
              class="template"
              value={puzzle.template}
              required
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => change({ template: event.currentTarget.value })}
            />
          </label>
          <button type="submit" class="button primary">
            <SearchIcon aria-hidden="true" /> Fill
          </button>
        </div>
        <Choices puzzle={puzzle} onChange={change} />
        <div class="row wrap">
          <span class="muted">Try:</span>
          {EXAMPLES.map(([title, example]) => (
            <button key={title} type="button" class="button" onClick={() => tryExample(example)}>
              {title}
            </button>
          ))}
        </div>
        <SearchStatus search={search} />
      </form>
      {found && (found.end || found.ways.length > 0) && (
        <section class="card stack" aria-label="Results">
          <p class="summary" role="status">
            {found.end?.summary ?? `${counted(found.ways.length, "way")} so far.`}
          </p>
          {found.end?.warning && <Note tone="warning" title={found.end.warning} />}
          <ul class="fillings">
            {found.ways.map((way, at) => (
              <li key={at}>
                <Prose text={way} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

/** Only those that the puzzle has a hole for. */
function Choices(props: {
  puzzle: FillHoles;
  onChange: (changes: Partial<FillHoles>) => void;
}): JSX.Element {
  const { puzzle, onChange } = props;
  const toggle = (key: string): void => {
    const isKept = (one: string): boolean => puzzle.operators.includes(one) !== (one === key);
    onChange({ operators: SIGNS.map(([one]) => one).filter(isKept) });
  };
  return (
    <div class="row wrap end solve-form">
      {puzzle.template.includes("?") && (
        <>
          <fieldset class="field">
            <legend>Signs</legend>
            <div class="segments">
              {SIGNS.map(([key, sign, name]) => (
                <label key={key}>
                  <input
                    type="checkbox"
                    aria-label={name}
                    checked={puzzle.operators.includes(key)}
                    onChange={() => toggle(key)}
                  />
                  {sign}
                </label>
              ))}
            </div>
          </fieldset>
          <Switch label="Join digits" value={puzzle.join} onChange={(join) => onChange({ join })} />
        </>
      )}
      {puzzle.template.includes("_") && (
        <>
          <label class="field">
            Digits, or numbers with commas
            <input
              value={puzzle.pieces}
              autocomplete="off"
              onInput={(event) => onChange({ pieces: event.currentTarget.value })}
            />
          </label>
          <Switch
            label="Use again"
            value={puzzle.reuse}
            onChange={(reuse) => onChange({ reuse })}
          />
        </>
      )}
      <Choice
        label={`Pairs of ${brackets.value} to add`}
        value={puzzle.brackets}
        options={BRACKETS}
        onChange={(brackets) => onChange({ brackets })}
      />
      <Choice
        label="Values"
        value={puzzle.wanted}
        options={WANTED}
        onChange={(wanted) => onChange({ wanted })}
      />
    </div>
  );
}
