/** Runs the engine, one call at a time. */

import type { Notice, Problem } from "../../generated/calls.ts";
import init, { Engine } from "../../generated/fours.js";
import type { Bytes } from "../bytes.ts";
import { fromJson, toJson } from "./json.ts";
import type { Call, FromWorker, ToWorker } from "./protocol.ts";

/** A call's first notices go at once. A flood after those goes in batches, to spare the page. */
const PROMPT_NOTICES = 100;
const BATCH_MS = 50;

let engine: Promise<Engine>;
let noticeCount = 0;
let lastFlush = 0;
let notices: Notice[] = [];

function post(message: FromWorker): void {
  self.postMessage(message);
}

function flush(): void {
  lastFlush = performance.now();
  if (notices.length > 0) post({ type: "notices", notices });
  notices = [];
}

/** What `src/web/browser.rs` imports. */
const browser = {
  now: (): number => performance.now(),
  year: (): number => new Date().getFullYear(),
  day(): number {
    const now = new Date();
    return (
      Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 864e5 -
      Date.UTC(now.getFullYear(), 0, 0) / 864e5
    );
  },
  random: (): number => Math.random(),
  write: (path: string, contents: Bytes | undefined): void =>
    post({ type: "write", change: [path, contents] }),
  notify(notice: string): void {
    notices.push(fromJson(notice) as Notice);
    if (noticeCount++ < PROMPT_NOTICES || performance.now() - lastFlush > BATCH_MS) flush();
  },
};
Object.assign(self, { foursBrowser: browser });

function perform(engine: Engine, call: Call): unknown {
  noticeCount = 0;
  for (const [path, contents] of call.files) engine.mirror(path, contents);
  if (call.setup) engine.configure(toJson(call.setup));
  return fromJson(engine.call(call.method, toJson(call.args)));
}

async function answer(call: Call): Promise<FromWorker> {
  try {
    return { type: "returned", value: perform(await engine, call) };
  } catch (error) {
    // Rust throws JSON for a failure. Anything else leaves its memory in doubt.
    return typeof error === "string"
      ? { type: "failed", problem: fromJson(error) as Problem }
      : { type: "crashed", reason: error instanceof Error ? error.message : String(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("module" in data) {
    engine = init({ module_or_path: data.module }).then(() => new Engine());
    return;
  }
  const reply = await answer(data);
  flush();
  post(reply);
};
