/** The browser and the page that the tests and the benchmark use. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(program: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/** With no `CHROMIUM` set and none on the path, Playwright uses its own. */
export const LAUNCH = { executablePath: process.env.CHROMIUM ?? onPath("chromium") };

export const PAGE = new URL("../dist/fours.html", import.meta.url).href;
