import { Pencil, Shuffle } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClassView, HomeworkDraft, Replacement } from "../../../generated/calls.ts";
import { submitting } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { searchEngine } from "../../state.ts";
import { Phrase } from "../parts.tsx";

interface Props {
  name: string;
  roster: ClassView;
  draft: HomeworkDraft;
  onReplace: (replacements: Replacement[]) => void;
}

/** One pupil's sheet as it will print, whose questions the teacher can change. */
export function Preview({ name, roster, draft, onReplace }: Props): JSX.Element {
  const pupils = roster.pupils.filter(({ hasLeft }) => !hasLeft);
  const [pupil, setPupil] = useState(pupils[0]?.id);
  const [isChanging, setIsChanging] = useState(false);
  const [written, setWritten] = useState<Replacement | undefined>(undefined);
  const { value, problem, isBusy } = useAwaited(
    (signal) => searchEngine.call("previewSheet", { class: name, draft, pupil }, { signal }),
    [JSON.stringify(draft), pupil],
  );
  const replacing = useTask<void>();
  const made = draft.plan.replacements ?? [];
  // A change is tried first, so that a question which cannot be read leaves the sheet as it was.
  const replace = (replacement: Replacement): void =>
    void replacing.run(async () => {
      const plan = { ...draft.plan, replacements: [...made, replacement] };
      await searchEngine.call("previewSheet", { class: name, draft: { ...draft, plan }, pupil });
      onReplace(plan.replacements);
      setWritten(undefined);
    });
  const undo = made.length > 0 && (
    <button type="button" class="button quiet" onClick={() => onReplace(made.slice(0, -1))}>
      Undo the last change
    </button>
  );
  return (
    <section class="stack" aria-label="The sheet as it will print" aria-busy={isBusy}>
      <div class="row wrap">
        <label class="row muted grow">
          The sheet for
          <select
            class="grow"
            value={pupil}
            onChange={(event) => setPupil(Number(event.currentTarget.value))}
          >
            {pupils.map(({ id, name, group }) => (
              <option key={id} value={id}>
                {group ? `${name} (${group})` : name}
              </option>
            ))}
          </select>
        </label>
        <button type="button" class="button" disabled={!value} onClick={() => setIsChanging(true)}>
          <Pencil aria-hidden="true" /> Change a question
        </button>
      </div>
      <div role="status" class="stack tight">
        <ProblemNote problem={problem} />
        {problem && undo}
        {value?.notes.map((note) => (
          <Note key={note} tone="warning">
            {note}
          </Note>
        ))}
      </div>
      {!problem && (
        <div class="paper">
          <iframe
            title="Preview of the sheet"
            sandbox="allow-same-origin"
            srcdoc={value?.html ?? ""}
          />
        </div>
      )}
      {isChanging && (
        <Dialog title="Change a question" isWide onClose={() => setIsChanging(false)}>
          <p class="muted">A change is made to that question on every pupil's sheet.</p>
          <ol class="question-changes">
            {value?.questions.map(({ asked, text }, at) => {
              const number = at + 1;
              return (
                <li key={at} class="row wrap">
                  <span class="muted">{number}</span>
                  {written?.number === number ? (
                    <form class="row grow" onSubmit={submitting(() => replace(written))}>
                      <input
                        class="grow"
                        required
                        aria-label={`Question ${number}`}
                        value={written.question ?? ""}
                        onInput={(event) =>
                          setWritten({ number, question: event.currentTarget.value })
                        }
                      />
                      <button type="submit" class="button primary">
                        Use it
                      </button>
                    </form>
                  ) : (
                    <>
                      <span class="grow">
                        <Phrase phrase={asked} />
                      </span>
                      <button
                        type="button"
                        class="button quiet small"
                        aria-label={`Another question ${number}`}
                        onClick={() => replace({ number })}
                      >
                        <Shuffle aria-hidden="true" /> Another
                      </button>
                      <button
                        type="button"
                        class="button quiet small"
                        aria-label={`Write question ${number}`}
                        onClick={() => setWritten({ number, question: text })}
                      >
                        <Pencil aria-hidden="true" /> Write
                      </button>
                    </>
                  )}
                </li>
              );
            })}
          </ol>
          <div role="alert">
            <ProblemNote problem={replacing.problem} />
          </div>
          <div class="row">{undo}</div>
        </Dialog>
      )}
    </section>
  );
}
