import { Globe } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Region } from "../../generated/calls.ts";
import { Dialog } from "../components/Dialog.tsx";
import { region } from "../region.ts";

const REGIONS: [Region, name: string, example: string][] = [
  ["uk", "United Kingdom", "4 × 4 ÷ 0.4, brackets and BIDMAS"],
  ["us", "United States", "4 × 4 ÷ 0.4, parentheses and PEMDAS"],
  ["europe", "Continental Europe", "4 · 4 : 0,4"],
];

/** Chooses whose signs and terms the page uses. */
export function RegionButton(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const choose = (chosen: Region): void => {
    region.value = chosen;
    setOpen(false);
  };
  return (
    <>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Region"
        title="Region"
        onClick={() => setOpen(true)}
      >
        <Globe aria-hidden="true" />
      </button>
      {isOpen && (
        <Dialog title="How does your school write it?" onClose={() => setOpen(false)}>
          <div class="stack">
            {REGIONS.map(([option, name, example]) => (
              <button
                key={option}
                type="button"
                class="button region"
                aria-pressed={option === region.value}
                onClick={() => choose(option)}
              >
                <strong>{name}</strong>
                <span>{example}</span>
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
