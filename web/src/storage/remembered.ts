/** Small choices and drafts that outlast a reload. Work that matters is in `files.ts`. */

import { computed, type Signal, signal } from "@preact/signals";

/**
 * `tab` ends with the tab. `browser` lasts and is read by each new tab, which then keeps to its own
 * value. `shared` lasts and is the same in every tab, so that a list is safe to add to.
 */
export type Scope = "tab" | "browser" | "shared";

const PREFIX = "fours.1.";
const EMPTY = [null, '""', "[]"];
const STORES = {
  tab: ["sessionStorage"],
  browser: ["sessionStorage", "localStorage"],
  shared: ["localStorage"],
} as const;

type Store = (typeof STORES.browser)[number];

/** A browser may refuse its storage. `Files` tells the user, and values last until the tab closes. */
function using<T>(store: Store, work: (storage: Storage) => T): T | undefined {
  try {
    return work(window[store]);
  } catch {
    return undefined;
  }
}

function recall<T>(key: string, scope: Scope, initial: T): T {
  const isAlike = (value: unknown): value is T =>
    value !== null &&
    typeof value === typeof initial &&
    Array.isArray(value) === Array.isArray(initial);
  const read = (storage: Storage): unknown => JSON.parse(storage.getItem(key) ?? "null");
  return STORES[scope].map((store) => using(store, read)).find(isAlike) ?? initial;
}

/** A signal whose value is stored as JSON. If `name` is a function of other signals, it follows them. */
export function remembered<T>(
  name: string | (() => string),
  initial: T,
  scope: Scope = "browser",
): Signal<T> {
  const key = computed(() => PREFIX + (typeof name === "string" ? name : name()));
  const value = signal(initial);
  let known = initial;
  const write = (store: Store): void =>
    using(store, (storage) => storage.setItem(key.peek(), JSON.stringify(known)));
  const load = (): void => {
    known = recall(key.peek(), scope, initial);
    value.value = known;
    if (scope === "browser") write("sessionStorage");
  };
  key.subscribe(load);
  value.subscribe((now) => {
    if (now === known) return;
    known = now;
    STORES[scope].forEach(write);
  });
  if (scope === "shared")
    addEventListener("storage", (event) => event.key === key.peek() && load());
  return value;
}

/**
 * Gives a new name to everything that `renamed` gives one, and forgets what it gives `null` for. A
 * value is left where it is if its new name has one. The result undoes all this.
 */
export function rename(renamed: (name: string) => string | null | undefined): () => void {
  const undoings: (() => void)[] = [];
  const put = (storage: Storage, key: string, json: string | null): void =>
    json === null ? storage.removeItem(key) : storage.setItem(key, json);
  const change = (storage: Storage, key: string, json: string | null): void => {
    const before = storage.getItem(key);
    put(storage, key, json);
    undoings.unshift(() => put(storage, key, before));
  };
  for (const store of STORES.browser) {
    using(store, (storage) => {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(PREFIX))) {
        const [name, json] = [renamed(key.slice(PREFIX.length)), storage.getItem(key)];
        if (name === undefined || PREFIX + name === key) continue;
        if (name !== null) {
          if (!EMPTY.includes(storage.getItem(PREFIX + name))) continue;
          change(storage, PREFIX + name, json);
        }
        change(storage, key, null);
      }
    });
  }
  return () => {
    for (const undo of undoings) undo();
  };
}
