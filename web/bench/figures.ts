/**
 * Prints the page's size and speed: `npm run bench`. Each time is taken inside the page, from an
 * event to the first frame after its result. Nothing fails for being slow.
 */

import { statSync } from "node:fs";
import { type Browser, type Page, test } from "@playwright/test";
import { PAGE } from "../tools/browser.ts";

const RUNS = 7;
const TYPED = "(4!+√4)/.4-4";

declare global {
  /** The time of the first frame after an element that matches `selector` has `text` in it. */
  function shown(selector: string, text: string): Promise<number>;
  /** Puts `text` in a box, as typing would. */
  function typeIn(selector: string, text: string): void;
}

function installProbes(): void {
  const has = (selector: string, text: string): boolean =>
    [...document.querySelectorAll(selector)].some((element) => element.textContent?.includes(text));
  globalThis.shown = (selector, text) =>
    new Promise((resolve) => {
      const look = (): void => {
        if (!has(selector, text)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true });
      look();
    });
  globalThis.typeIn = (selector, text) => {
    const box = document.querySelector<HTMLInputElement>(selector);
    if (box) box.value = text;
    box?.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(
    `${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${times.length}`,
  );
}

/** Each run has a browser profile of its own, so nothing is cached or stored. */
async function measure(
  browser: Browser,
  what: string,
  work: (page: Page) => Promise<number | number[]>,
  runs = RUNS,
): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.addInitScript(installProbes);
    times.push(...[await work(page)].flat());
    await page.close();
  }
  report(what, times);
}

async function firstAnswer(page: Page, slowdown: number): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.goto(`${PAGE}#/puzzle`, { waitUntil: "commit" });
  return page.evaluate(async () => {
    await shown("textarea", "");
    typeIn("textarea", "44/4-4");
    document.querySelector("form")?.requestSubmit();
    return shown(".tally", "1 of 101");
  });
}

/** For each key of an answer that changes the preview, how long that takes. */
async function previews(page: Page): Promise<number[]> {
  await page.locator("textarea").waitFor();
  return page.evaluate(async (text) => {
    const times: number[] = [];
    const display = document.querySelector(".display");
    for (let length = 1; length <= text.length && display; length++) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      const changed = new Promise<boolean>((resolve) => {
        const options = { subtree: true, childList: true, characterData: true, attributes: true };
        new MutationObserver(() => resolve(true)).observe(display, options);
        setTimeout(() => resolve(false), 2000);
      });
      const start = performance.now();
      typeIn("textarea", text.slice(0, length));
      if (await changed) times.push((await shown(".display", "")) - start);
    }
    return times;
  }, TYPED);
}

async function openSolve(page: Page, rules: string): Promise<void> {
  await page.goto(`${PAGE}#/solve?rules=${rules}`);
  await page.getByRole("button", { name: "Solve" }).waitFor();
  // The time that a person takes to reach the button.
  await page.waitForTimeout(500);
}

test("figures", async ({ browser }) => {
  console.log(`Chromium ${browser.version()}; the file is ${statSync(new URL(PAGE)).size} bytes`);
  await measure(browser, "from opening to an answer on the board", (page) => firstAnswer(page, 1));
  await measure(browser, "the same, slowed four times", (page) => firstAnswer(page, 4));
  await measure(
    browser,
    "from a key to its preview",
    async (page) => {
      await page.goto(`${PAGE}#/puzzle`);
      return previews(page);
    },
    3,
  );
  await measure(browser, "0..100 solved and drawn", async (page) => {
    await openSolve(page, "classic");
    return page.evaluate(async () => {
      const start = performance.now();
      document.querySelector("form")?.requestSubmit();
      return (await shown(".summary", "Found 101 of 101")) - start;
    });
  });
  await measure(
    browser,
    "from a key to its preview, during a search",
    async (page) => {
      await page.goto(`${PAGE}#/playground`);
      await page
        .getByRole("textbox", { name: "Prompt" })
        .fill(":search --rules wheeler --effort 4");
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: "Stop" }).waitFor();
      await page.goto(`${PAGE}#/puzzle`);
      const times = await previews(page);
      await page.goto(`${PAGE}#/playground`);
      await page.getByRole("button", { name: "Stop" }).click();
      return times;
    },
    3,
  );
  await measure(browser, "from Stop to stopped", async (page) => {
    await openSolve(page, "wheeler");
    await page.getByRole("button", { name: "Solve" }).click();
    await page.waitForTimeout(1000);
    return page.evaluate(async () => {
      const start = performance.now();
      document.querySelector<HTMLElement>(".searching button")?.click();
      return (await shown(".note", "Stopped")) - start;
    });
  });
});
