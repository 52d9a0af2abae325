import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Confirmation } from "../components/Confirm.tsx";
import { Note, ProblemNote } from "../components/Note.tsx";
import { UndoOffer } from "../components/UndoOffer.tsx";
import { useAwaited } from "../hooks.ts";
import { route } from "../links.ts";
import { linkProblem, rulesInForce, start } from "../rules-in-force.ts";
import { player, theme } from "../state.ts";
import { Header } from "./Header.tsx";
import { StorageTrouble } from "./StorageTrouble.tsx";
import { SCREENS } from "./screens.ts";
import "./shell.css";

export function App(): JSX.Element {
  const started = useAwaited(start, []);
  const named = SCREENS.find(({ path }) => path === route.value.screen);
  const screen = named ?? SCREENS[0];
  const rules = rulesInForce.value;
  const main = useRef<HTMLElement>(null);
  const place = `${screen.path}/${route.value.part}`;

  useSignalEffect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
  useEffect(() => {
    document.title = `${screen.title} · fours`;
    scrollTo(0, 0);
    // A screen that has put the cursor in its own box keeps it there.
    if (!main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <>
      {!screen.isBare && <Header current={screen} />}
      <main ref={main} tabIndex={-1}>
        <StorageTrouble />
        <div class="notices" role="alert">
          {!named && route.value.screen !== "" && (
            <Note tone="warning" title="That link does not lead to a screen of this page.">
              Here are the games instead.
            </Note>
          )}
          <ProblemNote
            title="The rules in that link could not be read."
            problem={linkProblem.value}
          />
          <ProblemNote
            title="This browser cannot run the page. Try a newer one."
            problem={started.problem}
          />
        </div>
        {rules ? (
          <screen.view key={player.value} route={route.value} rules={rules} />
        ) : (
          !started.problem && <p class="starting">Getting ready…</p>
        )}
      </main>
      <UndoOffer />
      <Confirmation />
    </>
  );
}
