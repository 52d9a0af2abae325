//! The TypeScript type of a message, which the page shows with `Prose`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const MESSAGE: &str = "
export interface Typesetting { mathml: string; text: string }
export type Message = string | (string | Typesetting)[];
";
