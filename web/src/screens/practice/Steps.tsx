import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LinePiece, Move, StepsView } from "../../../generated/calls.ts";
import { submitting } from "../../components/Controls.tsx";
import { Prose, plain } from "../../components/Text.tsx";
import "./practice.css";

interface PiecesProps {
  pieces: LinePiece[];
  /** Absent in a line that is done with. */
  onChoose: ((at: number) => void) | undefined;
  chosen: number | undefined;
}

function Pieces({ pieces, ...line }: PiecesProps): JSX.Element {
  const sign = (at: number, name: string, kind: string, label?: JSX.Element): JSX.Element =>
    line.onChoose ? (
      <button
        type="button"
        class={kind}
        aria-label={name}
        aria-pressed={at === line.chosen}
        onClick={() => line.onChoose?.(at)}
      >
        {label}
      </button>
    ) : (
      <span class={kind} role="img" aria-label={name}>
        {label}
      </span>
    );
  const draw = (piece: LinePiece): JSX.Element => {
    switch (piece.kind) {
      case "number":
        return <Prose text={piece.text} />;
      case "sign":
        return sign(piece.at, piece.name, "sign", <Prose text={piece.label} />);
      case "brackets":
        return (
          <>
            (<Pieces pieces={piece.inside} {...line} />)
          </>
        );
      case "fraction":
        return (
          <>
            <Pieces pieces={piece.top} {...line} />
            {sign(piece.at, "fraction bar", "bar")}
            <Pieces pieces={piece.bottom} {...line} />
          </>
        );
      default:
        return <Pieces pieces={piece.inside} {...line} />;
    }
  };
  return (
    <span class="line-pieces">
      {pieces.map((piece, at) => (
        <span key={at} class={`line-${piece.kind}`}>
          {draw(piece)}
        </span>
      ))}
    </span>
  );
}

/** A line in words, to be read aloud. */
export function inWords(pieces: LinePiece[]): string {
  const words = (piece: LinePiece): string => {
    switch (piece.kind) {
      case "number":
        return plain(piece.text);
      case "sign":
        return piece.name;
      case "brackets":
        return `(${inWords(piece.inside)})`;
      case "covered":
        return `of ${inWords(piece.inside)},`;
      case "fraction":
        return `${inWords(piece.top)}, all over ${inWords(piece.bottom)},`;
      default:
        return inWords(piece.inside);
    }
  };
  return pieces.map(words).join(" ");
}

/** A question's lines of working. The pupil taps a sign of the last, and gives its result. */
export function Steps(props: { steps: StepsView; onMove: (move: Move) => void }): JSX.Element {
  const { lines, chosen, isSolved } = props.steps;
  const [text, setText] = useState("");
  const [input, last] = [useRef<HTMLInputElement>(null), useRef<HTMLLIElement>(null)];
  // This runs before the box is drawn, so that it never clears what a quick pupil has typed.
  useLayoutEffect(() => {
    setText("");
    if (chosen) input.current?.focus();
    // The box has gone, so the keyboard's place moves to the new line.
    else if (lines.length > 1 && !isSolved) last.current?.focus();
  }, [lines.length, chosen?.[0]]);
  // A phone's keypad for numbers has neither a minus nor a stroke.
  const key = (label: string, name: string, change: () => string): JSX.Element => (
    <button
      type="button"
      class="button"
      aria-label={name}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => setText(change())}
    >
      {label}
    </button>
  );
  const send = (): void => {
    if (text.trim() !== "") props.onMove({ reply: text });
    input.current?.select();
  };
  return (
    <div class="stack steps">
      <ol class="step-lines" aria-label="Working">
        {lines.map((pieces, at) => {
          const isLast = at === lines.length - 1;
          return (
            <li key={at} ref={isLast ? last : null} tabIndex={-1} class={isLast ? "last" : ""}>
              <span class="equals">{at > 0 && "="}</span>
              <Pieces
                pieces={pieces}
                chosen={chosen?.[0]}
                onChoose={isLast ? (place) => props.onMove({ choose: place }) : undefined}
              />
            </li>
          );
        })}
      </ol>
      {chosen ? (
        <form class="step-result" onSubmit={submitting(send)}>
          <label>
            <span class="step-asked">
              <Prose text={chosen[1]} /> =
            </span>
            <input
              ref={input}
              aria-label="Result"
              inputMode="numeric"
              enterkeyhint="go"
              autocomplete="off"
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          {key("±", "Change the sign", () => (/^[-−]/.test(text) ? text.slice(1) : `−${text}`))}
          {key("/", "Fraction stroke", () => `${text}/`)}
          <button type="submit" class="button primary">
            Check
          </button>
        </form>
      ) : (
        !isSolved && <p class="muted step-prompt">Tap the sign that you will do next.</p>
      )}
    </div>
  );
}
