import { Lightbulb, ListOrdered, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { RulesView, Submitted } from "../../../generated/calls.ts";
import { AnswerBox, PredictFirst } from "../../components/AnswerBox.tsx";
import { ScreenHeading } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { RpnSwitch } from "../../components/RpnSwitch.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { TargetGrid } from "../../components/TargetGrid.tsx";
import { Equation, Prose } from "../../components/Text.tsx";
import { WorkingDialog } from "../../components/Working.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { engine, files, playersOwn, showsRpn } from "../../state.ts";
import { Board } from "./Board.tsx";
import { TargetDialog } from "./TargetDialog.tsx";
import "./puzzle.css";

const draft = playersOwn("answer", "");

const ROW = 10;

export function Puzzle({ rules }: { rules: RulesView }): JSX.Element {
  const verdict = useTask<Submitted & { text: string }>();
  const [page, setPage] = useState(0);
  const [target, setTarget] = useState<string | undefined>(undefined);
  const [explained, setExplained] = useState<string | undefined>(undefined);
  const input = useRef<HTMLTextAreaElement>(null);
  const [aim, setAim] = useState<string | undefined>(undefined);
  const made = verdict.value;
  const board = useAwaited(
    () => engine.call("showBoard", { page }),
    [rules, page, files.revision.value],
  );
  const cells = board.value?.cells ?? [];
  const inView = cells.findIndex((cell) => cell.target === (aim ?? made?.target));
  const rowStart = Math.max(0, Math.min(inView - (inView % ROW), cells.length - ROW));

  /** An open number is aimed at, and any other shows its answers. */
  const choose = (chosen: string): void => {
    if (cells.find((cell) => cell.target === chosen)?.state !== "open") {
      setTarget(chosen);
      return;
    }
    setAim(chosen);
    verdict.clear();
    scrollTo(0, 0);
    input.current?.focus({ preventScroll: true });
  };

  const submit = (): void => {
    const text = draft.value;
    if (text.trim() === "") return;
    // The box is free at once for the next answer, and gets this one back if it is refused.
    draft.value = "";
    void verdict.run(async () => {
      const submitted = await engine.call("submit", { text, aim }).catch((error: unknown) => {
        if (draft.value === "") draft.value = text;
        throw error;
      });
      setAim(undefined);
      if (submitted.page !== undefined) setPage(submitted.page);
      // An answer that is not on the board may only need changing a little.
      else if (draft.value === "") draft.value = text;
      return { ...submitted, text };
    });
  };
  const change = (text: string): void => {
    draft.value = text;
    if (!verdict.isBusy) verdict.clear();
  };
  const toExplain = draft.value.trim() || made?.text;

  return (
    <>
      <ScreenHeading
        title={rules.title}
        lead={
          <>
            Make {rules.goal}. Use {rules.spending}. <a href={href("rules")}>See the rules</a>
          </>
        }
      >
        <ShareButton subject="this puzzle" path="puzzle" />
      </ScreenHeading>
      <div class="puzzle">
        <div class="card stack">
          <div class="board-row">
            <TargetGrid
              cells={cells.slice(rowStart, rowStart + ROW)}
              aim={aim}
              latest={made?.target}
              isOneRow
              onOpen={choose}
            />
          </div>
          {aim !== undefined && (
            <div class="row spread aim-bar">
              <h2>
                Make <span class="aimed">{aim}</span>
              </h2>
              <div class="row">
                <button type="button" class="button quiet" onClick={() => setTarget(aim)}>
                  <Lightbulb aria-hidden="true" /> Hints
                </button>
                <button
                  type="button"
                  class="button quiet icon"
                  aria-label="Make any number"
                  onClick={() => {
                    setAim(undefined);
                    verdict.clear();
                  }}
                >
                  <X aria-hidden="true" />
                </button>
              </div>
            </div>
          )}
          <AnswerBox
            rules={rules}
            text={draft.value}
            onChange={change}
            onSubmit={submit}
            problem={verdict.problem}
            inputRef={input}
            prompt={
              made ? (
                <Equation formula={made.formula} right={`= ${made.target}`} />
              ) : (
                <p class="prompt">
                  {aim === undefined
                    ? "Pick a number to aim at, or try any calculation."
                    : `Type or tap a way to make ${aim}.`}
                </p>
              )
            }
          >
            <div role="status">
              <ProblemNote problem={verdict.problem} />
              {made && (
                <Note tone={made.counts ? "good" : "plain"} title={made.message}>
                  {made.notes.map((note, at) => (
                    <p key={at}>
                      <Prose text={note} />
                    </p>
                  ))}
                </Note>
              )}
            </div>
          </AnswerBox>
          <div class="row spread wrap">
            <button
              type="button"
              class="button quiet"
              aria-disabled={!toExplain}
              onClick={() => setExplained(toExplain)}
            >
              <ListOrdered aria-hidden="true" /> Show the working
            </button>
            <PredictFirst />
            {showsRpn.value && <RpnSwitch />}
          </div>
        </div>
        <Board shown={board} aim={aim} latest={made?.target} onPage={setPage} onOpen={choose} />
      </div>
      {target !== undefined && (
        <TargetDialog
          target={target}
          onExplain={setExplained}
          onClose={() => setTarget(undefined)}
        />
      )}
      {explained && <WorkingDialog text={explained} onClose={() => setExplained(undefined)} />}
    </>
  );
}
