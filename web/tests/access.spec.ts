import type { Page } from "@playwright/test";
import {
  answer,
  answerBox,
  button,
  enter,
  expect,
  expectAccessible,
  open,
  sees,
  test,
} from "./support.ts";

/** Each screen, brought to a state that shows most of it. */
const SCREENS: Record<string, (page: Page) => Promise<void>> = {
  async puzzle(page) {
    await answer(page, "4+4");
    await sees(page, "1 of 101");
    await answer(page, "4+5");
    await expect(page.locator(".note.bad")).toBeVisible();
    await expectAccessible(page);
    await answerBox(page).fill("4+4*√4");
    await button(page, "Show the working").click();
    await button(page, "Next").click();
  },
  learn: (page) => sees(page, "Brackets"),
  async "learn/order"(page) {
    await answer(page, "32");
    await sees(page, "You added first");
  },
  "play/root": (page) => button(page, "Hint").click(),
  "play/2027-01-31": (page) => sees(page, "Daily puzzles"),
  play: (page) => sees(page, "Countdown"),
  "play/24?seed=1&rounds=1": (page) => sees(page, "Round 1"),
  async "solve?targets=1..9"(page) {
    await button(page, "Solve").click();
    await sees(page, "Found 9");
  },
  async "solve/holes"(page) {
    await button(page, "Make 100").click();
    await sees(page, "11 ways.");
  },
  "solve/closest": (page) => sees(page, "Find"),
  "solve/coverage": (page) => sees(page, "Targets made"),
  "four-numbers": (page) => sees(page, "Score 4"),
  playground: (page) => enter(page, "4/(4-4)"),
  rules: (page) => sees(page, "targets can be made."),
};

for (const [name, use] of [
  ["a light laptop", { colorScheme: "light" }],
  ["a dark phone", { colorScheme: "dark", viewport: { width: 360, height: 740 }, hasTouch: true }],
] as const) {
  test.describe(`on ${name}`, () => {
    test.use({ ...use, reducedMotion: "reduce" });
    test("every screen passes axe, fits the width and names no flag", async ({ page }) => {
      test.slow();
      for (const [address, prepare] of Object.entries(SCREENS)) {
        await test.step(address, async () => {
          await open(page, address);
          await prepare(page);
          await expectAccessible(page);
          expect(
            await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
          ).toBeLessThanOrEqual(0);
          if (address === "playground") return;
          expect(await page.locator("main").innerText()).not.toMatch(
            /--[a-z]|\bterminal\b|\bfiles?\b/i,
          );
        });
      }
    });
  });
}

test("the content policy forbids the network", async ({ page }) => {
  await open(page);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/connect-src|http|\*|'self'/);
});

test("a root sign is drawn with the page's own font", async ({ page }) => {
  await open(page);
  await answerBox(page).fill("√4");
  const root = page.locator("msqrt");
  await expect(root).toHaveCSS("font-family", /^"Fours Math"/);
  await page.evaluate(() => document.fonts.ready);
  const [outer, inner] = [await root.boundingBox(), await root.locator("mn").boundingBox()];
  expect((inner?.x ?? 0) - (outer?.x ?? 0)).toBeGreaterThan(10);
});
