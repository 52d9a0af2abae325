import { Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useSignalEffect } from "@preact/signals";
import { Download, FolderOpen, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ScreenHeading } from "../../components/Controls.tsx";
import { FileButton } from "../../components/FileButton.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { ShareButton } from "../../components/Share.tsx";
import { Prose, plain } from "../../components/Text.tsx";
import { useTask } from "../../hooks.ts";
import { amend, pack, type Route, unpack } from "../../links.ts";
import { engine } from "../../state.ts";
import { download, readUpload } from "../../storage/transfer.ts";
import { editing } from "./editing.ts";
import { mistakes, showErrorsOfRun, underlining } from "./mistakes.ts";
import { Prompt } from "./Prompt.tsx";
import { ScriptList } from "./ScriptList.tsx";
import { addScript, editScript, fileName, script } from "./scripts.ts";
import { addFile, running, runScript, show } from "./session.ts";
import "./playground.css";

async function run(view: EditorView): Promise<void> {
  if (running.value) return;
  const { doc } = view.state;
  showErrorsOfRun(view, doc, await runScript(fileName(), doc.toString()));
}

function scriptEditor(parent: HTMLElement | undefined): EditorView {
  const runKey = (view: EditorView): boolean => {
    void run(view);
    return true;
  };
  return new EditorView({
    parent,
    doc: script.value.text,
    extensions: [
      Prec.high(keymap.of([{ key: "Mod-Enter", run: runKey }])),
      editing("Script"),
      lineNumbers(),
      underlining(),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) editScript(state.doc.toString());
      }),
    ],
  });
}

/** In words, since a finger or a screen reader cannot hover over an underline. */
function FirstMistake(): JSX.Element {
  const [first, ...others] = mistakes.value;
  return (
    <p class="first-mistake small" role="status">
      {first && <Prose text={`Line ${first.line}: ${plain(first.problem.message)}`} />}
      {others.length > 0 && ` And ${others.length} more.`}
    </p>
  );
}

export function Playground({ route }: { route: Route }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const opening = useTask<void>();
  const linked = route.query.get("script");
  const open = async (chosen: File[]): Promise<void> => {
    for (const file of chosen) {
      const { name, bytes } = await readUpload(file);
      if (name.endsWith(".fours"))
        await addScript(name, await engine.call("decodeText", { name, bytes }));
      await addFile(name, bytes);
      show({ kind: "output", text: `Opened ${name}. Commands can name it.` });
    }
  };
  useEffect(() => {
    view.current = scriptEditor(box.current ?? undefined);
    return () => view.current?.destroy();
  }, []);
  useSignalEffect(() => {
    const [editor, { text }] = [view.current, script.value];
    // Another script starts with no history, so that the editor's Undo cannot bring the last into it.
    if (!editor || editor.state.doc.eq(editor.state.toText(text))) return;
    editor.destroy();
    view.current = scriptEditor(box.current ?? undefined);
  });
  useEffect(() => {
    if (linked === null) return;
    // A script from a link is shown, and runs only when its reader says so.
    void opening.run(async () => {
      await addScript(route.query.get("name") ?? "From a link", await unpack(linked));
      amend({ script: undefined, name: undefined });
    });
  }, [linked]);
  return (
    <>
      <ScreenHeading title="Playground" lead="The whole language, just as it is in a terminal.">
        <ShareButton
          subject="this script"
          path="playground"
          query={async () => ({ name: fileName(), script: await pack(script.value.text) })}
        />
      </ScreenHeading>
      <ProblemNote title="That script could not be opened." problem={opening.problem} />
      <div class="playground">
        <Prompt />
        <section class="card pane" aria-label="Editor">
          <div class="row wrap pane-bar">
            <ScriptList task={opening} />
            <FileButton multiple onChoose={(chosen) => opening.run(() => open(chosen))}>
              <FolderOpen aria-hidden="true" /> Open
            </FileButton>
            <button
              type="button"
              class="button"
              onClick={() => download(fileName().replace(/^.*\//, ""), script.value.text)}
            >
              <Download aria-hidden="true" /> Save
            </button>
            <button
              type="button"
              class="button primary"
              aria-disabled={running.value !== undefined}
              onClick={() => view.current && run(view.current)}
            >
              <Play aria-hidden="true" /> Run
            </button>
          </div>
          <div ref={box} class="script" />
          <FirstMistake />
        </section>
      </div>
    </>
  );
}
