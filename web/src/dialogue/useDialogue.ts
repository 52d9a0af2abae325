/** A lesson or a game, as the page sees it: one page at a time, and what has been said about it. */

import { useEffect } from "preact/hooks";
import type { DialoguePage, Problem, Remark, Turn } from "../../generated/calls.ts";
import type { CallOptions } from "../engine/client.ts";
import { useTask } from "../hooks.ts";
import { newEngine } from "../state.ts";

/** It holds the lesson or game in progress, and searches while it deals. */
export const dialogueEngine = newEngine();

export interface DialogueState {
  page: DialoguePage | undefined;
  hints: Remark[];
  /** On the last reply. */
  feedback: Remark[];
  /** Whether the last reply was a true step on the way. */
  isStep: boolean;
  /** Present once the page's question is settled. */
  next: DialoguePage | undefined;
  /** The points of each round so far. */
  points: number[];
}

export interface Dialogue extends DialogueState {
  isBusy: boolean;
  problem: Problem | undefined;
  /** An answer, or `hint` or `skip`. */
  reply(text: string): void;
  goOn(): void;
  restart(): void;
}

const UNBEGUN: DialogueState = {
  page: undefined,
  hints: [],
  feedback: [],
  isStep: false,
  next: undefined,
  points: [],
};

function turned(state: DialogueState): DialogueState {
  return state.next ? { ...UNBEGUN, page: state.next, points: state.points } : state;
}

function after(state: DialogueState, turn: Turn): DialogueState {
  const isHint = ({ tone }: Remark): boolean => tone === "hint";
  const later = {
    ...state,
    hints: [...state.hints, ...turn.feedback.filter(isHint)],
    feedback: turn.feedback.filter((remark) => !isHint(remark)),
    isStep: turn.isStep,
    next: turn.next,
    points: turn.points === undefined ? state.points : [...state.points, turn.points],
  };
  return state.page ? later : turned(later);
}

/**
 * Begins whenever `inputs` change. The replies are added to `journal`, and given again at each
 * beginning, so a game with a seed outlasts a reload or a lost worker.
 */
export function useDialogue(
  begin: (options: CallOptions) => Promise<Turn>,
  inputs: unknown[],
  journal?: { replies(): string[]; add(text: string): void },
): Dialogue {
  const task = useTask<DialogueState>();
  const state = task.value ?? UNBEGUN;
  const restart = (): void => {
    task.clear();
    void task.run(async (signal) => {
      let now = after(UNBEGUN, await begin({ signal }));
      for (const text of journal?.replies() ?? []) {
        now = turned(after(now, await dialogueEngine.call("reply", { text }, { isReplay: true })));
      }
      return now;
    });
  };
  useEffect(restart, inputs);
  return {
    ...state,
    isBusy: task.isBusy,
    problem: task.problem,
    restart,
    goOn: () => void task.run(async () => turned(state)),
    reply(text) {
      if (task.isBusy || state.next || text.trim() === "") return;
      void task.run(async () => {
        const turn = await dialogueEngine.call("reply", { text });
        journal?.add(text);
        return after(state, turn);
      });
    },
  };
}
