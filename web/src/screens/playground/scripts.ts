/** The script in the editor, and the player's list of named scripts. Every edit is stored. */

import { effect } from "@preact/signals";
import { engine, files, player, playersOwn } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { EXAMPLES } from "./session.ts";

interface Script {
  /** As it is listed, or an example's path. */
  name: string;
  text: string;
  /** What the list held when this tab last looked; absent if the script is not in the list. */
  stored?: string | undefined;
}

const TOUR = "examples/tour.fours";
const UNNAMED = "Untitled";
/** The pause in typing after which an edit is stored. */
const PAUSE_MS = 400;

/** Every key is remembered at once, so an edit outlasts a tab that closes before it is stored. */
export const script = playersOwn<Script>("script", { name: TOUR, text: EXAMPLES.get(TOUR) ?? "" });

/** A name without its folder and its ending. */
export function shortName(name: string): string {
  return name.replace(/^.*\//, "").replace(/\.fours$/, "");
}

/** The name that the script is run and downloaded under. */
export function fileName(): string {
  const { name } = script.value;
  return name.endsWith(".fours") ? name : `${name}.fours`;
}

function isUnstored({ name, text, stored }: Script): boolean {
  return stored === undefined ? text !== "" && text !== EXAMPLES.get(name) : text !== stored;
}

let queue: Promise<unknown> = Promise.resolve();

/** Stores the edits so far, and then does `work`, unless another player has taken over. */
function afterStoring(work?: () => Promise<Script | undefined> | Script): Promise<void> {
  const owner = player.peek();
  const isOwners = (): boolean => player.peek() === owner;
  const done = queue.then(async () => {
    while (isOwners() && isUnstored(script.peek())) {
      const { name: old, text, stored: before } = script.peek();
      const name = await engine.call("saveScript", { name: shortName(old), before, text });
      if (isOwners()) script.value = { ...script.peek(), name, stored: text };
    }
    const next = isOwners() ? await work?.() : undefined;
    if (next && isOwners()) script.value = next;
  });
  queue = done.catch(() => {});
  return done;
}

effect(() => {
  if (!isUnstored(script.value)) return;
  // An edit that cannot be stored is still remembered, and is tried again with the next.
  const timer = setTimeout(() => afterStoring().catch(() => {}), PAUSE_MS);
  return () => clearTimeout(timer);
});

export function editScript(text: string): void {
  if (text !== script.peek().text) script.value = { ...script.peek(), text };
}

/** `name` is one of the player's scripts, or an example's path. */
export function openScript(name: string): Promise<void> {
  return afterStoring(async () => {
    const stored = EXAMPLES.has(name) ? undefined : await engine.call("readScript", { name });
    return { name, text: stored ?? EXAMPLES.get(name) ?? "", stored };
  });
}

export function newScript(): Promise<void> {
  return afterStoring(() => ({ name: UNNAMED, text: "" }));
}

/** Adds a script from a link or a file to the list, and opens it. */
export function addScript(name: string, text: string): Promise<void> {
  return afterStoring(async () => ({
    name: await engine.call("keepScript", { name: shortName(name), text }),
    text,
    stored: text,
  }));
}

export function renameScript(to: string): Promise<void> {
  return afterStoring(async () => {
    const name = await engine.call("renameScript", { name: script.peek().name, to });
    return { ...script.peek(), name };
  });
}

export function removeScript(): Promise<void> {
  return afterStoring(async () => {
    const { name } = script.peek();
    const undo = `The script “${name}” was removed.`;
    await engine.call("removeScript", { name }, { undo, afterUndo: () => openScript(name) });
    return { name: UNNAMED, text: "" };
  });
}

/** The names of the player's scripts. If another tab has edited the open one, the editor follows. */
export async function listScripts(): Promise<string[]> {
  await keepEarlierScript();
  const open = script.peek();
  if (open.stored === open.text) {
    const text = await engine.call("readScript", { name: open.name });
    const isNewer = text !== undefined && text !== open.text && script.peek() === open;
    if (isNewer) script.value = { ...open, text, stored: text };
  }
  return engine.call("scripts", {});
}

/** Earlier releases kept one more script: the one that an example or a link had replaced. */
const earlier = remembered("script-replaced", { name: "", text: "" }, "shared");

async function keepEarlierScript(): Promise<void> {
  const { name, text } = earlier.peek();
  if (text === "" || files.trouble.peek()) return;
  await engine.call("keepScript", { name: shortName(name), text });
  if (!files.trouble.peek()) earlier.value = { name: "", text: "" };
}
