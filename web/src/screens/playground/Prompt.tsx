import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { Download, Eraser } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { StopButton } from "../../components/Controls.tsx";
import { useAwaited } from "../../hooks.ts";
import { download } from "../../storage/transfer.ts";
import { runsOf } from "./ansi.ts";
import { editing } from "./editing.ts";
import {
  type Entry,
  enter,
  entries,
  history,
  playgroundEngine,
  prompt,
  running,
} from "./session.ts";

function replaceText(view: EditorView, text: string): true {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: text.length },
  });
  return true;
}

/** Only such a text is worth asking the engine about, which takes a moment. */
const MAY_BE_OPEN = /^\s*(if|for|while|print|assert)\b|:=/m;

/** Enter adds a line while a block is open, so that the block is edited whole. */
async function runOrAddLine(view: EditorView, text: string, run: () => void): Promise<void> {
  const { head } = view.state.selection.main;
  const { openBlocks } = await playgroundEngine.call(
    "previewLine",
    { text },
    { readsNoFile: true },
  );
  if (!view.state.doc.toString().startsWith(text)) return;
  if (openBlocks === undefined) return run();
  const changes = view.state.changes({ from: head, insert: "\n" });
  view.dispatch({ changes, selection: view.state.selection.map(changes, 1) });
}

function promptState(onChange: (text: string) => void): EditorState {
  /** How many lines back the history has been followed, and what had been typed before that. */
  let [back, unsent] = [0, ""];
  const recall = (view: EditorView, by: number): boolean => {
    // Inside a block, the arrows move from line to line.
    const { doc, selection } = view.state;
    if (doc.lineAt(selection.main.head).number !== (by > 0 ? 1 : doc.lines)) return false;
    if (back === 0) unsent = view.state.doc.toString();
    back = Math.max(0, Math.min(history.value.length, back + by));
    return replaceText(view, back === 0 ? unsent : (history.value.at(-back) ?? ""));
  };
  const submit = (view: EditorView): boolean => {
    if (running.value) return true;
    const text = view.state.doc.toString();
    const run = (): void => {
      back = 0;
      void enter(text);
      replaceText(view, view.state.sliceDoc(text.length));
    };
    if (!MAY_BE_OPEN.test(text)) run();
    else void runOrAddLine(view, text, run);
    return true;
  };
  const interrupt = (view: EditorView): boolean => {
    running.value?.abort();
    return running.value !== undefined && view.state.selection.main.empty;
  };
  const keys = keymap.of([
    { key: "Enter", run: submit },
    { key: "ArrowUp", run: (view) => recall(view, 1) },
    { key: "ArrowDown", run: (view) => recall(view, -1) },
    { key: "Ctrl-c", run: interrupt },
  ]);
  return EditorState.create({
    extensions: [
      Prec.high(keys),
      editing("Prompt"),
      placeholder("Try 44/4 - 4, :search 73 or :help"),
      EditorView.lineWrapping,
      EditorView.updateListener.of(
        (change) => change.docChanged && onChange(change.state.doc.toString()),
      ),
    ],
  });
}

export function Prompt(): JSX.Element {
  const [text, setText] = useState("");
  const box = useRef<HTMLDivElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const isRunning = running.value !== undefined;
  useEffect(() => {
    const view = new EditorView({ state: promptState(setText), parent: box.current ?? undefined });
    view.focus();
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [entries.value]);
  const preview = useAwaited(
    () =>
      isRunning ? undefined : playgroundEngine.call("previewLine", { text }, { readsNoFile: true }),
    [text, isRunning],
  ).value;
  return (
    <section class="card pane" aria-label="Session">
      <div class="row spread pane-bar">
        <h2>Prompt</h2>
        <div class="row">
          {isRunning && <StopButton onClick={() => running.value?.abort()} />}
          <button
            type="button"
            class="button quiet"
            onClick={() => {
              entries.value = [];
            }}
          >
            <Eraser aria-hidden="true" /> Clear
          </button>
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={log} class="log" role="log" aria-label="Output" aria-busy={isRunning} tabIndex={0}>
        {entries.value.length === 0 && (
          <p class="dim">
            Type an expression or a command. Tab completes, and the up arrow brings back a line.
          </p>
        )}
        {entries.value.map((entry) => (
          <LogEntry key={entry.id} entry={entry} />
        ))}
      </div>
      <div class="prompt-line">
        <span class="prompt-sign">{prompt.value}</span>
        <div ref={box} class="grow" />
        <span class="dim line-preview">{preview?.value}</span>
      </div>
    </section>
  );
}

function LogEntry({ entry }: { entry: Entry }): JSX.Element {
  return useMemo(() => {
    if (entry.kind !== "file") {
      return (
        <pre class={entry.kind}>
          {runsOf(entry.text).map(({ text, classes }, at) => (
            <span key={at} class={classes}>
              {text}
            </span>
          ))}
          {"\n"}
        </pre>
      );
    }
    const save = async (): Promise<void> =>
      download(entry.text, await playgroundEngine.call("writtenFile", { name: entry.text }));
    return (
      <button type="button" class="button small" onClick={save}>
        <Download aria-hidden="true" /> Save {entry.text}
      </button>
    );
  }, [entry]);
}
