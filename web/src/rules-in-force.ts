/** The rules that every screen follows, kept in step with the address. */

import { batch, signal } from "@preact/signals";
import type { Problem, RuleSource, RulesView } from "../generated/calls.ts";
import { problemOf } from "./engine/failure.ts";
import { amend, route, rulesFromQuery, rulesToQuery } from "./links.ts";
import { region } from "./region.ts";
import { CLASSIC, engine, files, player, ruleSource, setupWith } from "./state.ts";
import { remembered, rename } from "./storage/remembered.ts";

/** Absent until the engine has started. */
export const rulesInForce = signal<RulesView | undefined>(undefined);

/** Why the address could not be followed. */
export const linkProblem = signal<Problem | undefined>(undefined);

let lastChange: Promise<unknown> = Promise.resolve();

/**
 * Puts in force the rules that `choose` gives. Each change is made to the result of the one before,
 * however quickly they come. It fails, and changes nothing, if the rules cannot be read.
 */
export function adoptRules(choose: RuleSource | (() => Promise<RuleSource>)): Promise<void> {
  const adopted = lastChange.then(async () => {
    const source = typeof choose === "function" ? await choose() : choose;
    const view = await engine.call("rules", {}, { setup: setupWith(source), readsNoFile: true });
    batch(() => {
      ruleSource.value = source;
      rulesInForce.value = view;
    });
    await putRulesInAddress();
  });
  lastChange = adopted.catch(() => {});
  return adopted;
}

/** The rules in force, once every change that has been asked for is made. */
export async function settledRules(): Promise<RuleSource> {
  await lastChange;
  return ruleSource.value;
}

/** Adds `rules` to the player's own. Under a name that is taken, they get another. */
function kept(rules: RuleSource, name = player.value): Promise<RuleSource> {
  if (rules.text == null) return Promise.resolve(rules);
  return engine.call("keepRules", { rules }, { setup: { ...setupWith(CLASSIC), player: name } });
}

/** Earlier releases had one list of rules for everyone, outside the stored files. */
async function moveEarlierRules(): Promise<void> {
  const earlier = remembered<RuleSource[]>("own-rules", [], "shared").value;
  if (earlier.length === 0) return;
  const { names } = await engine.call("players", {}, { setup: setupWith(CLASSIC) });
  for (const name of ["", player.value, ...names]) {
    for (const rules of earlier) await kept(rules, name);
  }
  if (!files.trouble.value) rename((name) => (name === "own-rules" ? null : undefined));
}

/** So that an address that is copied from the browser's bar leads to the same puzzle. */
async function putRulesInAddress(): Promise<void> {
  amend({ with: undefined, ...(await rulesToQuery(ruleSource.value)) });
}

async function followAddress(isNew: boolean): Promise<void> {
  linkProblem.value = undefined;
  try {
    const linked = isNew ? await rulesFromQuery(route.value.query) : undefined;
    // After a reload, the address holds the rules in force, which need not be kept again.
    const isReload = history.state !== null && linked?.text === ruleSource.value.text;
    if (linked) return await adoptRules(isReload ? linked : () => kept(linked));
  } catch (error) {
    linkProblem.value = problemOf(error);
  }
  if (rulesInForce.value) return putRulesInAddress();
  return adoptRules(ruleSource.value).catch(() => adoptRules(CLASSIC));
}

/** Fails only if the engine cannot start. */
export async function start(): Promise<void> {
  // Going back to a screen does not bring back the rules that were in force then.
  addEventListener("hashchange", () => void followAddress(history.state === null));
  // The keypad and the wording of the rules follow the region.
  region.subscribe(() => rulesInForce.peek() && void adoptRules(async () => ruleSource.peek()));
  // If this fails, the list stays where it was, for the next visit.
  await moveEarlierRules().catch(() => {});
  return followAddress(true);
}
