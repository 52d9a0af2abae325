/**
 * Addresses, which are all in the fragment: `#/screen/part?name=value`.
 *
 * | after `?` | carries |
 * |---|---|
 * | `rules=basic` | a preset |
 * | `rules=NAME&with=...` | a rule file |
 * | `seed=7&rounds=5&targets=1..20` | a game, the same as `fours play` deals for those options |
 * | `name=FILE&script=...` | a script, which is added to the reader's list and is not run |
 * | `name=FILE&lesson=...` | at `#/learn/own`, a lesson file, with any answers that are written in it |
 * | `corners=5;9;13;7` | a four numbers game |
 *
 * `with`, `script` and `lesson` are UTF-8, compressed as zlib and written in base64url. Each unpacks to at most 4 MB, and zlib's
 * checksum shows when a link has been cut short.
 */

import { signal } from "@preact/signals";
import type { RuleSource } from "../generated/calls.ts";
import { bytesOf, fromBase64, streamOf, toBase64 } from "./bytes.ts";

export interface Route {
  screen: string;
  /** What follows the screen's name, such as a lesson's. */
  part: string;
  query: URLSearchParams;
}

type Query = Record<string, string>;

/** The most that a link may unpack to. */
const MAX_BYTES = 4 << 20;

function parse(fragment: string): Route {
  const [, screen = "", part = "", query] =
    /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  return { screen, part, query: new URLSearchParams(query) };
}

let followed = location.hash;

export const route = signal(parse(followed));

function follow(): void {
  followed = location.hash;
  route.value = parse(followed);
}

addEventListener("hashchange", follow);

/** `path` is `screen` or `screen/part`. */
export function href(path: string, query: Query = {}): string {
  const search = new URLSearchParams(query).toString();
  return `#/${path}${search && `?${search}`}`;
}

export function go(path: string, query: Query = {}): void {
  location.hash = href(path, query);
}

/** Changes this address, with no new step in the history. `undefined` takes a value out. */
export function amend(changes: Record<string, string | undefined>): void {
  // The user has just gone elsewhere, and the change was meant for where they were.
  if (location.hash !== followed) return;
  const { screen, part, query } = route.peek();
  const entries = Object.entries({ ...Object.fromEntries(query), ...changes });
  const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  const address = href(part ? `${screen}/${part}` : screen, Object.fromEntries(kept));
  history.replaceState("visited", "", address);
  follow();
}

/** A whole address, to send to someone. */
export function link(path: string, query: Query = {}): string {
  return new URL(href(path, query), location.href).href;
}

/** Text in a form that a chat leaves alone. It has a checksum, so a link cut short is known. */
export async function pack(text: string): Promise<string> {
  const packed = await bytesOf(streamOf(text).pipeThrough(new CompressionStream("deflate")));
  return toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = streamOf(bytes).pipeThrough(new DecompressionStream("deflate"));
    return new TextDecoder("utf-8", { fatal: true }).decode(
      await bytesOf(stream.pipeThrough(limit)),
    );
  } catch {
    throw new Error("A part of it is missing or has been changed. Ask for the whole link again.");
  }
}

export async function rulesToQuery({ name, text }: RuleSource): Promise<Query> {
  return text == null ? { rules: name } : { rules: name, with: await pack(text) };
}

export async function rulesFromQuery(query: URLSearchParams): Promise<RuleSource | undefined> {
  const [name, packed] = [query.get("rules"), query.get("with")];
  if (name === null) return undefined;
  return { name, text: packed === null ? undefined : await unpack(packed) };
}
