import { Ellipsis, Moon, Sun, UserRound } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog.tsx";
import { RpnSwitch } from "../components/RpnSwitch.tsx";
import { href } from "../links.ts";
import type { Screen } from "../screens/screen.ts";
import { player, theme } from "../state.ts";
import { PlayerDialog } from "./PlayerDialog.tsx";
import { RegionButton } from "./RegionButton.tsx";
import { SCREENS } from "./screens.ts";

function listedIn(place: Screen["listed"]): Screen[] {
  return SCREENS.filter(({ listed }) => listed === place);
}

export function Header({ current }: { current: Screen }): JSX.Element {
  const [open, setOpen] = useState<"player" | "more" | undefined>(undefined);
  const close = (): void => setOpen(undefined);
  const item = (screen: Screen): JSX.Element => (
    <a
      key={screen.path}
      href={href(screen.path)}
      aria-current={screen.path === (current.under ?? current.path) ? "page" : undefined}
      onClick={close}
    >
      <screen.icon aria-hidden="true" />
      <span>{screen.title}</span>
    </a>
  );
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
        {listedIn("tab").map(item)}
        <button
          type="button"
          class={current.listed && current.listed !== "tab" ? "current" : ""}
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
          <section class="more-screens">
            <h3>For teachers</h3>
            {listedIn("For teachers").map(item)}
          </section>
          <section class="more-screens">
            <h3>For puzzlers</h3>
            {listedIn("For puzzlers").map(item)}
            <RpnSwitch />
          </section>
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
