import type { JSX } from "preact";
import type { CounterPicture } from "../../../generated/calls.ts";
import { Prose } from "../../components/Text.tsx";

const SIZE = 24;

/** One calculation with and without brackets, side by side, as rows of counters. */
export function Counters({ pictures }: { pictures: CounterPicture[] }): JSX.Element {
  return (
    <div class="counters">
      {pictures.map(({ rows, caption }, at) => {
        const [loose = 0, repeated = 0] = rows[0] ?? [];
        const width = (loose + repeated + 0.5) * SIZE;
        const row = (count: number, x: number, y: number, kind: string): JSX.Element[] =>
          Array.from({ length: count }, (_, place) => (
            <circle
              key={`${kind} ${place} ${y}`}
              class={kind}
              cx={(x + place + 0.5) * SIZE}
              cy={(y + 0.5) * SIZE}
              r={SIZE * 0.38}
            />
          ));
        const total = rows.flat().reduce((sum, count) => sum + count, 0);
        return (
          <figure key={at}>
            <svg
              viewBox={`0 0 ${width} ${rows.length * SIZE}`}
              role="img"
              aria-label={`${total} counters in ${rows.length} rows`}
            >
              {rows.flatMap(([first, second], y) => [
                ...row(first, 0, y, "loose"),
                ...row(second, loose + 0.5, y, "repeated"),
              ])}
            </svg>
            <figcaption>
              <Prose text={caption} />
            </figcaption>
          </figure>
        );
      })}
    </div>
  );
}
