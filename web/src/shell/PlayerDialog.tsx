import { Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { confirmed } from "../components/Confirm.tsx";
import { Switch, submitting } from "../components/Controls.tsx";
import { Dialog } from "../components/Dialog.tsx";
import { NameDialog } from "../components/NameDialog.tsx";
import { ProblemNote } from "../components/Note.tsx";
import { useAwaited, useTask } from "../hooks.ts";
import { engine, files, player } from "../state.ts";
import { choosePlayer, removePlayer, renamePlayer } from "./players.ts";
import { Transfer } from "./Transfer.tsx";

/** Whose work is in use, and how to take it elsewhere. */
export function PlayerDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const current = player.value;
  const [name, setName] = useState(current);
  const [choice, setChoice] = useState<boolean | undefined>(undefined);
  const [isRenaming, setRenaming] = useState(false);
  const task = useTask<void>();
  const players = useAwaited(async () => {
    // A name from an earlier release is not in the list until now.
    if (player.value) await engine.call("addPlayer", { name: player.value });
    return engine.call("players", {});
  }, [files.revision.value]).value;
  // The first to give a name is most likely whoever has been playing without one.
  const takesWork = choice ?? Boolean(players?.hasNamelessWork && players.names.length === 0);
  const choose = (chosen: string): Promise<void> =>
    task.run(() => choosePlayer(chosen, takesWork).then(onClose));
  const remove = async (): Promise<void> => {
    const title = `Remove ${current}?`;
    const words = `All of ${current}’s boards, progress, scripts and rules will go from this browser.`;
    if (await confirmed({ title, words, action: "Remove" })) await removePlayer().then(onClose);
  };
  const others = (players?.names ?? []).filter(
    (other) => other.toLowerCase() !== current.toLowerCase(),
  );
  return (
    <Dialog title="Who is playing?" onClose={onClose}>
      <form class="stack" onSubmit={submitting(() => choose(name))}>
        <p class="muted">
          Each player has their own stars, boards and other work, kept in this browser only.
        </p>
        {players?.hasNamelessWork && (
          <Switch
            label="The work that was done before is mine"
            value={takesWork}
            onChange={setChoice}
          />
        )}
        <div class="row end">
          <label class="field grow">
            Name
            <input
              value={name}
              maxLength={60}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="button primary">
            That’s me
          </button>
        </div>
        <div class="row wrap">
          {[...others, ...(current ? [""] : [])].map((other) => (
            <button key={other} type="button" class="chip name" onClick={() => choose(other)}>
              <bdi>{other || "No name"}</bdi>
            </button>
          ))}
        </div>
      </form>
      <div role="alert">
        <ProblemNote problem={task.problem} />
      </div>
      {current && (
        <div class="row wrap">
          <button type="button" class="button quiet" onClick={() => setRenaming(true)}>
            <Pencil aria-hidden="true" /> Rename this player
          </button>
          <button type="button" class="button quiet" onClick={() => task.run(remove)}>
            <Trash2 aria-hidden="true" /> Remove this player
          </button>
        </div>
      )}
      <Transfer />
      {isRenaming && (
        <NameDialog
          title={`Rename ${current}`}
          name={current}
          onRename={(to) => renamePlayer(to).then(onClose)}
          onClose={() => setRenaming(false)}
        />
      )}
    </Dialog>
  );
}
