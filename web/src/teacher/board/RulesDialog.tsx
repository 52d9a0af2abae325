import { LockOpen } from "lucide-preact";
import type { JSX } from "preact";
import type { RuleSource } from "../../../generated/calls.ts";
import { GuardedButton } from "../../components/Controls.tsx";
import { Dialog } from "../../components/Dialog.tsx";
import { Prose } from "../../components/Text.tsx";
import { useAwaited } from "../../hooks.ts";
import { engine, setupWith } from "../../state.ts";
import { RulesChoice } from "../setting/RulesChoice.tsx";

interface Props {
  source: RuleSource;
  onChange: (rules: RuleSource) => void;
  onClose: () => void;
}

export function RulesDialog({ source, onChange, onClose }: Props): JSX.Element {
  const locked = useAwaited(
    () => engine.call("lockedSigns", {}, { setup: setupWith(source), readsNoFile: true }),
    [source.name, source.text],
  ).value;
  return (
    <Dialog title="The board's rules" onClose={onClose}>
      <RulesChoice value={source} onChange={onChange} />
      <p class="muted">Each set of rules has its own board, which is kept when you change.</p>
      {locked && locked.length > 0 && (
        <section class="stack tight divided">
          <h3>Unlock a sign, and keep this board</h3>
          <div class="row wrap">
            {locked.map(({ name, example, rules }) => (
              <GuardedButton key={name} class="button" onClick={() => onChange(rules)}>
                <LockOpen aria-hidden="true" /> {name}: <Prose text={example} />
              </GuardedButton>
            ))}
          </div>
        </section>
      )}
    </Dialog>
  );
}
