import { ChartLine } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CurveView } from "../../../generated/calls.ts";
import { submitting } from "../../components/Controls.tsx";
import { useAwaited } from "../../hooks.ts";
import { brackets } from "../../region.ts";
import { engine } from "../../state.ts";
import { Chart } from "./Chart.tsx";
import { SearchStatus, solveEngine, useSearch } from "./Searching.tsx";

const LENGTHS = [8, 10, 13, 16, 20];

export function Coverage(): JSX.Element {
  const presets = useAwaited(() => engine.call("ruleSets", {}), []).value?.presets ?? [];
  const [longest, setLongest] = useState(13);
  const [rival, setRival] = useState("");
  const search = useSearch<CurveView[]>();
  const draw = (): void =>
    search.start((options) =>
      solveEngine.call("chartCoverage", { rival: rival || undefined, longest }, options),
    );
  useEffect(draw, []);
  const curves = search.value?.filter(({ points }) => points.length > 0) ?? [];
  const series = (measure: (point: CurveView["points"][number]) => number) =>
    curves.map(({ name, points }) => ({ name, values: points.map(measure) }));
  return (
    <>
      <form class="card stack" onSubmit={submitting(draw)}>
        <div class="row wrap end solve-form">
          <p class="muted grow">
            How many targets can be made as answers are allowed to get longer? The length of an
            answer is about the number of its digits and signs, leaving out {brackets}.
          </p>
          <label class="field">
            Longest answer
            <select
              value={longest}
              onChange={(event) => setLongest(Number(event.currentTarget.value))}
            >
              {LENGTHS.map((length) => (
                <option key={length}>{length}</option>
              ))}
            </select>
          </label>
          <label class="field">
            Compare with
            <select value={rival} onChange={(event) => setRival(event.currentTarget.value)}>
              <option value="">No other rules</option>
              {presets.map(({ source: { name }, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          <button type="submit" class="button primary">
            <ChartLine aria-hidden="true" /> Draw
          </button>
        </div>
        <SearchStatus search={search} />
      </form>
      {curves.length > 0 && (
        <div class="charts">
          <Chart title="Targets made" series={series(({ solved }) => solved)} />
          <Chart
            title="Time taken, in milliseconds"
            series={series(({ seconds }) => 1000 * seconds)}
          />
          <Chart
            title="Strings of signs that could be tried"
            series={series(({ strings }) => strings)}
            isLogarithmic
          />
        </div>
      )}
    </>
  );
}
