/** The engine's words and mathematics. None of it is ever parsed as HTML. */

import { type ComponentChild, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Formula, Message, Typesetting, Underline } from "../../generated/calls.ts";

/** Numbers with only spaces between them, as in a row of corners or in RPN, and any signs after. */
const NUMBER_ROW = /(\b\d+ +\d+\b(?!\/)(?: +(?:\d+\b|[+−×÷√!]))*)/;

/** A message, with its mathematics typeset. In its words, `backticks` mark what is typed. */
export function Prose({ text }: { text: Message }): JSX.Element {
  const parts = typeof text === "string" ? [text] : text;
  const rows = (run: string): ComponentChild[] =>
    run.split(NUMBER_ROW).map((row, at) =>
      at % 2 ? (
        <span key={at} class="number-row">
          {row}
        </span>
      ) : (
        row
      ),
    );
  const words = (part: string): ComponentChild[] =>
    part.split(/`([^`]+)`/).map((run, at) => (at % 2 ? <code key={at}>{run}</code> : rows(run)));
  return (
    <>
      {parts.map((part, at) =>
        typeof part === "string" ? words(part) : <Typeset key={at} formula={part} />,
      )}
    </>
  );
}

/** A message as one string, for a title or a screen reader. */
export function plain(message: Message): string {
  if (typeof message === "string") return message;
  return message.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const ATTRIBUTES = [
  "stretchy",
  "accent",
  "mathvariant",
  "lspace",
  "rspace",
  "linethickness",
  "style",
  "class",
];

function fromMathMl(node: Node): ComponentChild {
  if (!(node instanceof Element)) return node.textContent;
  const kept = ATTRIBUTES.filter((name) => node.hasAttribute(name));
  return h(
    /^m[a-z]+$/.test(node.localName) ? node.localName : "mrow",
    Object.fromEntries(kept.map((name) => [name, node.getAttribute(name)])),
    ...[...node.childNodes].map(fromMathMl),
  );
}

/** Typeset in the page's own fonts. */
export function Typeset({ formula }: { formula: Typesetting }): JSX.Element {
  const content = useMemo(() => {
    const parsed = new DOMParser().parseFromString(`<mrow>${formula.mathml}</mrow>`, "text/xml");
    // A browser refuses XML that is nested very deeply.
    const isRefused = formula.mathml === "" || parsed.querySelector("parsererror") !== null;
    return isRefused ? h("mtext", {}, formula.text) : fromMathMl(parsed.documentElement);
  }, [formula.mathml, formula.text]);
  // Plain text has no way to raise a power of a power, and a screen reader would say "caret".
  const name = formula.text.replaceAll("^", " to the power ");
  return h("math", { displaystyle: "true", "aria-label": name }, content);
}

/** `left = formula`, or `formula right` where `right` begins with its own sign. */
export function Equation(props: { left?: string; formula: Formula; right?: string }): JSX.Element {
  return (
    <span class="equation">
      {props.left !== undefined && <span>{props.left} = </span>}
      <Typeset formula={props.formula} />
      {props.right && <span class="value"> {props.right}</span>}
    </span>
  );
}

/** `text`, with the parts that `labels` point at underlined. */
export function Underlined({ text, labels }: { text: string; labels: Underline[] }): JSX.Element {
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const { start, end } of [...labels].sort((one, other) => one.start - other.start)) {
    if (start < done) continue;
    parts.push(text.slice(done, start), <mark class="mistake">{text.slice(start, end)}</mark>);
    done = end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}
