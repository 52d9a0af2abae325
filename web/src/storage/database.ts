/** The browser's IndexedDB, as a table of paths and contents. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "../bytes.ts";

interface Schema extends DBSchema {
  files: { key: string; value: Bytes };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

function connect(): Promise<Database> {
  connection ??= (async () =>
    openDB<Schema>("fours", 1, { upgrade: (database) => database.createObjectStore("files") }))();
  return connection;
}

/** A browser may close the connection at any time, as iOS does in a background tab. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
  try {
    return await work(await connect());
  } catch {
    void connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    return work(await connect());
  }
}

export async function readAll(database: Database): Promise<Map<string, Bytes>> {
  const { store } = database.transaction("files");
  const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return new Map(contents.map((bytes, at) => [String(paths[at]), bytes]));
}

export function areEqual(one: Bytes | undefined, other: Bytes | undefined): boolean {
  if (one === other || !one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** Stores `after` only if the file still holds `before`. Gives what it held. */
export async function compareAndSwap(
  database: Database,
  path: string,
  before: Bytes | undefined,
  after: Bytes | undefined,
): Promise<Bytes | undefined> {
  const { store, done } = database.transaction("files", "readwrite");
  const swap = async (): Promise<Bytes | undefined> => {
    const held = await store.get(path);
    if (areEqual(held, before)) await (after ? store.put(after, path) : store.delete(path));
    return held;
  };
  const [held] = await Promise.all([swap(), done]);
  return held;
}
