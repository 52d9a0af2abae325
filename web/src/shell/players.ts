/** Changes to the players. Each moves their drafts along with their files. */

import { engine, player, prefixOf } from "../state.ts";
import { rename } from "../storage/remembered.ts";

/** Gives one player's remembered values to another, or to nobody. The result undoes that. */
function moveDrafts(from: string, to: string | undefined): () => void {
  const prefix = prefixOf(from);
  return rename((name) => {
    if (!name.startsWith(prefix)) return undefined;
    return to === undefined ? null : prefixOf(to) + name.slice(prefix.length);
  });
}

export async function choosePlayer(typed: string, takesNamelessWork = false): Promise<void> {
  const name = await engine.call("addPlayer", { name: typed });
  if (takesNamelessWork && name !== "") {
    const undo = `The work done without a name now belongs to ${name}.`;
    let returnDrafts = (): void => {};
    const afterUndo = (): void => returnDrafts();
    await engine.call("moveWork", { from: "", to: name }, { undo, afterUndo });
    returnDrafts = moveDrafts("", name);
  }
  player.value = name;
}

export async function renamePlayer(to: string): Promise<void> {
  const name = player.value;
  const renamed = await engine.call("renamePlayer", { name, to });
  moveDrafts(name, renamed);
  player.value = renamed;
}

export async function removePlayer(): Promise<void> {
  const name = player.value;
  player.value = "";
  const returnDrafts = moveDrafts(name, undefined);
  const afterUndo = (): void => {
    returnDrafts();
    player.value = name;
  };
  await engine.call("removePlayer", { name }, { undo: `${name} was removed.`, afterUndo });
}
