import { Plus, Presentation, ShieldCheck, Sparkles, Upload, UsersRound } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ScreenHeading } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { counted } from "../../components/Text.tsx";
import { engine } from "../../state.ts";
import { boardAddress, classAddress, starterAddress } from "../addresses.ts";
import { useStored } from "../stored.ts";
import { lastExport } from "./Export.tsx";
import { ImportButton } from "./ImportButton.tsx";
import { NamesForm } from "./NamesForm.tsx";

const STEPS = [
  ["Paste the names", "Choose the rules and the sheet, and see it as it will print."],
  ["Give it out", "On paper, or as one link or file. Each pupil gets their own questions."],
  ["Collect it", "Pupils hand in a short code or a small file, through any form or chat."],
  ["Drop it in", "It is marked at once, with feedback cards and a mark book."],
];

export function Classes(): JSX.Element {
  const { value: classes, problem } = useStored((call) => call("classes", {}), []);
  const [isAdding, setIsAdding] = useState(false);
  return (
    <>
      <ScreenHeading title="Teacher" lead="Set homework, mark it, and keep a mark book.">
        <a class="button quiet" href={starterAddress}>
          <Sparkles aria-hidden="true" /> Starter
        </a>
        <a class="button quiet" href={boardAddress()}>
          <Presentation aria-hidden="true" /> Class board
        </a>
      </ScreenHeading>
      <ProblemNote problem={problem} />
      {classes?.length === 0 && (
        <div class="halves">
          <section class="card stack">
            <h2>Your first class</h2>
            <NewClass />
          </section>
          <ol class="stack overview">
            {STEPS.map(([title, words], at) => (
              <li key={title}>
                <h2 class="step-title">
                  <span aria-hidden="true">{at + 1}</span> {title}
                </h2>
                <p class="muted">{words}</p>
              </li>
            ))}
          </ol>
        </div>
      )}
      {classes && classes.length > 0 && (
        <div class="cards">
          {classes.map(({ name, pupils, homeworks, export: state }) => (
            <a key={name} class="card tile-link" href={classAddress(name)}>
              <UsersRound aria-hidden="true" />
              <h2>{name}</h2>
              <p class="muted">
                {counted(pupils, "pupil")} · {counted(homeworks, "homework")}
              </p>
              <p class="row wrap muted small">
                {lastExport(state)} {state.isDue && <span class="tag late">Export is due</span>}
              </p>
            </a>
          ))}
          <button type="button" class="card tile-link add" onClick={() => setIsAdding(true)}>
            <Plus aria-hidden="true" /> New class
          </button>
        </div>
      )}
      <div class="row spread wrap">
        <p class="row muted small">
          <ShieldCheck aria-hidden="true" /> Names and marks stay in this browser. Nothing is sent
          anywhere.
        </p>
        <ImportButton>
          <Upload aria-hidden="true" /> Import a class
        </ImportButton>
      </div>
      {isAdding && (
        <Dialog title="New class" onClose={() => setIsAdding(false)}>
          <NewClass />
        </Dialog>
      )}
    </>
  );
}

function NewClass(): JSX.Element {
  const [name, setName] = useState("");
  const save = async (text: string): Promise<void> => {
    location.hash = classAddress(await engine.call("newClass", { class: name, text }), "set");
  };
  return (
    <NamesForm action="Make the class" onSave={save}>
      <label class="field">
        Name of the class
        <input
          required
          maxLength={60}
          placeholder="7B"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
    </NamesForm>
  );
}
