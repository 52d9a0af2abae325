/** Whose school signs and terms to use. The engine writes them; this only chooses. */

import { computed } from "@preact/signals";
import type { Region } from "../generated/calls.ts";
import { remembered } from "./storage/remembered.ts";

/** The countries whose schools say "parentheses". */
const AMERICAN = ["US", "PH", "MX", "PR"];

function guess(language: string): Region {
  try {
    if (new Intl.NumberFormat(language).format(0.5).includes(",")) return "europe";
    return AMERICAN.includes(new Intl.Locale(language).region ?? "") ? "us" : "uk";
  } catch {
    return "uk";
  }
}

export const region = remembered<Region>("region", guess(navigator.language));

/** The region's word for `(`, and for several, in the page's own sentences. */
export const bracket = computed(() => (region.value === "us" ? "parenthesis" : "bracket"));
export const brackets = computed(() => (region.value === "us" ? "parentheses" : "brackets"));
