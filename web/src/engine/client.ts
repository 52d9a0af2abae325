/** Calls to the engine in a worker, which is replaced whenever it is lost. */

import type { Notice, Setup } from "../../generated/calls.ts";
import type { Bytes } from "../bytes.ts";
import type { Change, Files } from "../storage/files.ts";
import { offerUndo } from "../storage/undo.ts";
import { Failure, plainProblem } from "./failure.ts";
import type {
  Arguments,
  FileChange,
  FromWorker,
  Method,
  Piece,
  Result,
  ToWorker,
} from "./protocol.ts";
import EngineWorker from "./worker.ts?worker&inline";

export interface CallOptions<P = never> {
  /**
   * Stops the call, which fails with the kind `stopped`. A busy worker gets no messages, and a page
   * opened from a disk has no shared memory, so this ends the worker.
   */
  signal?: AbortSignal;
  /** Gets progress and output while the call runs. */
  onNotices?: (notices: Notice[]) => void;
  /** Gets each piece that a streaming call sends. */
  onPiece?: (piece: P) => void;
  /** In place of the rules and player in force. */
  setup?: Setup;
  /** Skips the look at what other tabs have stored, for a call that reads no file. */
  readsNoFile?: boolean;
  /** What the call does, as a sentence. It is shown with a button that puts every file back. */
  undo?: string;
  /** Runs after that, to put back what is no file. */
  afterUndo?: () => void | Promise<void>;
  /** Drops what the call writes, for one that is only repeated to rebuild the worker's state. */
  isReplay?: boolean;
}

export type Caller = <M extends Method>(
  method: M,
  args: Arguments<M>,
  options?: CallOptions<Piece<M>>,
) => Promise<Result<M>>;

function stopped(): Failure {
  return new Failure(plainProblem("stopped", "Stopped."));
}

/** A worker, and what it has been told. */
interface Running {
  worker: Worker;
  files: Map<string, Bytes>;
  setup: string;
}

export class EngineClient {
  /** Rebuilds, in a new worker, the state that a lost one had. */
  restore: ((call: Caller) => Promise<void>) | undefined;
  private running: Running | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly files: Files;
  private readonly setup: () => Setup;

  constructor(files: Files, setup: () => Setup) {
    this.files = files;
    this.setup = setup;
  }

  /** Calls run in turn. What one writes is stored before it returns. */
  readonly call: Caller = (method, args, options = {}) => {
    const setup = { ...this.setup(), ...options.setup };
    const result = this.queue.then(async () => {
      if (!this.running) await this.start();
      return this.send(method, args, { ...options, setup });
    });
    this.queue = result.catch(() => {});
    return result;
  };

  /** Ends the worker once it is idle, and frees its memory. The next call starts another. */
  close(): void {
    this.queue = this.queue.then(() => this.end());
  }

  private end(): void {
    this.running?.worker.terminate();
    this.running = undefined;
  }

  private async start(): Promise<void> {
    const worker = new EngineWorker();
    worker.postMessage({ module: await foursEngine } satisfies ToWorker);
    this.running = { worker, files: new Map(), setup: "" };
    await this.restore?.(this.send);
  }

  private readonly send: Caller = async (method, args, options = {}) => {
    if (!options.readsNoFile) await this.files.refresh();
    const running = this.running;
    if (!running || options.signal?.aborted) throw stopped();
    const setup = { ...this.setup(), ...options.setup };
    const isNewSetup = JSON.stringify(setup) !== running.setup;
    // Until a call succeeds, the worker may have refused the setup.
    running.setup = "";
    running.worker.postMessage({
      method,
      args,
      setup: isNewSetup ? setup : undefined,
      files: this.files.bringUpToDate(running.files),
    } satisfies ToWorker);
    const value = await this.outcome(running, options);
    running.setup = JSON.stringify(setup);
    return value as Result<typeof method>;
  };

  private async outcome<P>(
    { worker, files }: Running,
    { signal, onNotices, onPiece, isReplay, undo, afterUndo }: CallOptions<P>,
  ): Promise<unknown> {
    let saved = Promise.resolve();
    let stop = (): void => {};
    const changes: Change[] = [];
    const write = ([path, contents]: FileChange): void => {
      const before = files.get(path);
      if (contents) files.set(path, contents);
      else files.delete(path);
      if (isReplay) return;
      const change = { path, before, after: contents };
      if (undo) changes.push(change);
      saved = this.files.commit(change);
    };
    const notify = (notices: Notice[]): void => {
      for (const notice of notices) if (notice.type === "piece") onPiece?.(notice.piece as P);
      onNotices?.(notices);
    };
    try {
      return await new Promise((resolve, reject) => {
        const lose = (failure: Failure): void => {
          this.end();
          reject(failure);
        };
        const crash = (reason: string): void => {
          const help = `Nothing that you had made is lost. The browser said: ${reason}`;
          lose(new Failure(plainProblem("other", "The page could not finish that.", help)));
        };
        stop = () => lose(stopped());
        signal?.addEventListener("abort", stop);
        worker.onerror = (event) => crash(event.message);
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if (data.type === "notices") notify(data.notices);
          else if (data.type === "write") write(data.change);
          else if (data.type === "returned") resolve(data.value);
          else if (data.type === "failed") reject(new Failure(data.problem));
          else crash(data.reason);
        };
      });
    } finally {
      signal?.removeEventListener("abort", stop);
      // A worker that fails between calls is replaced at the next one.
      worker.onerror = () => this.running?.worker === worker && this.end();
      await saved;
      if (undo && changes.length > 0)
        offerUndo(undo, () => this.files.revert(changes).then(afterUndo));
    }
  }
}
