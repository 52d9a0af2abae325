import type { JSX } from "preact";
import type { ChosenName, UnmatchedName } from "../../../generated/calls.ts";
import { Note } from "../../components/Note.tsx";
import { counted } from "../../components/Text.tsx";

interface Props {
  unmatched: UnmatchedName[];
  /** Every pupil's name, by the number of their sheet. */
  pupils: Map<number, string>;
  choices: ChosenName[];
  onChange: (choices: ChosenName[]) => void;
}

/** The work that the teacher has neither given to a pupil nor left out. */
export function unsettled(unmatched: UnmatchedName[], choices: ChosenName[]): UnmatchedName[] {
  return unmatched.filter(
    ({ written, place }) => !choices.some((it) => it.written === written && it.place === place),
  );
}

/** Asks whose each unmatched piece of work is. No pupil is chosen until the teacher chooses. */
export function Names({ unmatched, pupils, choices, onChange }: Props): JSX.Element {
  return (
    <>
      {unsettled(unmatched, choices).map(({ written, place, answers, candidates, isShared }) => {
        const choose = (sheet: number | undefined): void =>
          onChange([...choices, { written, place, sheet }]);
        return (
          <Note key={`${place} ${written}`} tone="warning" title={`Who is “${written}”?`}>
            <p>
              {isShared
                ? "That fits more than one pupil"
                : "Nobody with this homework has that name"}
              . Before you save, say who wrote its {counted(answers, "answer")}.{" "}
              <span class="muted small">{place.replace(/:(\d+)$/, ", row $1")}</span>
            </p>
            <div class="row wrap choices">
              {candidates
                .filter((it) => pupils.has(it))
                .map((pupil) => (
                  <button key={pupil} type="button" class="button" onClick={() => choose(pupil)}>
                    {pupils.get(pupil)}
                  </button>
                ))}
              <form
                class="row"
                onSubmit={(event) => {
                  event.preventDefault();
                  choose(Number(new FormData(event.currentTarget).get("pupil")));
                }}
              >
                <select required name="pupil" aria-label={`The pupil who wrote as ${written}`}>
                  <option value="">
                    {candidates.length > 0 ? "Someone else…" : "Choose a pupil…"}
                  </option>
                  {[...pupils].map(([pupil, name]) => (
                    <option key={name} value={pupil}>
                      {name}
                    </option>
                  ))}
                </select>
                <button type="submit" class="button">
                  Choose
                </button>
              </form>
              <button type="button" class="button quiet" onClick={() => choose(undefined)}>
                Leave it out
              </button>
            </div>
          </Note>
        );
      })}
      {choices.map((choice) => (
        <p key={`${choice.place} ${choice.written}`} class="row wrap muted">
          “{choice.written}” is {choice.sheet === undefined ? "left out" : pupils.get(choice.sheet)}
          .
          <button
            type="button"
            class="button quiet small"
            aria-label={`Undo the choice for ${choice.written}`}
            onClick={() => onChange(choices.filter((it) => it !== choice))}
          >
            Undo
          </button>
        </p>
      ))}
    </>
  );
}
