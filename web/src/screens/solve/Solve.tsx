import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { RulesView } from "../../../generated/fours.js";
import { ScreenHeading } from "../../components/Controls.tsx";
import { href, type Route } from "../../links.ts";
import { Answers } from "./Answers.tsx";
import { Closest } from "./Closest.tsx";
import { Coverage } from "./Coverage.tsx";
import { solveEngine } from "./Searching.tsx";
import "./solve.css";

const PARTS = [
  { part: "", title: "Answers", view: Answers },
  { part: "closest", title: "Closest", view: Closest },
  { part: "coverage", title: "Coverage", view: Coverage },
] as const;

export function Solve({ route, rules }: { route: Route; rules: RulesView }): JSX.Element {
  const current = PARTS.find(({ part }) => part === route.part) ?? PARTS[0];
  useEffect(() => {
    // The worker is started before it is needed, and its tables are freed afterwards.
    solveEngine.call("rules", {}).catch(() => {});
    return () => solveEngine.close();
  }, []);
  return (
    <>
      <ScreenHeading
        title="Solve"
        lead={
          <>
            {rules.title}: use {rules.spending}. <a href={href("rules")}>See the rules</a>
          </>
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
