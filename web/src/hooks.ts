/** Work that a component waits for. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../generated/calls.ts";
import { problemOf } from "./engine/failure.ts";

export interface Pending<T> {
  /** The last value that arrived. It stays while the next is awaited, so nothing flickers. */
  value?: T | undefined;
  problem?: Problem | undefined;
  isBusy: boolean;
}

/** Runs `work` whenever `inputs` change. The signal stops work whose result is no longer wanted. */
export function useAwaited<T>(
  work: (signal: AbortSignal) => Promise<T> | undefined,
  inputs: unknown[],
): Pending<T> {
  const task = useTask<T | undefined>();
  useLayoutEffect(() => {
    void task.run(async (signal) => work(signal));
  }, inputs);
  return task;
}

export interface Task<T> extends Pending<T> {
  /** Stops and forgets any earlier run. */
  run(work: (signal: AbortSignal) => Promise<T>): Promise<void>;
  stop(): void;
  clear(): void;
}

/** Work that the user starts, and may stop. It is stopped when the component goes. */
export function useTask<T>(): Task<T> {
  const [state, setState] = useState<Pending<T>>({ isBusy: false });
  const current = useRef<AbortController | undefined>(undefined);
  const stop = (): void => current.current?.abort();
  useEffect(() => stop, []);
  return {
    ...state,
    stop,
    clear() {
      stop();
      current.current = undefined;
      setState({ isBusy: false });
    },
    async run(work) {
      stop();
      const controller = new AbortController();
      current.current = controller;
      setState(({ value }) => ({ value, isBusy: true }));
      const outcome = await work(controller.signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (current.current === controller) setState({ ...outcome, isBusy: false });
    },
  };
}

/** Scrolls as little as will bring the element into view, each time that `news` changes to a value. */
export function useInView<T extends HTMLElement>(news: unknown): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    if (news) element.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return element;
}
