/** A handout, with an engine that follows its rules and leaves the rules in force alone. */

import type { HandoutView, RulesView } from "../../../generated/calls.ts";
import type { Caller } from "../../engine/client.ts";
import { engine, setupWith } from "../../state.ts";

export interface OpenHandout extends HandoutView {
  packed: string;
  rulesView: RulesView;
  call: Caller;
}

export async function openHandout(packed: string): Promise<OpenHandout> {
  const view = await engine.call("openHandout", { packed }, { readsNoFile: true });
  const setup = { ...setupWith(view.rules), player: "", rpn: false };
  const call: Caller = (method, args, options) =>
    engine.call(method, args, { ...options, setup, readsNoFile: true });
  return { ...view, packed, rulesView: await call("rules", {}), call };
}
