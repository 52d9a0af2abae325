/** Asking first, for what cannot be undone or is too large to leave to an Undo button. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { GuardedButton } from "./Controls.tsx";
import { Dialog } from "./Dialog.tsx";

interface Question {
  title: string;
  /** What will happen. */
  words: string;
  /** The words on the button that does it. */
  action: string;
}

const asked = signal<(Question & { answer: (isSure: boolean) => void }) | undefined>(undefined);

export function confirmed(question: Question): Promise<boolean> {
  asked.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (isSure: boolean): void => {
      asked.value = undefined;
      resolve(isSure);
    };
    asked.value = { ...question, answer };
  });
}

export function Confirmation(): JSX.Element | null {
  if (!asked.value) return null;
  const { title, words, action, answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{words}</p>
      <div class="row wrap">
        <button type="button" class="button primary" onClick={() => answer(false)}>
          Cancel
        </button>
        <GuardedButton class="button danger" onClick={() => answer(true)}>
          {action}
        </GuardedButton>
      </div>
    </Dialog>
  );
}
