import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ClassCell, Formula } from "../../../generated/calls.ts";
import { ButtonGrid, type GridButton } from "../../components/ButtonGrid.tsx";
import { counted, Typeset } from "../../components/Text.tsx";

interface Props {
  cells: ClassCell[];
  /** The targets that are proved to have no answer. */
  impossible: string[];
  /** The target that has just been made. */
  latest: string | undefined;
  onOpen: (target: string) => void;
}

/** Each target, with its first answer and who found it. */
export function Grid({ cells, impossible, latest, onOpen }: Props): JSX.Element {
  const columns = cells.length > 50 ? 10 : Math.min(5, Math.ceil(Math.sqrt(cells.length)));
  return (
    <ButtonGrid
      class="big-grid"
      columns={columns}
      buttons={cells.map((cell) => buttonFor(cell, impossible.includes(cell.target)))}
      latest={latest}
      onOpen={onOpen}
    />
  );
}

function buttonFor({ target, ways }: ClassCell, isImpossible: boolean): GridButton {
  const [first] = ways;
  const state = isImpossible ? "impossible" : "open";
  if (!first) return { target, state, class: state, contents: <b>{target}</b> };
  return {
    target,
    state: `${first.formula.text}, found by ${first.name}, ${counted(ways.length, "way")}`,
    class: "made",
    contents: (
      <>
        <b>{target}</b>
        <bdi>{first.name}</bdi>
        {ways.length > 1 && <small>+{ways.length - 1}</small>}
        <Fitted formula={first.formula} />
      </>
    ),
  };
}

/** Typeset, and shrunk if it would not fit in its cell. */
function Fitted({ formula }: { formula: Formula }): JSX.Element {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const [outer, inner] = [box.current, box.current?.firstElementChild];
    if (!outer || !(inner instanceof HTMLElement)) return;
    const observer = new ResizeObserver(() => {
      const room = Math.min(
        outer.clientWidth / inner.offsetWidth,
        outer.clientHeight / inner.offsetHeight,
      );
      inner.style.scale = String(Math.min(1, room || 1));
    });
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);
  return (
    <span ref={box} class="fitted">
      <span>
        <Typeset formula={formula} />
      </span>
    </span>
  );
}
