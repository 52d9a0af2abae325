/** Requests and replies as JSON. `src/app/page/call.rs` is the other side. */

import { type Bytes, fromBase64, toBase64 } from "../bytes.ts";

export function toJson(request: unknown): string {
  return JSON.stringify(request, (_, value: unknown) =>
    value instanceof Uint8Array ? { $base64: toBase64(value as Bytes) } : value,
  );
}

/** Rust's `None` becomes `undefined`. */
export function fromJson(json: string): unknown {
  return JSON.parse(json, (_, value: { $base64?: string } | null) => {
    // An item that became `undefined` has left a hole, which `map` would pass over.
    if (Array.isArray(value)) return Array.from(value);
    return value?.$base64 === undefined ? (value ?? undefined) : fromBase64(value.$base64);
  });
}
