import { ListOrdered, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type {
  ClassBoardChange,
  ClassCredit,
  Formula,
  Preview,
  PreviewAnswer,
  RuleSource,
  RulesView,
} from "../../../generated/calls.ts";
import { AnswerBox } from "../../components/AnswerBox.tsx";
import { Pager, Switch } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { Equation } from "../../components/Text.tsx";
import { WorkingDialog } from "../../components/Working.tsx";
import type { Caller } from "../../engine/client.ts";
import { useAwaited, useTask } from "../../hooks.ts";
import type { Route } from "../../links.ts";
import { adoptRules } from "../../rules-in-force.ts";
import { engine, ruleSource, searchEngine, setupWith } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { classAddress, classesAddress } from "../addresses.ts";
import { Back, FullScreenButton } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { Grid } from "./Grid.tsx";
import { Guess } from "./Guess.tsx";
import { RulesDialog } from "./RulesDialog.tsx";
import { WaysDialog } from "./WaysDialog.tsx";
import "./board.css";

const hidesValue = remembered("board-hides-value", false);

/** A class's board has rules of its own. The board of no class follows the rules in force. */
export function ClassBoard({ route }: { route: Route }): JSX.Element {
  const owner = route.query.get("class") ?? undefined;
  const { value, problem } = useStored(
    async (call) => {
      const own = owner && (await call("showClass", { class: owner })).boardRules;
      const source = own || ruleSource.value;
      return { source, rules: await call("rules", {}, { setup: setupWith(source) }) };
    },
    [owner, ruleSource.value],
  );
  if (value) return <Board key={owner} owner={owner} {...value} />;
  return (
    <>
      <Back to={classesAddress}>Teacher</Back>
      {problem && <h1>Class board</h1>}
      <ProblemNote problem={problem} />
    </>
  );
}

interface Props {
  owner: string | undefined;
  source: RuleSource;
  rules: RulesView;
}

function Board({ owner, source, rules }: Props): JSX.Element {
  const call: Caller = (method, args, options) =>
    engine.call(method, args, { ...options, setup: setupWith(source) });
  const [isChoosing, setIsChoosing] = useState(false);
  const [page, setPage] = useState(0);
  const [name, setName] = useState("");
  const [text, setText] = useState("");
  const [opened, setOpened] = useState<string | undefined>(undefined);
  const [explained, setExplained] = useState<string | undefined>(undefined);
  const { value: board, problem } = useStored(
    () => call("showClassBoard", { class: owner, page }),
    [page, source.name, source.text],
  );
  const impossible = useAwaited(
    (signal) =>
      searchEngine.call("impossibleTargets", { page }, { signal, setup: setupWith(source) }),
    [page, source.name, source.text],
  );
  const [guessed, setGuessed] = useState<Formula | undefined>(undefined);
  const credit = useTask<ClassCredit>();
  const change = useTask<void>();
  const [names, nameBox, answerBox] = [
    useId(),
    useRef<HTMLInputElement>(null),
    useRef<HTMLTextAreaElement>(null),
  ];
  const latest = credit.value;
  const cell = board?.cells.find(({ target }) => target === opened);
  const toExplain = text.trim() || latest?.formula.infix;

  const preview = async (request: PreviewAnswer): Promise<Preview> => {
    const full = await call("preview", request, { readsNoFile: true });
    return hidesValue.value ? { ...full, value: undefined, stepValue: undefined } : full;
  };
  const submit = async (): Promise<void> => {
    if (text.trim() === "" || !nameBox.current?.reportValidity()) return;
    const read = hidesValue.value ? await preview({ text, pressed: [] }) : undefined;
    if (read?.formula && read.problems.length === 0 && !read.isUnfinished) setGuessed(read.formula);
    else add();
  };
  const add = (): void => {
    setGuessed(undefined);
    void credit.run(async () => {
      const credited = await call("creditAnswer", { class: owner, name, typed: text });
      // The next pupil may have started already.
      setText((now) => (now === text ? "" : now));
      setName((now) => (now === name ? "" : now));
      setPage(credited.page);
      nameBox.current?.focus();
      return credited;
    });
  };
  const changeBoard = (wanted: ClassBoardChange): void =>
    void change.run(() => call("changeClassBoard", { class: owner, change: wanted }));
  const changeRules = (chosen: RuleSource): void =>
    void change.run(async () => {
      if (!owner) return adoptRules(chosen);
      await engine.call("changeClass", {
        class: owner,
        change: { type: "boardRules", rules: chosen },
      });
    });
  const putBack = (finder: string, typed: string): void =>
    void change.run(
      async () => void (await call("creditAnswer", { class: owner, name: finder, typed })),
    );

  return (
    <div class="class-board">
      <header class="row spread wrap">
        <div class="row wrap board-title">
          <Back to={owner ? classAddress(owner) : classesAddress}>{owner || "Teacher"}</Back>
          <h1>{rules.title}</h1>
          <button type="button" class="name-button" onClick={() => setIsChoosing(true)}>
            Use {rules.spending}
          </button>
        </div>
        <div class="row">
          <p class="board-tally" role="status">
            {board && `${board.solved} of ${board.total}`}
          </p>
          <FullScreenButton />
        </div>
      </header>
      <section class="stack tight board-grid" aria-label="Targets">
        <ProblemNote problem={problem ?? change.problem} />
        {board?.total === 0 && (
          <Note tone="plain">These rules have no targets. Choose others above.</Note>
        )}
        {board && (
          <Grid
            cells={board.cells}
            impossible={(!impossible.isBusy && impossible.value) || []}
            latest={latest?.target}
            onOpen={setOpened}
          />
        )}
        {board && (
          <Pager label="Targets shown" value={board.page} names={board.pages} onChange={setPage} />
        )}
      </section>
      <section class="card stack tight board-entry" aria-label="Add an answer">
        <input
          ref={nameBox}
          required
          pattern=".*\S.*"
          maxLength={60}
          list={names}
          aria-label="Found by"
          placeholder="Found by"
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            if (text.trim() === "") answerBox.current?.focus();
            else void submit();
          }}
        />
        <datalist id={names}>
          {board?.names.map((known) => (
            <option key={known} value={known} />
          ))}
        </datalist>
        <AnswerBox
          rules={rules}
          text={text}
          action="Add"
          inputRef={answerBox}
          problem={credit.problem}
          preview={preview}
          prompt={
            latest ? (
              <Equation formula={latest.formula} right={`= ${latest.target}`} />
            ) : (
              <p class="prompt">Who has an answer?</p>
            )
          }
          onChange={(typed) => {
            setText(typed);
            if (!credit.isBusy) credit.clear();
          }}
          onSubmit={submit}
        >
          <div role="status">
            <ProblemNote problem={credit.problem} />
            {latest && <Note tone={latest.isNew ? "good" : "plain"} title={latest.message} />}
          </div>
        </AnswerBox>
        <div class="row spread wrap">
          <button
            type="button"
            class="button quiet small"
            aria-disabled={!toExplain}
            onClick={() => setExplained(toExplain)}
          >
            <ListOrdered aria-hidden="true" /> Show the working
          </button>
          <Switch
            label="Hide the value"
            value={hidesValue.value}
            onChange={(isOn) => {
              hidesValue.value = isOn;
            }}
          />
        </div>
        {/* Each button keeps its place, so a second tap never lands on the other. */}
        <div class="row spread wrap">
          <button
            type="button"
            class="button quiet small"
            disabled={!board?.canUndo}
            onClick={() => changeBoard({ type: "undo" })}
          >
            Bring it back
          </button>
          <button
            type="button"
            class="button quiet small"
            disabled={board?.solved === 0}
            onClick={() => changeBoard({ type: "reset" })}
          >
            <RotateCcw aria-hidden="true" /> Start again
          </button>
        </div>
      </section>
      {cell && (
        <WaysDialog
          cell={cell}
          onExplain={setExplained}
          onRemove={(infix) => changeBoard({ type: "takeDown", infix })}
          onPutBack={putBack}
          onClose={() => setOpened(undefined)}
        />
      )}
      {isChoosing && (
        <RulesDialog source={source} onChange={changeRules} onClose={() => setIsChoosing(false)} />
      )}
      {guessed && (
        <Guess name={name} formula={guessed} onReveal={add} onClose={() => setGuessed(undefined)} />
      )}
      {explained && (
        <WorkingDialog
          text={explained}
          setup={setupWith(source)}
          onClose={() => setExplained(undefined)}
        />
      )}
    </div>
  );
}
