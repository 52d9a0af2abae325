/** Work that has been dropped in and not saved yet. It outlasts a change of screen. */

import { signal } from "@preact/signals";
import type { MarkingJob } from "../../../generated/calls.ts";

export interface Pending {
  job: MarkingJob;
  isLate: boolean;
  /** It stays until other work is dropped in, so that discarding can be undone. */
  isDiscarded: boolean;
}

export const NOTHING: Pending = {
  job: { files: [], names: [], counts: undefined },
  isLate: false,
  isDiscarded: false,
};

/** By class and homework. */
export const pending = signal<Record<string, Pending>>({});

addEventListener("beforeunload", (event) => {
  const isUnsaved = ({ job, isDiscarded }: Pending): boolean =>
    job.files.length > 0 && !isDiscarded;
  if (Object.values(pending.value).some(isUnsaved)) event.preventDefault();
});
