/** The messages between the page and a worker. `src/app/registry.rs` lists the calls. */

import type { Calls, Notice, Problem, Setup } from "../../generated/calls.ts";
import type { Bytes } from "../bytes.ts";

/** A field that may be `undefined` may be left out. */
type Loose<T> = Partial<T> & { [K in keyof T as undefined extends T[K] ? never : K]: T[K] };

export type Method = keyof Calls;
export type Arguments<M extends Method> = Loose<Calls[M]["request"]>;
export type Result<M extends Method> = Calls[M]["reply"];
export type Piece<M extends Method> = Calls[M]["piece"];

/** A stored file's path, and its contents or `undefined` if there is none. */
export type FileChange = [path: string, contents: Bytes | undefined];

export interface Call {
  method: Method;
  args: unknown;
  /** Present if it is not what the worker had last. */
  setup: Setup | undefined;
  files: FileChange[];
}

export type ToWorker = { module: WebAssembly.Module } | Call;

export type FromWorker =
  | { type: "notices"; notices: Notice[] }
  | { type: "write"; change: FileChange }
  | { type: "returned"; value: unknown }
  | { type: "failed"; problem: Problem }
  | { type: "crashed"; reason: string };
