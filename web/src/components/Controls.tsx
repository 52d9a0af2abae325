/** Small controls that several screens use. */

import { signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, Square } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Changes<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Switch({ label, value, onChange }: Changes<boolean>): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        aria-checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

type Options<T> = { options: readonly (readonly [value: T, words: string])[] };

/** One choice among a few, all in sight. */
export function Choice<T>({
  label,
  value,
  options,
  onChange,
}: Changes<T> & Options<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, words]) => (
          <label key={words}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {words}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Meter({
  label,
  value,
  max,
}: {
  label: string;
  value?: number;
  max?: number;
}): JSX.Element {
  return max ? (
    <progress aria-label={label} value={value} max={max} />
  ) : (
    <progress aria-label={label} />
  );
}

/** Moves between pages that have these names. Nothing if there is only one. */
export function Pager(props: Changes<number> & { names: string[] }): JSX.Element | null {
  const { label, value, names, onChange } = props;
  if (names.length < 2) return null;
  const step = (by: number, words: string, icon: JSX.Element): JSX.Element => (
    <button
      type="button"
      class="button icon"
      aria-label={words}
      onClick={() => onChange((value + by + names.length) % names.length)}
    >
      {icon}
    </button>
  );
  return (
    <div class="row centre">
      {step(-1, "Previous page", <ChevronLeft aria-hidden="true" />)}
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.currentTarget.selectedIndex)}
      >
        {names.map((name, page) => (
          <option key={name} value={page}>
            {name}
          </option>
        ))}
      </select>
      {step(1, "Next page", <ChevronRight aria-hidden="true" />)}
    </div>
  );
}

export function StopButton({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="button" onClick={onClick}>
      <Square aria-hidden="true" /> Stop
    </button>
  );
}

/** Longer than a double tap, or than it takes to stop a finger that is on its way. */
const GUARD_MS = 600;

/** Counts the presses of guarded buttons. */
const guardedPresses = signal(0);

/**
 * A button that removes work or gives an answer away. It ignores a tap that must have been meant for
 * what stood there before: one just after it appears or its words change, or just after another such
 * button is pressed. The keyboard is never ignored.
 */
export function GuardedButton({
  onClick,
  ...props
}: Omit<JSX.IntrinsicElements["button"], "onClick" | "ref"> & {
  onClick: () => void;
}): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const [isGuarding, setGuarding] = useState(true);
  const [words, setWords] = useState("");
  useLayoutEffect(() => setWords(`${button.current?.textContent} ${props["aria-label"]}`));
  useLayoutEffect(() => {
    setGuarding(true);
    const timer = setTimeout(() => setGuarding(false), GUARD_MS);
    return () => clearTimeout(timer);
  }, [words, guardedPresses.value]);
  const press = ({ detail: taps }: MouseEvent): void => {
    if (props["aria-disabled"] || (taps > 0 && isGuarding)) return;
    guardedPresses.value++;
    onClick();
  };
  return (
    <button
      type="button"
      {...props}
      ref={button}
      aria-disabled={isGuarding || props["aria-disabled"]}
      data-guarding={isGuarding && !props["aria-disabled"] ? "" : undefined}
      onClick={press}
    />
  );
}

interface HeadingProps {
  title: string;
  lead?: ComponentChildren;
  /** Buttons, which stand at the far end. */
  children?: ComponentChildren;
}

export function ScreenHeading({ title, lead, children }: HeadingProps): JSX.Element {
  return (
    <div class="screen-heading">
      <div>
        <h1>{title}</h1>
        {lead && <p class="lead">{lead}</p>}
      </div>
      {children && <div class="row wrap">{children}</div>}
    </div>
  );
}

/** For a form's `onSubmit`. */
export function submitting(action: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}
