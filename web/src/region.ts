/** Whose school signs and terms to use. The engine writes them; this only chooses. */

import type { Region } from "../generated/fours.js";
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
