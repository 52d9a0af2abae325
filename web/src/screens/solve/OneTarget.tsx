import { List, ListOrdered } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type {
  AllAnswers,
  FeaturedAnswer,
  Finding,
  ShownAnswer,
  SolvedRow,
} from "../../../generated/calls.ts";
import { Equation } from "../../components/Text.tsx";
import { WorkingDialog } from "../../components/Working.tsx";
import { useAwaited } from "../../hooks.ts";
import { searchEngine, setupWith, showsRpn } from "../../state.ts";
import { SearchStatus, useSearch } from "./Searching.tsx";
import type { Solving } from "./solving.ts";

interface Props {
  row: SolvedRow;
  finding: Finding | undefined;
  solved: Solving;
}

/** The plainest answer, the best by the rules if that is another, and then all of them. */
export function OneTarget({ row, finding, solved }: Props): JSX.Element {
  const { target, answer: known } = row;
  const [explained, setExplained] = useState<string | undefined>(undefined);
  const all = useSearch<AllAnswers>();
  const setup = setupWith(solved.source);
  // A search that was stopped is not taken up again unasked.
  const request = { target, finding, compares: solved.isFinished };
  const asked = useAwaited(
    (signal) => searchEngine.call("showOneTarget", request, { signal, setup }),
    [JSON.stringify(request)],
  ).value;
  const featured: FeaturedAnswer[] =
    asked ?? (known ? [{ role: "only", value: target, answer: known }] : []);
  const titles = { only: row.remark, plainest: "Plainest", best: solved.rules.best, near: "Near" };
  return (
    <>
      {!known && (
        <p>
          <strong>{row.remark}.</strong> {featured.length > 0 && "These come nearest:"}
        </p>
      )}
      <div class="featured-row">
        {featured.map(({ role, value, answer }) => (
          <figure key={answer.formula.infix} class="featured">
            <figcaption class="row spread">
              <span class="muted">{titles[role]}</span>
              <button
                type="button"
                class="button quiet small"
                onClick={() => setExplained(answer.formula.infix)}
              >
                <ListOrdered aria-hidden="true" /> Working
              </button>
            </figcaption>
            <Equation left={value} formula={answer.formula} />
            <OrderMark answer={answer} />
            {showsRpn.value && <code>{answer.formula.rpn}</code>}
          </figure>
        ))}
      </div>
      {known && !all.value && !all.isBusy && (
        <div class="row">
          <button
            type="button"
            class="button"
            onClick={() =>
              all.start((options) =>
                searchEngine.call("listAllAnswers", { target }, { ...options, setup }),
              )
            }
          >
            <List aria-hidden="true" /> Count and list all the answers
          </button>
        </div>
      )}
      <SearchStatus search={all} />
      <div role="status">{all.value && <h3>{all.value.summary}</h3>}</div>
      {all.value && (
        <ul class="solved">
          {all.value.answers.map((answer) => (
            <li key={answer.formula.infix}>
              <button type="button" onClick={() => setExplained(answer.formula.infix)}>
                <Equation formula={answer.formula} />
                <OrderMark answer={answer} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {explained && <WorkingDialog text={explained} onClose={() => setExplained(undefined)} />}
    </>
  );
}

export function OrderMark({ answer }: { answer: ShownAnswer }): JSX.Element | null {
  return answer.isOutOfOrder ? <small class="muted">Not in order</small> : null;
}
