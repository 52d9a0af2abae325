import type { Page } from "@playwright/test";
import { answer, answerBox, button, expect, goTo, open, sees, test } from "./support.ts";

const NAMES = { times: "*", "divided by": "/", plus: "+", minus: "-" };

/** The numbers of the last line, and the names of its signs. */
async function lastLine(page: Page): Promise<[number[], string[]]> {
  const line = page.locator(".step-lines .last");
  const numbers = await line.locator(".line-number").allTextContents();
  const signs = await line
    .getByRole("button")
    .evaluateAll((all) => all.map((it) => it.ariaLabel ?? ""));
  return [numbers.map(Number), signs];
}

/** Taps the sign at place `at` of a line with no brackets, and gives its result plus `error`. */
async function step(page: Page, at: number, error = 0): Promise<void> {
  const [numbers, signs] = await lastLine(page);
  const [left = 0, right = 0] = numbers.slice(at);
  const results = { "*": left * right, "/": left / right, "+": left + right, "-": left - right };
  const sign = NAMES[signs[at] as keyof typeof NAMES] as keyof typeof results;
  await page.locator(".step-lines .last").getByRole("button").nth(at).click();
  await page.getByLabel("Result").fill(String(results[sign] + error));
  await page.keyboard.press("Enter");
}

test("a pupil taps each step, and a wrong choice is told from a slip", async ({ page }) => {
  await open(page, "learn");
  await page.getByRole("link", { name: /^Two operations/ }).click();
  await sees(page, "Start with");
  const [, signs] = await lastLine(page);
  const first = signs.findIndex((sign) => sign === "times" || sign === "divided by");
  await page
    .locator(".step-lines .last")
    .getByRole("button")
    .nth(1 - first)
    .click();
  await sees(page, "Not that step yet");
  await expect(page.locator(".readings dd")).toHaveCount(2);
  await step(page, first, 1);
  await sees(page, "That is the right step to do");
  await step(page, first);
  await expect(page.locator(".step-lines li")).toHaveCount(2);
  await step(page, 0);
  await sees(page, "Right!");
  await button(page, "Next question").click();
  await expect(page.locator(".step-lines li")).toHaveCount(1);
  await goTo(page, "Learn");
  await expect(page.getByRole("link", { name: /^Two operations/ })).toContainText("Learning");
});

test("brackets are placed by tapping, and a lesson leads into practice", async ({ page }) => {
  await open(page, "learn/grouping");
  for (const reply of ["6", "8"]) {
    await answer(page, reply);
    await button(page, "Continue").click();
  }
  for (const number of ["12", "4"]) await button(page, number).click();
  await button(page, "Check").click();
  await sees(page, "This makes 6, not 10");
  for (const number of ["4", "2"]) await button(page, number).click();
  await button(page, "Check").click();
  await button(page, "Continue").click();
  await expect(page.locator(".medal")).toBeVisible();
  await page.getByRole("link", { name: "Practise this" }).click();
  await sees(page, "Equal priority");
});

test("every reply in a lesson gets a response, and leaving earns no medal", async ({ page }) => {
  await open(page, "learn/order");
  await expect(page.getByRole("img", { name: "11 counters in 2 rows" })).toBeVisible();
  await expect(page.locator("main")).not.toContainText(/[*^]|sqrt/);
  await answer(page, "4+16");
  await sees(page, "That step is right");
  await answer(page, "q");
  await button(page, "Continue").click();
  await sees(page, "You got 0 of 5");
  await expect(page.locator(".medal")).toHaveCount(0);
});

test("a game answers a step, can be carried on, and gives no trophy for 0", async ({ page }) => {
  await open(page, "play/countdown?seed=1&rounds=1");
  const tiles = page.locator(".keypad .piece");
  await expect(tiles).toHaveCount(6);
  const [one = 0, other = 0] = (await tiles.allTextContents()).map(Number);
  await answer(page, `${one}+${other}=${one + other}`);
  await sees(page, "So far");
  await expect(button(page, `${one + other}, from a step`)).toBeVisible();
  await goTo(page, "Play");
  await page.getByRole("link", { name: /^Carry on/ }).click();
  await button(page, "Skip").click();
  await button(page, "Continue").click();
  await sees(page, "You scored 0 out of 12");
  await expect(page.locator(".medal")).toHaveCount(0);
});

test("a step that is only typed again gets a response", async ({ page }) => {
  await open(page, "learn/practice?skill=two-operations");
  await sees(page, "Start with");
  const [numbers, signs] = await lastLine(page);
  const at = signs.findIndex((sign) => sign === "times" || sign === "divided by");
  await page.locator(".step-lines .last").getByRole("button").nth(at).click();
  const sign = NAMES[signs[at] as keyof typeof NAMES];
  await page.getByLabel("Result").fill(`${numbers[at]}${sign}${numbers[at + 1]}`);
  await page.keyboard.press("Enter");
  await sees(page, "give the result as one number");
});

test("what is typed in a game outlasts a reload and a change of screen", async ({ page }) => {
  await open(page, "play/24?seed=1&rounds=3");
  await answerBox(page).fill("2+6");
  await goTo(page, "Play");
  await page.getByRole("link", { name: /^Carry on/ }).click();
  await page.reload();
  await expect(answerBox(page)).toHaveValue("2+6");
});
