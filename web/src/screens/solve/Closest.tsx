import { Search as SearchIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClosestView, RulesView } from "../../../generated/calls.ts";
import { Choice, submitting } from "../../components/Controls.tsx";
import { Equation } from "../../components/Text.tsx";
import { newEngine } from "../../state.ts";
import { Search, SearchStatus } from "./Searching.tsx";

const TIMES = [
  [1, "1 second"],
  [10, "10 seconds"],
  [60, "A minute"],
] as const;

/** It goes on when the screen is left. */
const search = new Search<ClosestView & { target: string; rules: string }>();
export const closestEngine = newEngine();

export function Closest({ rules }: { rules: RulesView }): JSX.Element {
  const found = search.value ?? search.soFar;
  const [target, setTarget] = useState(found?.target ?? "π");
  const [seconds, setSeconds] = useState<number>(1);
  const find = (): void =>
    search.start(async (options, showSoFar) => {
      const about = { target, rules: rules.title };
      const onPiece = (closer: ClosestView): void => showSoFar({ ...closer, ...about });
      const request = { target, seconds };
      return {
        ...(await closestEngine.call("findClosest", request, { ...options, onPiece })),
        ...about,
      };
    });
  const [size, power] = found?.distance.split("e") ?? [];
  return (
    <>
      <form class="card stack" onSubmit={submitting(find)}>
        <div class="row wrap end solve-form">
          <label class="field grow">
            Get close to pi, e or any number, such as √2 or 0.5772
            <input
              value={target}
              required
              autocomplete="off"
              onInput={(event) => setTarget(event.currentTarget.value)}
            />
          </label>
          <Choice label="Search for up to" value={seconds} options={TIMES} onChange={setSeconds} />
          <button type="submit" class="button primary">
            <SearchIcon aria-hidden="true" /> Find
          </button>
        </div>
        <SearchStatus search={search} />
      </form>
      <div role="status">
        {found && (
          <section class="card stack" aria-label="Results">
            <figure class="featured">
              <figcaption class="muted">
                The closest found to {found.target} ({found.rules})
              </figcaption>
              <Equation formula={found.formula} />
              <p class="decimal">{found.decimal}</p>
            </figure>
            <p>
              <strong>
                {power === undefined ? (
                  "That is exact."
                ) : (
                  <>
                    It misses by about {size} × 10<sup>{power.replace("-", "−")}</sup>.
                  </>
                )}
              </strong>{" "}
              {found.verdict}
            </p>
          </section>
        )}
      </div>
    </>
  );
}
