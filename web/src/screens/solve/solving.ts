/** The search for a list of targets. It outlives the screen, and so do its findings. */

import type { Finding, RuleSource, RulesView, SolveTargets } from "../../../generated/calls.ts";
import { newEngine, player, ruleSource } from "../../state.ts";
import { Search } from "./Searching.tsx";

export interface Solving {
  request: SolveTargets;
  /** The rules that it began under, which may no longer be in force. */
  rules: RulesView;
  source: RuleSource;
  player: string;
  pages: string[];
  pageSize: number;
  /** One for each target. The array is changed in place. */
  findings: (Finding | undefined)[];
  /** Counts the changes to each page's findings. */
  revisions: number[];
  summary: string;
  isFinished: boolean;
}

export const solving = new Search<Solving>();

/** No hint waits for it. */
export const targetsEngine = newEngine();

export function solve(request: SolveTargets, rules: RulesView): void {
  const source = ruleSource.value;
  solving.start(async (options, showSoFar) => {
    let found: Solving = {
      request,
      rules,
      source,
      player: player.value,
      pages: [],
      pageSize: 1,
      findings: [],
      revisions: [],
      summary: "Nothing has been found so far.",
      isFinished: false,
    };
    const end = await targetsEngine.call("solve", request, {
      ...options,
      onPiece(piece) {
        if (piece.type === "pages") {
          const findings = new Array(piece.targets).fill(undefined);
          found = { ...found, pages: piece.names, pageSize: piece.pageSize, findings };
        } else {
          for (const [place, finding] of piece.findings) {
            const page = Math.floor(place / found.pageSize);
            found.findings[place] = finding;
            found.revisions[page] = (found.revisions[page] ?? 0) + 1;
          }
          found = { ...found, summary: piece.summary };
        }
        showSoFar(found);
      },
    });
    return { ...found, ...end };
  });
}
