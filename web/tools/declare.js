// Adds the types of the engine's calls to the declarations that wasm-bindgen has written.

import { appendFileSync, readFileSync } from "node:fs";
import { declarations, initSync } from "../generated/fours.js";

const path = "generated/fours.d.ts";
initSync({ module: readFileSync("generated/fours_bg.wasm") });
const declared = readFileSync(path, "utf8");
const isNew = (declaration) =>
  !new RegExp(`export (type|interface) ${declaration.split(/[ <]/)[2]}\\b`).test(declared);
appendFileSync(path, `\n${declarations().trim().split("\n\n").filter(isNew).join("\n\n")}\n`);
