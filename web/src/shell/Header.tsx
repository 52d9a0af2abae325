import { Ellipsis, Moon, Sun, UserRound } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog.tsx";
import { href } from "../links.ts";
import type { Screen } from "../screens/screen.ts";
import { player, theme } from "../state.ts";
import { PlayerDialog } from "./PlayerDialog.tsx";
import { RegionButton } from "./RegionButton.tsx";
import { SCREENS } from "./screens.ts";

/** A narrow menu has room for this many screens, and puts the rest under More. */
const ALWAYS_SHOWN = 4;

export function Header({ current }: { current: Screen }): JSX.Element {
  const [open, setOpen] = useState<"player" | "more" | undefined>(undefined);
  const close = (): void => setOpen(undefined);
  const item = (screen: Screen): JSX.Element => (
    <a
      key={screen.path}
      href={href(screen.path)}
      aria-current={screen === current ? "page" : undefined}
      onClick={close}
    >
      <screen.icon aria-hidden="true" />
      <span>{screen.title}</span>
    </a>
  );
  const rest = SCREENS.slice(ALWAYS_SHOWN).filter(({ isUnlisted }) => !isUnlisted);
  return (
    <header class="top">
      <span class="brand">
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <rect width="32" height="32" rx="9" />
          <path d="M19 24.5V7.5L8.5 20H24" />
        </svg>
        fours
      </span>
      <nav aria-label="Screens">
        {SCREENS.slice(0, ALWAYS_SHOWN).map(item)}
        <span class="wide-only">{rest.map(item)}</span>
        <button
          type="button"
          class={rest.includes(current) ? "more current" : "more"}
          onClick={() => setOpen("more")}
        >
          <Ellipsis aria-hidden="true" />
          <span>More</span>
        </button>
      </nav>
      <div class="row">
        <button type="button" class="button quiet player" onClick={() => setOpen("player")}>
          <UserRound aria-hidden="true" />
          <span class={player.value ? "unseen" : ""}>Player</span>
          {player.value && <bdi>{player.value}</bdi>}
        </button>
        <RegionButton />
        <ThemeButton />
      </div>
      {open === "player" && <PlayerDialog onClose={close} />}
      {open === "more" && (
        <Dialog title="More screens" onClose={close}>
          <div class="more-screens">{rest.map(item)}</div>
        </Dialog>
      )}
    </header>
  );
}

function ThemeButton(): JSX.Element {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (theme.value === "auto" ? system : theme.value) === "dark" ? "light" : "dark";
  const Icon = other === "dark" ? Moon : Sun;
  const change = (): void => {
    theme.value = other === system ? "auto" : other;
  };
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label={`Use ${other} colours`}
      onClick={change}
    >
      <Icon aria-hidden="true" />
    </button>
  );
}
