/**
 * The only script that the file holds as it is. It unpacks the engine and the page's own script.
 * Brotli packs them a quarter smaller than gzip, which is the best that every browser can unpack.
 */

import init, { decompress } from "brotli-dec-wasm/web";
import { type Bytes, bytesOf, streamOf } from "../bytes.ts";
import { fromSevenBits } from "./seven-bits.ts";

declare global {
  /** The engine, compiled once for all workers. */
  var foursEngine: Promise<WebAssembly.Module>;
}

/** What the unpacking worker is sent: each part as the file holds it. */
type Packed = Record<"decoder" | "main" | "engine", string>;
/** What it sends back: the page's script and then the engine, unless it fails. */
type Unpacked = { main: string } | { engine: Bytes } | { error: string };

function packed(id: keyof Packed): string {
  return document.getElementById(id)?.textContent ?? "";
}

function send(message: Unpacked, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

async function unpack(parts: Packed): Promise<void> {
  const gzipped = streamOf(fromSevenBits(parts.decoder));
  await init({
    module_or_path: await bytesOf(gzipped.pipeThrough(new DecompressionStream("gzip"))),
  });
  send({ main: new TextDecoder().decode(decompress(fromSevenBits(parts.main))) });
  const engine = decompress(fromSevenBits(parts.engine)) as Bytes;
  send({ engine }, [engine.buffer]);
}

function runPage(text: string): void {
  const script = Object.assign(document.createElement("script"), { text });
  document.getElementById("app")?.replaceChildren();
  // It runs as it is added. Without it, the document can still be saved as a copy of the file.
  document.body.appendChild(script).remove();
}

/** Runs this same script in a worker, so that the page is drawn while the engine is unpacked. */
async function boot(): Promise<void> {
  const ownText = document.currentScript?.textContent ?? "";
  const worker = new Worker(URL.createObjectURL(new Blob([ownText], { type: "text/javascript" })));
  const engine = new Promise<Bytes>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Unpacked>) => {
      if ("main" in data) runPage(data.main);
      else if ("engine" in data) resolve(data.engine);
      else reject(data.error);
    };
    worker.onerror = ({ message }) => reject(message);
  }).finally(() => worker.terminate());
  const parts = { decoder: packed("decoder"), main: packed("main"), engine: packed("engine") };
  worker.postMessage(parts satisfies Packed);
  globalThis.foursEngine = engine.then((bytes) => WebAssembly.compile(bytes));
  await globalThis.foursEngine;
}

if (typeof document === "undefined") {
  self.onmessage = ({ data }: MessageEvent<Packed>) =>
    unpack(data).catch((error: unknown) => send({ error: String(error) }));
} else {
  boot().catch((error: unknown) => {
    const words = `This browser cannot run the page, or this copy of it is damaged. (${error})`;
    document.getElementById("app")?.replaceChildren(words);
  });
}
