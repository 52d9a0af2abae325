/** The offer to take back the last thing that removed or replaced someone's work. */

import { signal } from "@preact/signals";

export interface UndoOffer {
  /** What was done, as a sentence. */
  words: string;
  undo: () => void | Promise<void>;
}

/** Latest last. Each stays until it is taken or dismissed. */
export const undoOffers = signal<UndoOffer[]>([]);

export function offerUndo(words: string, undo: UndoOffer["undo"]): void {
  undoOffers.value = [...undoOffers.value, { words, undo }];
}

/** Takes the latest offer. The one before it is then in sight. */
export async function undoLatest(): Promise<void> {
  const latest = undoOffers.value.at(-1);
  undoOffers.value = undoOffers.value.slice(0, -1);
  await latest?.undo();
}

export function dismissUndo(): void {
  undoOffers.value = [];
}
