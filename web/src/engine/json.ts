/** Requests and replies as JSON. `src/app/page/call.rs` is the other side. */

const CHUNK = 0x8000;

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  }
  return btoa(binary);
}

export function toJson(request: unknown): string {
  return JSON.stringify(request, (_, value: unknown) =>
    value instanceof Uint8Array ? { $base64: toBase64(value) } : value,
  );
}

/** Rust's `None` becomes `undefined`. */
export function fromJson(json: string): unknown {
  return JSON.parse(json, (_, value: { $base64?: string } | null) => {
    if (value?.$base64 === undefined) return value ?? undefined;
    return Uint8Array.from(atob(value.$base64), (byte) => byte.charCodeAt(0));
  });
}
