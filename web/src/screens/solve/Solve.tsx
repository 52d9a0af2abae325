import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { RulesView } from "../../../generated/calls.ts";
import { ScreenHeading } from "../../components/Controls.tsx";
import { href, type Route } from "../../links.ts";
import { Answers } from "./Answers.tsx";
import { Closest, closestEngine } from "./Closest.tsx";
import { Coverage } from "./Coverage.tsx";
import { Holes, holesEngine } from "./Holes.tsx";
import { solveEngine } from "./Searching.tsx";
import { targetsEngine } from "./solving.ts";
import "./solve.css";

const PARTS = [
  { part: "", title: "Answers", view: Answers },
  { part: "holes", title: "Holes", view: Holes },
  { part: "closest", title: "Closest", view: Closest },
  { part: "coverage", title: "Coverage", view: Coverage },
] as const;

export function Solve({ route, rules }: { route: Route; rules: RulesView }): JSX.Element {
  const current = PARTS.find(({ part }) => part === route.part) ?? PARTS[0];
  useEffect(() => {
    // A worker starts before it is needed. Its tables are freed once it has ended its search.
    targetsEngine.call("rules", {}).catch(() => {});
    return () => {
      for (const worker of [targetsEngine, closestEngine, holesEngine, solveEngine]) worker.close();
    };
  }, []);
  return (
    <>
      <ScreenHeading
        title="Solve"
        lead={
          current.part === "holes" ? (
            "The rules play no part in a puzzle with holes."
          ) : (
            <>
              {rules.title}: use {rules.spending}. <a href={href("rules")}>See the rules</a>
            </>
          )
        }
      />
      <nav class="segments solve-parts" aria-label="Ways to solve">
        {PARTS.map(({ part, title }) => (
          <a
            key={part}
            href={href(part ? `solve/${part}` : "solve")}
            aria-current={part === current.part ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <current.view key={JSON.stringify(rules)} route={route} rules={rules} />
    </>
  );
}
