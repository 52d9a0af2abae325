import type { Page } from "@playwright/test";
import { answer, button, expect, open, sees, test } from "./support.ts";

const KEYBOARD_NOTATION = /[*^]|sqrt|\.\d_/;

/** Everything on the screen but the box that echoes what was typed. */
async function expectSchoolNotation(page: Page): Promise<void> {
  const shown = await page.locator("main").evaluate((main) => {
    const copy = main.cloneNode(true) as HTMLElement;
    for (const typed of copy.querySelectorAll(".entry")) typed.remove();
    const names = [...copy.querySelectorAll("[aria-label]")].map((part) => part.ariaLabel);
    return [copy.textContent, ...names].join("\n");
  });
  expect(shown.split("\n").filter((line) => KEYBOARD_NOTATION.test(line))).toEqual([]);
}

test("no lesson shows keyboard notation, in a question, a hint or an answer", async ({ page }) => {
  await open(page, "learn");
  const cards = page.locator("main a[href^='#/learn/']:not([href*='practice'])");
  await expect(cards.nth(9)).toBeVisible();
  await expectSchoolNotation(page);
  const lessons = await cards.evaluateAll((links) => links.map((it) => it.getAttribute("href")));
  for (const lesson of new Set(lessons)) {
    await open(page, lesson?.slice(2));
    const ending = page.locator(".ending");
    for (;;) {
      await expect(button(page, "Skip").or(ending)).toBeVisible();
      if (await ending.isVisible()) break;
      await button(page, "Hint").click();
      await expect(page.locator(".note").first()).toBeVisible();
      await expectSchoolNotation(page);
      await button(page, "Skip").click();
      await expect(button(page, "Continue")).toBeVisible();
      await expectSchoolNotation(page);
      await button(page, "Continue").click();
    }
  }
});

test("no level, game or board shows keyboard notation", async ({ page }) => {
  for (const level of ["four-signs", "brackets", "joining", "root", "point", "factorial"]) {
    await open(page, `play/${level}`);
    for (const words of ["Hint", "Another hint", "Another hint"]) {
      await button(page, words).click();
      await expectSchoolNotation(page);
    }
  }
  await open(page, "puzzle");
  await button(page, "73, not made yet").click();
  for (const wrong of ["sqrt(4)^4*4", "4**", "4/(4-4)", "4/.4_+4*4", "sqrt(-4)"]) {
    await answer(page, wrong);
    await expect(page.locator(".note.bad")).toBeVisible();
    await expectSchoolNotation(page);
  }
  await button(page, "Hints").click();
  for (const [seen, words] of ["Give me a hint", "Next hint", "Next hint", "Next hint"].entries()) {
    await button(page, words).click();
    await expect(page.locator(".note.hint")).toHaveCount(seen + 1);
  }
  await button(page, "Show me the answer").click();
  await sees(page, "Shown to you");
  await expectSchoolNotation(page);
  await open(page, "play/countdown?seed=1&rounds=1");
  await button(page, "Skip").click();
  await expect(button(page, "Continue")).toBeVisible();
  await expectSchoolNotation(page);
});
