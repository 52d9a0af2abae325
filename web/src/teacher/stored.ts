/** Reading what is stored about a class, and following it as it changes. */

import { useRef } from "preact/hooks";
import type { Caller } from "../engine/client.ts";
import { type Pending, useAwaited } from "../hooks.ts";
import { engine, files } from "../state.ts";

/** Longer than the gap between two taps on a grid, each of which stores something. */
const SETTLING_MS = 200;

/** `read` runs again whenever this tab or another has stored anything, once for a run of changes. */
export function useStored<T>(read: (call: Caller) => Promise<T>, inputs: unknown[]): Pending<T> {
  const revision = files.revision.value;
  const seen = useRef(revision);
  return useAwaited(
    async (signal) => {
      if (seen.current !== revision) await new Promise((done) => setTimeout(done, SETTLING_MS));
      signal.throwIfAborted();
      seen.current = revision;
      return read(engine.call);
    },
    [...inputs, revision],
  );
}
