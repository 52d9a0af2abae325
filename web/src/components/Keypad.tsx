import { CornerDownLeft, Delete } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Preview, RulesView } from "../../generated/calls.ts";

interface Props {
  rules: RulesView;
  preview: Preview | undefined;
  isRpn: boolean;
  /** `isWord` if it must stand apart from its neighbours in RPN. */
  onType: (text: string, isWord: boolean) => void;
  /** `key` counts the pieces first, and then the results of steps. */
  onNumber: (key: number, text: string, isWord: boolean) => void;
  onErase: () => void;
  onClear: () => void;
  onStep: () => void;
}

interface KeyProps {
  name?: string;
  kind?: string;
  isOff?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

function Key({ name, kind = "", isOff, onPress, children }: KeyProps): JSX.Element {
  return (
    <button
      type="button"
      class={`key ${kind}`}
      aria-label={name}
      title={name}
      aria-disabled={isOff}
      // The cursor stays in the answer box.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => isOff || onPress()}
    >
      {children}
    </button>
  );
}

/** A key for each digit or tile, dimmed once it is spent, and for all that the rules allow. */
export function Keypad(props: Props): JSX.Element {
  const { rules, preview, isRpn, onType } = props;
  const keys = rules.keys.filter((key) => (isRpn ? key.rpn : key.infix));
  const numbers = [
    ...rules.pieces.map((piece) => ({ label: piece, typed: piece })),
    ...(preview?.keys.results ?? []),
  ];
  return (
    <fieldset class="keypad" aria-label="Keypad">
      <div class={`pieces ${rules.dealt}`}>
        {numbers.map(({ label, typed }, at) => {
          const [isResult, isSpent] = [at >= rules.pieces.length, preview?.keys.spent.includes(at)];
          return (
            <Key
              key={at}
              kind={isResult ? "piece made" : "piece"}
              name={`${label}${isResult ? ", from a step" : ""}${isSpent ? ", spent" : ""}`}
              isOff={isSpent ?? false}
              onPress={() => props.onNumber(at, typed, isResult || rules.dealt !== "digits")}
            >
              {label}
            </Key>
          );
        })}
      </div>
      <div class="keys">
        {keys.map((key) => (
          <Key
            key={key.name}
            name={key.name}
            kind={key.label.length > 3 ? "word" : ""}
            onPress={() => onType(isRpn ? key.rpn : key.infix, key.isOperator)}
          >
            {key.label}
            {key.recurring && <span class="recurring">{key.recurring}</span>}
          </Key>
        ))}
      </div>
      <div class="keys edits">
        {isRpn ? (
          <Key kind="edit" onPress={() => onType(" ", false)}>
            Space
          </Key>
        ) : (
          <Key kind="edit" isOff={!preview?.stepValue} onPress={props.onStep}>
            <CornerDownLeft aria-hidden="true" /> Next step
          </Key>
        )}
        <Key kind="edit" onPress={props.onClear}>
          Clear
        </Key>
        <Key kind="edit" name="Delete" onPress={props.onErase}>
          <Delete aria-hidden="true" />
        </Key>
      </div>
    </fieldset>
  );
}
