import type { Problem } from "../../generated/calls.ts";
import { plain } from "../components/Text.tsx";

/** What a call to the engine is rejected with. */
export class Failure extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(plain(problem.message));
    this.problem = problem;
  }
}

/** A problem that points at no text. */
export function plainProblem(kind: Problem["kind"], message: string, help?: string): Problem {
  return { kind, message, help, labels: [], source: undefined };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Failure) return error.problem;
  return plainProblem("other", error instanceof Error ? error.message : String(error));
}
