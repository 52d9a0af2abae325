/** Puts the scripts, the styles and the engine into `page.html`, and emits nothing else. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build, type Plugin } from "vite";
import { toSevenBits } from "../src/boot/seven-bits.ts";

const DECODER = "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm";
/** An engine larger than this is from `--dev`, and is packed in haste. */
const MAX_OPTIMISED_BYTES = 12_000_000;

/** Nothing may be fetched. `blob:` addresses are made by the page itself, in memory. */
function policy(scripts: string[]): string {
  const hashes = scripts.map(
    (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`,
  );
  return [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data: blob:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function bootScript(target: string | string[] | false): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    // The decoder is handed its WebAssembly, so the copy that it would look for is left out.
    plugins: [
      {
        name: "no-second-decoder",
        enforce: "pre",
        transform: (code) =>
          code.replace('new URL("brotli_dec_wasm_bg.wasm",import.meta.url)', '""'),
      },
    ],
    build: {
      target,
      write: false,
      rolldownOptions: { input: "src/boot/boot.ts", output: { format: "iife" } },
    },
  });
  if (!("output" in built)) throw new Error("the boot script was not built");
  return built.output[0].code;
}

export function singleFile(enginePath: string, fileName: string): Plugin {
  return {
    name: "single-file",
    generateBundle: {
      order: "post",
      async handler(_options, bundle) {
        let [main, style] = ["", ""];
        for (const [name, output] of Object.entries(bundle)) {
          if (output.type === "chunk") main += output.code;
          else if (name.endsWith(".css")) style += output.source;
          delete bundle[name];
        }
        const boot = await bootScript(this.environment.config.build.target);
        const engine = readFileSync(enginePath);
        const params = {
          [constants.BROTLI_PARAM_QUALITY]: engine.length > MAX_OPTIMISED_BYTES ? 1 : 11,
          [constants.BROTLI_PARAM_LGWIN]: 24,
        };
        const parts: Record<string, string> = {
          policy: policy([boot, main]),
          style: `<style>${style}</style>`,
          decoder: toSevenBits(gzipSync(readFileSync(DECODER), { level: 9 })),
          engine: toSevenBits(brotliCompressSync(engine, { params })),
          main: toSevenBits(brotliCompressSync(main, { params })),
          boot: `<script>${boot}</script>`,
        };
        const template = readFileSync("page.html", "utf8");
        const source = template.replace(/\[\[(\w+)\]\]/g, (_, name: string) => parts[name] ?? "");
        // A byte order mark outranks a server that names another encoding, which would break the packing.
        this.emitFile({ type: "asset", fileName, source: `\uFEFF${source}` });
      },
    },
  };
}
