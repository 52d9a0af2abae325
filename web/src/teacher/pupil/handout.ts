/** A handout, with an engine that follows its rules and leaves the rules in force alone. */

import type { HandoutView, RulesView } from "../../../generated/fours.js";
import type { Caller } from "../../engine/client.ts";
import { unpack } from "../../links.ts";
import { engine } from "../../state.ts";

export interface OpenHandout extends HandoutView {
  text: string;
  rulesView: RulesView;
  call: Caller;
}

export async function openHandout(packed: string): Promise<OpenHandout> {
  const text = await unpack(packed);
  const view = await engine.call("openHandout", [text], { readsNoFile: true });
  const setup = { rules: view.rules, player: "", rpn: false };
  const call: Caller = (method, args, options) =>
    engine.call(method, args, { ...options, setup, readsNoFile: true });
  return { ...view, text, rulesView: await call("rules", {}), call };
}
