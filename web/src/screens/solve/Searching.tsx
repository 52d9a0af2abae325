import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Notice, Problem } from "../../../generated/calls.ts";
import { Meter, StopButton } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { capitalised } from "../../components/Text.tsx";
import type { CallOptions } from "../../engine/client.ts";
import { problemOf } from "../../engine/failure.ts";
import { newEngine } from "../../state.ts";

/** For the searches that end when their part of the screen is left. */
export const solveEngine = newEngine();

type Progress = Extract<Notice, { type: "progress" }>;

interface State<T> {
  isBusy: boolean;
  startedAt: number;
  value?: T;
  soFar?: T;
  problem?: Problem;
  progress?: Progress;
}

/** Long work in a worker. One that no component owns goes on when the screen is left. */
export class Search<T> {
  private readonly state = signal<State<T>>({ isBusy: false, startedAt: 0 });
  private controller: AbortController | undefined;

  get isBusy(): boolean {
    return this.state.value.isBusy;
  }

  get value(): T | undefined {
    return this.state.value.value;
  }

  /** What the work has sent on its way. It is all that a Stop leaves, since that ends the worker. */
  get soFar(): T | undefined {
    return this.state.value.soFar;
  }

  get problem(): Problem | undefined {
    return this.state.value.problem;
  }

  get progress(): Progress | undefined {
    return this.state.value.progress;
  }

  get startedAt(): number {
    return this.state.value.startedAt;
  }

  readonly stop = (): void => this.controller?.abort();

  /** Stops and forgets any earlier work. */
  start(
    work: (
      options: Pick<CallOptions, "signal" | "onNotices">,
      showSoFar: (found: T) => void,
    ) => Promise<T>,
  ): void {
    this.stop();
    const controller = new AbortController();
    this.controller = controller;
    this.state.value = { isBusy: true, startedAt: performance.now() };
    const update = (change: Partial<State<T>>): void => {
      if (this.controller === controller) this.state.value = { ...this.state.peek(), ...change };
    };
    const onNotices = (notices: Notice[]): void => {
      const progress = notices.findLast((notice) => notice.type === "progress");
      if (progress) update({ progress });
    };
    work({ signal: controller.signal, onNotices }, (soFar) => update({ soFar })).then(
      (value) => update({ value, isBusy: false }),
      (error: unknown) => update({ problem: problemOf(error), isBusy: false }),
    );
  }
}

/** A search that is stopped when the component goes. */
export function useSearch<T>(): Search<T> {
  const search = useMemo(() => new Search<T>(), []);
  useEffect(() => search.stop, []);
  return search;
}

/** A search's progress and its Stop button, or why it failed. */
export function SearchStatus<T>({ search }: { search: Search<T> }): JSX.Element {
  return (
    <>
      {search.isBusy && <Running search={search} />}
      <div role="alert">
        <ProblemNote problem={search.problem} />
      </div>
    </>
  );
}

function Running<T>({ search }: { search: Search<T> }): JSX.Element {
  const [now, setNow] = useState(performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const [progress, seconds] = [search.progress, Math.floor((now - search.startedAt) / 1000)];
  return (
    <div class="row searching">
      <div class="stack tight grow">
        <p class="muted small">
          {capitalised(progress?.stage ?? "searching")}… {seconds > 0 && `${seconds} s`}
        </p>
        <Meter label="Search" value={progress?.done} max={progress?.total} />
      </div>
      <StopButton onClick={search.stop} />
    </div>
  );
}
