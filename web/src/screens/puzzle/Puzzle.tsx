import { ListOrdered } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { RulesView, Submitted } from "../../../generated/fours.js";
import { AnswerBox } from "../../components/AnswerBox.tsx";
import { ScreenHeading, Switch } from "../../components/Controls.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Equation, Prose } from "../../components/Text.tsx";
import { WorkingDialog } from "../../components/Working.tsx";
import { useTask } from "../../hooks.ts";
import { href } from "../../links.ts";
import { engine, playersOwn, showsRpn } from "../../state.ts";
import { Board } from "./Board.tsx";
import { TargetDialog } from "./TargetDialog.tsx";
import "./puzzle.css";

const draft = playersOwn("answer", "");

export function Puzzle({ rules }: { rules: RulesView }): JSX.Element {
  const verdict = useTask<Submitted & { text: string }>();
  const [page, setPage] = useState(0);
  const [target, setTarget] = useState<string | undefined>(undefined);
  const [explained, setExplained] = useState<string | undefined>(undefined);
  const input = useRef<HTMLTextAreaElement>(null);
  const made = verdict.value;

  const submit = (): void => {
    const text = draft.value;
    if (text.trim() === "") return;
    // The box is free at once for the next answer, and gets this one back if it is refused.
    draft.value = "";
    void verdict.run(async () => {
      const submitted = await engine.call("submit", { text }).catch((error: unknown) => {
        if (draft.value === "") draft.value = text;
        throw error;
      });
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
                <p class="prompt">Type or tap a calculation, and see what it makes.</p>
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
            <Switch
              label="RPN"
              value={showsRpn.value}
              onChange={(isOn) => {
                showsRpn.value = isOn;
                verdict.clear();
                input.current?.focus();
              }}
            />
          </div>
        </div>
        <Board
          rules={rules}
          page={page}
          latest={made?.target}
          onPage={setPage}
          onOpen={setTarget}
        />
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
