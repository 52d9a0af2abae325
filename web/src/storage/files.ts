/**
 * The files that the terminal keeps in its data folder, under the same paths and in the same
 * formats. They last in the browser, and in memory for as long as the browser refuses them.
 */

import { signal } from "@preact/signals";
import type { Bytes } from "../bytes.ts";
import type { FileChange } from "../engine/protocol.ts";
import { areEqual, compareAndSwap, readAll, withDatabase } from "./database.ts";

/** All that two versions of a file hold, or `undefined` if they cannot be joined. */
export type Merge = (path: string, one: Bytes, other: Bytes) => Promise<Bytes | undefined>;

/** `undefined` stands for no file. */
export interface Change {
  path: string;
  before: Bytes | undefined;
  after: Bytes | undefined;
}

/** Firefox puts the request for lasting storage to the user, so it waits for a class or a name. */
const LONG_KEPT = /^home\/(classes\/|player-)/;

export class Files {
  /** Counts changes, from this tab or another, so that screens can follow them. */
  readonly revision = signal(0);
  readonly trouble = signal<"refused" | "full" | undefined>(undefined);
  /** Whether the browser has promised not to erase the files when it is short of room, or of visits. */
  readonly isLasting = signal(false);
  private hasAskedToLast = false;
  private contents = new Map<string, Bytes>();
  private readonly unsaved = new Map<string, Change>();
  private readonly otherTabs = new BroadcastChannel("fours");
  private queue: Promise<void> = Promise.resolve();
  private readonly merge: Merge;

  constructor(merge: Merge) {
    this.merge = merge;
    this.otherTabs.onmessage = () => this.revision.value++;
    void this.refresh();
    void navigator.storage?.persisted?.().then(this.noteLasting, () => {});
    addEventListener("beforeunload", (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  /** Reads what the browser holds now. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const stored = await withDatabase(readAll);
      for (const [path, bytes] of stored) {
        // Keeping the same object is how `bringUpToDate` knows that it has not changed.
        const known = this.contents.get(path);
        if (known && areEqual(known, bytes)) stored.set(path, known);
      }
      this.contents = stored;
      for (const [path, { after }] of this.unsaved) this.hold(path, after);
      await this.storeUnsaved();
    });
  }

  /** Makes a worker's `copy` the same as these, and lists what that took. */
  bringUpToDate(copy: Map<string, Bytes>): FileChange[] {
    const paths = [...new Set([...copy.keys(), ...this.contents.keys()])];
    const stale = paths.filter((path) => copy.get(path) !== this.contents.get(path));
    copy.clear();
    for (const [path, bytes] of this.contents) copy.set(path, bytes);
    return stale.map((path) => [path, this.contents.get(path)]);
  }

  /** Stores `after`, which was made from `before`. It never fails: see `trouble`. */
  commit({ path, before, after }: Change): Promise<void> {
    if (LONG_KEPT.test(path)) this.askToLast();
    return this.inTurn(async () => {
      const earlier = this.unsaved.get(path);
      this.unsaved.set(path, { path, before: earlier ? earlier.before : before, after });
      this.hold(path, after);
      this.revision.value++;
      await this.storeUnsaved();
    });
  }

  /** Takes `changes` back. What has been added to a file since then stays in it. */
  async revert(changes: Change[]): Promise<void> {
    for (const { path, before, after } of changes.toReversed()) {
      await this.commit({ path, before: after, after: before });
    }
    await this.refresh();
    this.revision.value++;
  }

  private async storeUnsaved(): Promise<void> {
    const hasChanges = this.unsaved.size > 0;
    for (const change of this.unsaved.values()) {
      await this.store(change);
      this.unsaved.delete(change.path);
    }
    this.trouble.value = undefined;
    if (hasChanges) this.otherTabs.postMessage("changed");
  }

  /** If another tab has changed the file meanwhile, the two versions are joined. */
  private async store({ path, before, after }: Change): Promise<void> {
    const held = await withDatabase((database) => compareAndSwap(database, path, before, after));
    if (areEqual(held, before) || areEqual(held, after) || !after) return;
    const merged = held ? await this.merge(path, held, after) : after;
    if (merged) return this.store({ path, before: held, after: merged });
    // Two scripts or rule files cannot be joined, so this one is listed beside the other.
    const aside = /\/(scripts|rules)\//.test(path)
      ? path.replace(/\.\w+$/, ` ${Date.now()}$&`)
      : `${path}.conflict-${Date.now()}`;
    return this.store({ path: aside, before: undefined, after });
  }

  private askToLast(): void {
    if (this.hasAskedToLast) return;
    this.hasAskedToLast = true;
    void navigator.storage?.persist?.().then(this.noteLasting, () => {});
  }

  private readonly noteLasting = (isLasting: boolean): void => {
    this.isLasting.value = isLasting;
  };

  private hold(path: string, bytes: Bytes | undefined): void {
    if (bytes) this.contents.set(path, bytes);
    else this.contents.delete(path);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.trouble.value = isFull ? "full" : "refused";
    });
    return this.queue;
  }
}
