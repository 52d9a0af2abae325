// Adds the types of the engine's calls to the declarations that wasm-bindgen has written.

import { appendFileSync, readFileSync } from "node:fs";
import { declarations, initSync } from "../generated/fours.js";

initSync({ module: readFileSync("generated/fours_bg.wasm") });
appendFileSync("generated/fours.d.ts", `\n${declarations()}`);
