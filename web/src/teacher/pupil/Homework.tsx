import { ArrowRight, NotebookPen } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { OwnSheet } from "../../../generated/calls.ts";
import { submitting } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import type { Route } from "../../links.ts";
import { remembered } from "../../storage/remembered.ts";
import { ownHandout } from "../homework-file.ts";
import { type OpenHandout, openHandout } from "./handout.ts";
import { Questions } from "./Questions.tsx";
import "./pupil.css";

/** It ends with the tab, since the next pupil may use the same computer. */
const lastName = remembered("pupil", "", "tab");

export function Homework({ route }: { route: Route }): JSX.Element {
  const packed = route.query.get("work") ?? ownHandout() ?? "";
  const { value: handout, problem } = useAwaited(() => openHandout(packed), [packed]);
  if (handout?.packed === packed) {
    // Older links for one pupil have the whole class's handout, and the name beside it.
    const owner = handout.owner ?? route.query.get("name");
    return <SignIn key={`${owner} ${packed}`} handout={handout} linkedName={owner} />;
  }
  return (
    <div class="sign-in stack">
      <h1>Homework</h1>
      <ProblemNote title="This homework cannot be opened." problem={problem} />
    </div>
  );
}

function SignIn({
  handout,
  linkedName,
}: {
  handout: OpenHandout;
  linkedName: string | null;
}): JSX.Element {
  const [typed, setTyped] = useState(linkedName ?? lastName.value);
  const opening = useTask<OwnSheet & { name: string }>();
  const open = (): void =>
    void opening.run(async () => {
      const sheet = await handout.call("openSheet", { packed: handout.packed, name: typed });
      lastName.value = linkedName === null ? typed : "";
      return { ...sheet, name: typed.trim() };
    });
  const leave = (): void => {
    lastName.value = "";
    setTyped("");
    opening.clear();
  };
  useEffect(() => void (typed && open()), []);
  if (opening.value)
    return (
      <Questions
        handout={handout}
        sheet={opening.value}
        name={opening.value.name}
        onLeave={handout.owner === undefined ? leave : undefined}
      />
    );
  return (
    <form class="sign-in card stack" onSubmit={submitting(open)}>
      <NotebookPen aria-hidden="true" />
      <h1>{handout.title}</h1>
      <p class="muted">Type your name to get your own questions.</p>
      <label class="field">
        Your whole name
        <input
          required
          autocomplete="off"
          spellcheck={false}
          aria-invalid={opening.problem !== undefined}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <div role="alert">
        <ProblemNote problem={opening.problem} />
      </div>
      <button type="submit" class="button primary">
        Start <ArrowRight aria-hidden="true" />
      </button>
    </form>
  );
}
