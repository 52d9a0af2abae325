import { Keyboard } from "lucide-preact";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Preview, PreviewAnswer, Problem, RulesView } from "../../generated/calls.ts";
import { useAwaited } from "../hooks.ts";
import { engine, playersOwn, showsRpn } from "../state.ts";
import { Switch, submitting } from "./Controls.tsx";
import { Keypad } from "./Keypad.tsx";
import { Equation, Prose, Underlined } from "./Text.tsx";
import "./answer-box.css";

interface Props {
  /** What the keypad offers and the preview checks. */
  rules: RulesView;
  text: string;
  onChange: (text: string) => void;
  onSubmit: () => void;
  /** What was wrong with `text` when it was submitted. It is underlined, and shown by the caller. */
  problem?: Problem | undefined;
  /** In place of the preview under the rules in force. */
  preview?: (request: PreviewAnswer) => Promise<Preview>;
  isRpn?: boolean;
  /** The words on the button. */
  action?: string;
  /** Shown while the box is empty. */
  prompt?: ComponentChildren;
  inputRef?: RefObject<HTMLTextAreaElement | null>;
  /** The verdict, which stands between the box and the keypad. */
  children?: ComponentChildren;
}

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

const predictsFirst = playersOwn("predict-first", false);

/** Hides the live value, so that the pupil works it out before checking. */
export function PredictFirst(): JSX.Element {
  const change = (isOn: boolean): void => {
    predictsFirst.value = isOn;
  };
  return <Switch label="Predict first" value={predictsFirst.value} onChange={change} />;
}

function previewInForce(request: PreviewAnswer): Promise<Preview> {
  return engine.call("preview", request, { readsNoFile: true });
}

/** Where an answer is typed or tapped in. It is typeset and checked as it grows. */
export function AnswerBox(props: Props): JSX.Element {
  const { rules, text, onChange, onSubmit, preview: previewOf = previewInForce } = props;
  const isRpn = props.isRpn ?? showsRpn.value;
  const ownRef = useRef<HTMLTextAreaElement>(null);
  const input = props.inputRef ?? ownRef;
  const [hasKeyboard, setHasKeyboard] = useState(!IS_TOUCH);
  const cause = useId();
  // Two keys may type the same number, so the text alone cannot say which to dim.
  const pressed = useRef<number[]>([]);
  const latest = useAwaited(
    async () => ({ text, ...(await previewOf({ text, pressed: pressed.current })) }),
    [text, rules, isRpn],
  ).value;
  const preview = text.trim() === "" ? undefined : latest;
  const problems = props.problem ? [props.problem] : (preview?.problems ?? []);
  const isCurrent = props.problem !== undefined || preview?.text === text;
  const labels = isCurrent ? problems.flatMap((problem) => problem.labels.slice(0, 1)) : [];

  useEffect(() => input.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    if (IS_TOUCH && hasKeyboard) input.current?.focus();
  }, [hasKeyboard]);

  /** `change` gives the range to replace and its replacement, from the text before the cursor. */
  const edit = (
    change: (before: string, hasSelection: boolean) => [erased: number, typed: string],
  ): void => {
    const box = input.current;
    if (!box) return;
    const { selectionStart: start, selectionEnd: end } = box;
    const [erased, typed] = change(box.value.slice(0, start), start !== end);
    box.setRangeText(typed, start - erased, end, "end");
    onChange(box.value);
  };
  const type = (typed: string, isWord: boolean): void =>
    edit((before) => {
      if (isRpn && isWord) return [0, `${/\S$/.test(before) ? " " : ""}${typed} `];
      // Two tiles must not run together as one number.
      return [0, isWord && /\d$/.test(before) && /^\d/.test(typed) ? ` ${typed}` : typed];
    });
  const typeNumber = (key: number, typed: string, isWord: boolean): void => {
    const known = text === "" ? [] : preview?.text === text ? preview.keys.spent : pressed.current;
    pressed.current = [...known, key];
    type(typed, isWord);
  };
  const erase = (): void =>
    edit((before, hasSelection) => {
      // A tile or a result goes whole, as it came.
      const tiles = rules.dealt === "digits" ? [] : rules.pieces;
      const numbers = [...tiles, ...(preview?.keys.results.map(({ typed }) => typed) ?? [])];
      const lengths = numbers.filter((number) => before.endsWith(number)).map((it) => it.length);
      const last = /[a-z]{2,}\(?$|.$/isu.exec(before)?.[0].length ?? 0;
      return [hasSelection ? 0 : Math.max(last, ...lengths), ""];
    });
  const step = (): void => {
    if (preview?.text === text && preview.stepValue)
      onChange(`${text.trimEnd()} = ${preview.stepValue}\n`);
  };

  return (
    <form class="answer-box" onSubmit={submitting(onSubmit)}>
      <Display preview={preview} isRpn={isRpn} prompt={props.prompt} />
      <div class="row stretch">
        <div class={labels.length > 0 ? "entry has-mistake" : "entry"}>
          <div aria-hidden="true">
            <Underlined text={`${text} `} labels={labels} />
          </div>
          <textarea
            ref={input}
            aria-label="Your answer"
            aria-describedby={cause}
            aria-invalid={problems.length > 0}
            placeholder="Your answer"
            rows={1}
            cols={1}
            value={text}
            inputMode={hasKeyboard ? "text" : "none"}
            enterkeyhint="go"
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            onInput={(event) => onChange(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
              event.preventDefault();
              onSubmit();
            }}
          />
        </div>
        {IS_TOUCH && (
          <button
            type="button"
            class="button quiet icon"
            aria-label="Use the keyboard"
            aria-pressed={hasKeyboard}
            onClick={() => setHasKeyboard(!hasKeyboard)}
          >
            <Keyboard aria-hidden="true" />
          </button>
        )}
        <button type="submit" class="button primary">
          {props.action ?? "Check"}
        </button>
      </div>
      <div class="feedback">
        <div id={cause} class="cause" aria-live="polite">
          {!props.problem &&
            problems.map(({ message }, at) => (
              <p key={at} class="mistake-cause">
                <Prose text={message} />
              </p>
            ))}
          {!props.problem &&
            preview?.notes.map((note, at) => (
              <p key={at} class="muted">
                <Prose text={note} />
              </p>
            ))}
        </div>
        {props.children}
      </div>
      <Keypad
        rules={rules}
        preview={preview}
        isRpn={isRpn}
        onType={type}
        onNumber={typeNumber}
        onErase={erase}
        onClear={() => onChange("")}
        onStep={step}
      />
    </form>
  );
}

interface DisplayProps {
  preview: Preview | undefined;
  isRpn: boolean;
  prompt: ComponentChildren;
}

function Display({ preview, isRpn, prompt }: DisplayProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long answer scrolls sideways
    <section class="display" aria-label="Preview" tabIndex={0}>
      {isRpn && !predictsFirst.value && <Stack values={preview?.stack ?? []} />}
      <div class={preview?.isUnfinished ? "typeset unfinished" : "typeset"}>
        {preview?.formula ? (
          <Equation
            formula={preview.formula}
            right={preview.value && predictsFirst.value ? "= ?" : preview.value}
          />
        ) : (
          !preview && prompt
        )}
        {!preview?.formula && preview?.problems.length === 0 && preview.keys.results.length > 0 && (
          <p class="prompt">Now the next step. You can use what you have made.</p>
        )}
      </div>
    </section>
  );
}

/** `values` are from the bottom up. */
export function Stack({ values }: { values: string[] }): JSX.Element {
  return (
    <div class="rpn-stack">
      <ol aria-label="Stack, from the bottom">
        {values.map((value, at) => (
          <li key={at}>{value}</li>
        ))}
      </ol>
      <span aria-hidden="true">stack</span>
    </div>
  );
}
