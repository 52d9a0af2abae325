/** What every screen shares: the player, the rules in force, the stored files and the engine. */

import { computed, type Signal } from "@preact/signals";
import type { RuleSource, Setup } from "../generated/calls.ts";
import { EngineClient } from "./engine/client.ts";
import { region } from "./region.ts";
import { Files } from "./storage/files.ts";
import { remembered, rename, type Scope } from "./storage/remembered.ts";

export const CLASSIC: RuleSource = { name: "classic", text: undefined };

/** Empty for whoever gives no name. */
export const player = remembered("player", "");
export const ruleSource = remembered<RuleSource>("rules", CLASSIC);
export const showsRpn = remembered("rpn", false);
export const theme = remembered<"auto" | "light" | "dark">("theme", "auto");

/** How the names of a player's remembered values begin. */
export function prefixOf(name: string): string {
  return `of/${encodeURIComponent(name.toLowerCase())}/`;
}

/** Like `remembered`, with a value for each player. */
export function playersOwn<T>(name: string, initial: T, scope: Scope = "browser"): Signal<T> {
  // Earlier releases had one value for everyone. It goes to whoever was playing last.
  rename((old) => (old === name ? prefixOf(player.peek()) + name : undefined));
  return remembered(() => prefixOf(player.value) + name, initial, scope);
}

export const setup = computed<Setup>(() => ({
  rules: ruleSource.value,
  player: player.value,
  rpn: showsRpn.value,
  region: region.value,
}));

/** The setup for a call that must work whatever the rules in force are. */
export function setupWith(rules: RuleSource): Setup {
  return { ...setup.value, rules };
}

export const files: Files = new Files(async (path, one, other) => {
  // The worker whose write is being stored is still waiting for that, so another joins the two.
  const helper = newEngine();
  try {
    const options = { readsNoFile: true, setup: setupWith(CLASSIC) };
    return await helper.call("joinVersions", { path, one, other }, options);
  } catch {
    return undefined;
  } finally {
    helper.close();
  }
});

/** An engine with a worker of its own, for long work that must not hold up typing. */
export function newEngine(): EngineClient {
  return new EngineClient(files, () => setup.value);
}

/** For calls that take a moment. */
export const engine = newEngine();

/** For searches. */
export const searchEngine = newEngine();
