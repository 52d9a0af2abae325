/** The playground's session. It goes on while other screens are in use. */

import { signal } from "@preact/signals";
import type { Notice, PromptState, ScriptError } from "../../../generated/calls.ts";
import type { Bytes } from "../../bytes.ts";
import type { CallOptions } from "../../engine/client.ts";
import { problemOf } from "../../engine/failure.ts";
import { newEngine, player, playersOwn, setup } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";

export interface Entry {
  id: number;
  kind: "typed" | "output" | "file";
  /** With the terminal's colours. For a file, its name. */
  text: string;
}

const MAX_ENTRIES = 2000;
const MAX_HISTORY = 1000;

const bundled = import.meta.glob<string>("../../../../examples/**/*.{fours,toml,csv,txt}", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** By path, as in a clone: `examples/tour.fours`. */
export const EXAMPLES = new Map(
  Object.entries(bundled).map(([path, text]) => [path.replaceAll("../", ""), text]),
);

export const entries = signal<Entry[]>([]);
export const prompt = signal("fours> ");
/** Present while a line or a script runs. */
export const running = signal<AbortController | undefined>(undefined);
export const history = playersOwn<string[]>("history", [], "shared");

export const playgroundEngine = newEngine();

/** Files that lines can name, besides those that they write. */
const opened = new Map<string, Bytes>();

// The next player sees nothing of the last one's session.
player.subscribe(() => {
  running.peek()?.abort();
  playgroundEngine.close();
  entries.value = [];
  prompt.value = "fours> ";
  opened.clear();
  for (const [path, text] of EXAMPLES) {
    const bytes = new TextEncoder().encode(text);
    opened.set(path, bytes);
    // A player's own copy of an example still names the rule file that stood beside it.
    if (!path.endsWith(".fours")) opened.set(path.replace("examples/", ""), bytes);
  }
});

/**
 * Lines that give a new worker the session's names, settings and stack, without doing the work
 * again. Other rules start it afresh.
 */
const journal = remembered("playground-state", { setup: "", lines: [] as string[] }, "tab");

function currentJournal(): string[] {
  const now = JSON.stringify([setup.value.rules, setup.value.player]);
  if (journal.value.setup !== now) journal.value = { setup: now, lines: [] };
  return journal.value.lines;
}

playgroundEngine.restore = async (call) => {
  for (const [name, bytes] of opened)
    await call("lendFile", { name, bytes }, { readsNoFile: true });
  await call("restoreSession", { lines: currentJournal() }, { isReplay: true });
};

export async function addFile(name: string, bytes: Bytes): Promise<void> {
  opened.set(name, bytes);
  await playgroundEngine.call("lendFile", { name, bytes });
}

let nextId = 0;

export function show(...added: Omit<Entry, "id">[]): void {
  const numbered = added.slice(-MAX_ENTRIES).map((entry) => ({ ...entry, id: nextId++ }));
  entries.value = [...entries.value, ...numbered].slice(-MAX_ENTRIES);
}

/** Gives the errors that lie in the editor's script. */
async function perform(
  work: (options: CallOptions) => Promise<PromptState>,
): Promise<ScriptError[]> {
  const controller = new AbortController();
  const errors: ScriptError[] = [];
  const onNotices = (notices: Notice[]): void => {
    const added: Omit<Entry, "id">[] = [];
    for (const notice of notices) {
      if (notice.type === "printed") added.push({ kind: "output", text: notice.text });
      else if (notice.type === "wrote") added.push({ kind: "file", text: notice.path });
      else if (notice.type === "scriptError") errors.push(notice.error);
    }
    if (added.length > 0) show(...added);
  };
  running.value = controller;
  try {
    const state = await work({ signal: controller.signal, onNotices });
    const lines = [...currentJournal(), ...state.lasting].slice(-MAX_ENTRIES);
    journal.value = { ...journal.value, lines };
    prompt.value = state.prompt;
  } catch (error) {
    const { message, help } = problemOf(error);
    show({ kind: "output", text: [message, help].filter(Boolean).join(" ") });
    prompt.value = "fours> ";
  }
  running.value = undefined;
  return errors;
}

/** Several lines, as from a paste, run in turn. */
export async function enter(text: string): Promise<void> {
  if (text.trim() !== "")
    history.value = [...history.value.filter((old) => old !== text), text].slice(-MAX_HISTORY);
  for (const line of text.split("\n")) {
    show({ kind: "typed", text: prompt.value + line });
    let goesOn = false;
    await perform(async (options) => {
      const state = await playgroundEngine.call("enterLine", { text: line }, options);
      goesOn = !state.aborted;
      return state;
    });
    if (!goesOn) break;
  }
}

export function proofread(name: string, text: string): Promise<ScriptError[]> {
  return playgroundEngine.call("proofread", { name, text, position: 0 }, { readsNoFile: true });
}

export function runScript(name: string, text: string): Promise<ScriptError[]> {
  show({ kind: "typed", text: `${prompt.value}:run ${name}` });
  opened.set(name, new TextEncoder().encode(text));
  journal.value = { ...journal.value, lines: [] };
  return perform((options) => playgroundEngine.call("runScript", { name, text }, options));
}
