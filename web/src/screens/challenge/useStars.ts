import type { StarsView } from "../../../generated/calls.ts";
import { type Pending, useAwaited } from "../../hooks.ts";
import { engine, files } from "../../state.ts";

/** The date where the player is, such as `2027-01-31`. */
export function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

export function useStars(): Pending<StarsView> {
  return useAwaited(() => engine.call("showStars", { today: today() }), [files.revision.value]);
}
