import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useState } from "preact/hooks";
import type { FeatureEntry, RulesForm as Form, RuleChange } from "../../../generated/calls.ts";
import { Choice, GuardedButton, Switch, submitting } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { capitalised, Typeset } from "../../components/Text.tsx";
import { useTask } from "../../hooks.ts";
import { brackets } from "../../region.ts";
import { adoptRules } from "../../rules-in-force.ts";
import { engine, ruleSource } from "../../state.ts";

/** A change that takes away something that was typed can be undone. */
function apply(change: RuleChange): Promise<void> {
  return adoptRules(() => {
    const before = ruleSource.value;
    const undo = "undefine" in change ? `${change.undefine} was removed.` : undefined;
    return engine.call("changeRules", { change }, { undo, afterUndo: () => adoptRules(before) });
  });
}

const STOCKS = [
  ["digits", "Digits"],
  ["tiles", "Tiles"],
  ["target", "The target’s digits"],
  ["any", "Anything"],
] as const;

const USAGES = [
  ["at-most", "Some or all"],
  ["exactly", "All of them"],
  ["any", "As often as you like"],
] as const;

const BESTS = [
  ["plainest", "Plainest"],
  ["shortest", "Shortest"],
  ["fewest-digits", "Fewest digits"],
  ["in-order", "In order"],
  ["purest", "Lowest level"],
] as const;

const FIRST_PIECES = { digits: "4444", tiles: "1, 3, 4, 6", target: "", any: "" };

export function RulesForm({ form }: { form: Form }): JSX.Element {
  const task = useTask<void>();
  const change = (wanted: RuleChange): void => void task.run(() => apply(wanted));
  const group = (kind: FeatureEntry["group"]): JSX.Element => (
    <div class="features">
      {form.features
        .filter((feature) => feature.group === kind)
        .map((feature) => (
          <Feature key={feature.key} feature={feature} onChange={change} />
        ))}
    </div>
  );
  const allowed = form.features.filter(({ isAllowed }) => isAllowed);
  const counted = allowed.filter(({ group }) => group !== "number");
  return (
    <>
      <section class="card stack">
        <h2>Numbers</h2>
        <div role="alert">
          <ProblemNote problem={task.problem} />
        </div>
        <Choice
          label="Answers are made of"
          value={form.stock}
          options={STOCKS}
          onChange={(stock) => change({ stock: [stock, FIRST_PIECES[stock]] })}
        />
        <div class="form-row">
          {form.pieces !== "" && (
            <Entry
              label={form.stock === "tiles" ? "Tiles to spend" : "Digits to spend"}
              value={form.pieces}
              change={(text) => ({ stock: [form.stock, text] })}
            />
          )}
          <Entry
            label="Targets, such as 1..20, 50"
            value={form.targets}
            change={(targets) => ({ targets })}
          />
          <Entry label="Name of these rules" value={form.name} change={(name) => ({ name })} />
        </div>
        <Choice
          label="How many to use"
          value={form.usage}
          options={USAGES}
          onChange={(usage) => change({ usage })}
        />
        {group("number")}
      </section>
      <section class="card stack">
        <h2>Operators</h2>
        {group("common")}
        <Fold
          title="More operators"
          isInUse={form.features.some((feature) => feature.group === "rare" && feature.isAllowed)}
        >
          {group("rare")}
        </Fold>
        <Fold
          title="Operators of your own"
          isInUse={form.features.some((feature) => feature.group === "defined")}
        >
          {group("defined")}
          <Definition />
        </Fold>
        <Fold title="How often each is used" isInUse={counted.some(({ uses }) => uses !== "")}>
          <p class="muted small">
            Give a count, such as 1, or a range, such as 0..2. Leave it empty for any.
          </p>
          <div class="form-row">
            {counted.map(({ key, name, uses }) => (
              <Entry
                key={key}
                label={`Uses of ${name}`}
                value={uses}
                change={(text) => ({ uses: [key, text] })}
              />
            ))}
          </div>
        </Fold>
        <Fold title="Levels" isInUse={allowed.some(({ level }) => level > 0)}>
          <p class="muted small">An answer has the highest level of anything in it.</p>
          <div class="form-row">
            {allowed.map(({ key, name, level }) => (
              <Entry
                key={key}
                label={`Level of ${name}`}
                value={String(level)}
                change={(text) => ({ level: [key, text] })}
              />
            ))}
          </div>
        </Fold>
      </section>
      <section class="card stack">
        <h2>Other rules</h2>
        <div class="switches">
          <Switch
            label={`Allow ${brackets.value}`}
            value={form.brackets}
            onChange={(brackets) => change({ brackets })}
          />
          <Switch
            label="Keep the numbers in order"
            value={form.keepsOrder}
            onChange={(keepsOrder) => change({ keepsOrder })}
          />
          <Switch
            label="Every step is a positive whole number"
            value={form.wholeSteps}
            onChange={(wholeSteps) => change({ wholeSteps })}
          />
          <Switch
            label="The nearest counts, if a target is out of reach"
            value={form.nearest}
            onChange={(nearest) => change({ nearest })}
          />
          <Switch
            label="A number alone is no answer"
            value={form.needsOperator}
            onChange={(needsOperator) => change({ needsOperator })}
          />
          <Switch
            label="0 to the power 0 is 1"
            value={form.zeroToTheZero}
            onChange={(zeroToTheZero) => change({ zeroToTheZero })}
          />
          <Switch
            label="% may only follow a written number"
            value={form.percentOnNumbersOnly}
            onChange={(percentOnNumbersOnly) => change({ percentOnNumbersOnly })}
          />
        </div>
        <Choice
          label="The best answer"
          value={form.best}
          options={BESTS}
          onChange={(best) => change({ best })}
        />
        <Fold
          title="Limits and tolerance"
          isInUse={form.largestFactorial + form.largestPower + form.tolerance !== ""}
        >
          <p class="muted small">
            Leave a box empty for none. With a tolerance of 3 decimals, 6.9995 counts as 7.
          </p>
          <div class="form-row">
            <Entry
              label="Largest n in n!"
              value={form.largestFactorial}
              change={(largestFactorial) => ({ largestFactorial })}
            />
            <Entry
              label="Largest result of a power"
              value={form.largestPower}
              change={(largestPower) => ({ largestPower })}
            />
            <Entry
              label="Tolerance, in decimals"
              value={form.tolerance}
              change={(tolerance) => ({ tolerance })}
            />
          </div>
        </Fold>
        <Entry
          label="Description of these rules"
          value={form.description}
          change={(description) => ({ description })}
        />
      </section>
    </>
  );
}

/** It opens for rules that use it, and does not close under someone who is emptying it. */
function Fold(props: {
  title: string;
  isInUse: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useState(props.isInUse);
  useEffect(() => {
    if (props.isInUse) setOpen(true);
  }, [props.isInUse]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

function Feature({
  feature,
  onChange,
}: {
  feature: FeatureEntry;
  onChange: (change: RuleChange) => void;
}): JSX.Element {
  const { key, name, example, isAllowed, group } = feature;
  return (
    <div class="feature">
      <label>
        <input
          type="checkbox"
          aria-label={capitalised(name)}
          checked={isAllowed}
          onChange={(event) => onChange({ allow: [key, event.currentTarget.checked] })}
        />
        <span class="grow">{capitalised(name)}</span>
        <span class="muted" aria-hidden="true">
          <Typeset formula={example} />
        </span>
      </label>
      {group === "defined" && (
        <GuardedButton
          class="button quiet icon"
          aria-label={`Remove ${name}`}
          onClick={() => onChange({ undefine: key })}
        >
          <X aria-hidden="true" />
        </GuardedButton>
      )}
    </div>
  );
}

/** Text that is applied on Enter or on leaving the box. A mistake is shown under it. */
function Entry(props: {
  label: string;
  value: string;
  change: (text: string) => RuleChange;
}): JSX.Element {
  const [text, setText] = useState(props.value);
  const task = useTask<void>();
  const cause = useId();
  useLayoutEffect(() => {
    setText(props.value);
    task.clear();
  }, [props.value]);
  return (
    <div class="stack tight">
      <label class="field">
        {props.label}
        <input
          value={text}
          autocomplete="off"
          aria-invalid={task.problem !== undefined}
          aria-describedby={cause}
          onInput={(event) => setText(event.currentTarget.value)}
          onChange={({ currentTarget: { value } }) => task.run(() => apply(props.change(value)))}
        />
      </label>
      <div id={cause} role="alert">
        <ProblemNote problem={task.problem} />
      </div>
    </div>
  );
}

function Definition(): JSX.Element {
  const [head, setHead] = useState("");
  const [body, setBody] = useState("");
  const task = useTask<void>();
  const define = async (): Promise<void> => {
    await apply({ define: [head, body] });
    setHead("");
    setBody("");
  };
  return (
    <form class="stack tight" onSubmit={submitting(() => task.run(define))}>
      <div class="row end">
        <label class="field grow">
          Operator
          <input
            value={head}
            placeholder="tri(n)"
            onInput={(event) => setHead(event.currentTarget.value)}
          />
        </label>
        <label class="field grow">
          Means
          <input
            value={body}
            placeholder="n*(n+1)/2"
            onInput={(event) => setBody(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button">
          Add
        </button>
      </div>
      <div role="alert">
        <ProblemNote problem={task.problem} />
      </div>
    </form>
  );
}
