/** What the prompt and the script editor share: colours and completion, both from the engine. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  ViewPlugin,
} from "@codemirror/view";
import type { EditedText } from "../../../generated/calls.ts";
import { engine } from "../../state.ts";
import { fileName } from "./scripts.ts";
import { playgroundEngine, running } from "./session.ts";

const setMarks = StateEffect.define<DecorationSet>();

/** They move with the text until the engine has coloured it again. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function colours(): Extension {
  const paint = async (view: EditorView): Promise<void> => {
    const { doc } = view.state;
    const [from, to] = [doc.lineAt(view.viewport.from).from, doc.lineAt(view.viewport.to).to];
    const tokens = await engine.call(
      "highlight",
      { text: doc.sliceString(from, to) },
      {
        readsNoFile: true,
      },
    );
    if (view.state.doc !== doc) return;
    const ranges = tokens
      .filter(({ start, end }) => start < end)
      .map(({ start, end, kind }) =>
        Decoration.mark({ class: `token-${kind}` }).range(from + start, from + end),
      );
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  };
  // Text without colours can still be edited, so a failure is not worth a message.
  const repaint = (view: EditorView): void => void paint(view).catch(() => {});
  const plugin = ViewPlugin.define((view) => {
    queueMicrotask(() => repaint(view));
    return { update: (change) => (change.docChanged || change.viewportChanged) && repaint(view) };
  });
  return [marks, plugin];
}

/** The session knows the names and the files, but cannot be asked while it runs. */
function idleEngine(): typeof engine {
  return running.value ? engine : playgroundEngine;
}

const QUICK = { readsNoFile: true };

function scriptAt(state: EditorState, position: number): EditedText {
  return { name: fileName(), text: state.doc.toString(), position };
}

function completion(isScript: boolean): CompletionSource {
  return async ({ state, pos }) => {
    const edited = { ...scriptAt(state, pos), ...(isScript ? {} : { name: undefined }) };
    const { start, words } = await idleEngine().call("complete", edited, QUICK);
    return { from: state.doc.lineAt(pos).from + start, options: words.map((label) => ({ label })) };
  };
}

/** An answer's value and what it spends, or what a word means. */
const hover = hoverTooltip(async ({ state }, pos) => {
  const text = await idleEngine().call("hover", scriptAt(state, pos), QUICK);
  if (text === undefined) return null;
  const dom = document.createElement("pre");
  dom.className = "script-hover";
  dom.textContent = text;
  return { pos, above: true, create: () => ({ dom }) };
});

async function goToDefinition(view: EditorView, position: number): Promise<void> {
  const { state } = view;
  const found = await idleEngine().call("findDefinition", scriptAt(state, position), QUICK);
  if (!found || view.state.doc !== state.doc) return;
  const anchor = state.doc.line(found[0]).from + found[1];
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
}

/** F12, or a click with Alt, as in other editors. */
const definitions = [
  keymap.of([
    {
      key: "F12",
      run: (view) => {
        void goToDefinition(view, view.state.selection.main.head);
        return true;
      },
    },
  ]),
  EditorView.domEventHandlers({
    click: (event, view) => {
      const position = event.altKey ? view.posAtCoords(event) : null;
      if (position !== null) void goToDefinition(view, position);
    },
  }),
];

export function editing(label: "Prompt" | "Script"): Extension {
  const isScript = label === "Script";
  return [
    colours(),
    isScript ? [hover, definitions] : [],
    history(),
    autocompletion({
      override: [completion(isScript)],
      icons: false,
      activateOnTyping: false,
      interactionDelay: 0,
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => acceptCompletion(view) || (isInWord(view) && startCompletion(view)),
      },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** Whether Tab should complete here. Elsewhere, and after Escape, it moves on. */
function isInWord({ state }: EditorView): boolean {
  const { head } = state.selection.main;
  return /[a-z_$:-]$|^\s*:.* $/i.test(state.sliceDoc(state.doc.lineAt(head).from, head));
}
