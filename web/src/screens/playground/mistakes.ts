/** The script's mistakes, underlined in place: the engine's as one types, and those of a run. */

import { type Diagnostic, linter, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { ScriptError } from "../../../generated/calls.ts";
import { plain } from "../../components/Text.tsx";
import { fileName } from "./scripts.ts";
import { proofread } from "./session.ts";

/** Long enough that a half-typed line is not a mistake. */
const PAUSE_MS = 500;

/** Those that are underlined. */
export const mistakes = signal<ScriptError[]>([]);

/** A run finds more than reading does, so its errors stand until the text changes. */
const ofRuns = new WeakMap<Text, ScriptError[]>();

function placed(doc: Text, { line, problem }: ScriptError): Diagnostic {
  const { from, to, length } = doc.line(Math.min(line, doc.lines));
  const label = problem.labels[0];
  return {
    from: label ? from + Math.min(label.start, length) : from,
    to: label ? from + Math.min(label.end, length) : to,
    severity: "error",
    message: [problem.message, problem.help ?? ""].map(plain).join(" ").trim(),
  };
}

async function check(view: EditorView): Promise<Diagnostic[]> {
  const { doc } = view.state;
  // A script that was not checked can still be run, so a failure is not worth a message.
  const read = await proofread(fileName(), doc.toString()).catch(() => []);
  const errors = ofRuns.get(doc) ?? read;
  if (view.state.doc === doc) mistakes.value = errors;
  return errors.map((error) => placed(doc, error));
}

export function underlining(): Extension {
  return [linter(check, { delay: PAUSE_MS }), lintGutter()];
}

/** `doc` is the text that was run. */
export function showErrorsOfRun(view: EditorView, doc: Text, errors: ScriptError[]): void {
  if (view.state.doc !== doc) return;
  ofRuns.set(doc, errors);
  mistakes.value = errors;
  const diagnostics = errors.map((error) => placed(doc, error));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
