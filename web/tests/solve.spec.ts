import type { Page } from "@playwright/test";
import { answer, button, expect, goTo, open, saved, sees, test } from "./support.ts";

async function solve(page: Page, targets: string): Promise<void> {
  await page.getByRole("textbox", { name: "A target" }).fill(targets);
  await button(page, "Solve").click();
}

test("a range is solved and exported, and its answers are marked as shown", async ({ page }) => {
  await open(page, "solve?rules=basic");
  await solve(page, "9..12");
  await sees(page, "Found 2 of 4. Proved impossible: 2.");
  await button(page, "Export").click();
  const { name, buffer } = await saved(page, () => button(page, "Spreadsheet (CSV)").click());
  expect(name).toBe("basic-answers.csv");
  expect(buffer.toString()).toMatch(/^target,.*\r?\n9,found,.*\r?\n10,impossible,/);
  await goTo(page, "Puzzle");
  await expect(button(page, "9, answer shown")).toBeVisible();
});

test("one target has its plainest answer first, then the best, then all of them", async ({
  page,
}) => {
  await open(page, "solve");
  await solve(page, "3");
  await expect(page.locator("figcaption span")).toHaveText(["Plainest", "Shortest"]);
  await expect(page.getByRole("math").first()).toHaveAccessibleName("4 − 4 ÷ 4");
  await open(page, "solve?rules=24");
  await sees(page, "The 24 game");
  await solve(page, "24");
  await button(page, "Count and list all the answers").click();
  await sees(page, "There is exactly 1 answer");
  await expect(page.locator(".solved li")).toHaveCount(1);
});

test("a bad target gets a message", async ({ page }) => {
  await open(page, "solve");
  await solve(page, "seven");
  await expect(page.locator(".note.bad")).toContainText("seven");
});

test("Stop ends a long search, and nothing is lost", async ({ page }) => {
  await open(page);
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  await open(page, "solve?rules=wheeler");
  await sees(page, "Wheeler");
  await solve(page, "0..40000");
  await button(page, "Stop").click();
  await sees(page, "Stopped");
  await solve(page, "7");
  await sees(page, "Found 1 of 1");
  await open(page, "puzzle?rules=classic");
  await sees(page, "1 of 101");
});

test("a search goes on when the screen is left, and Stop keeps all that it found", async ({
  page,
}) => {
  await open(page, "solve?rules=wheeler");
  await sees(page, "Wheeler");
  await solve(page, "0..40000");
  await sees(page, /Found [\d,]+ of 40,001 so far/);
  await goTo(page, "Learn");
  await goTo(page, "Solve");
  await button(page, "Stop").click();
  await sees(page, "Stopped");
  await page.getByRole("combobox", { name: "Targets shown" }).selectOption("200 to 299");
  await expect(page.locator(".solved li").nth(56)).toContainText("256");
  await expect(page.locator(".solved li").nth(56).getByRole("math")).toBeVisible();
  await button(page, "Export").click();
  const { buffer } = await saved(page, () => button(page, "Spreadsheet (CSV)").click());
  expect(buffer.toString().trim().split("\n")).toHaveLength(40_002);
  expect(buffer.toString()).toMatch(/\n256,found,/);
});

test("an answer that gives up the order is marked so", async ({ page }) => {
  await open(page, "solve?rules=year-game");
  await sees(page, "year");
  await solve(page, "1..100");
  await expect(page.getByText("Not in order").first()).toBeVisible();
});

test("the closest value to pi comes with its distance", async ({ page }) => {
  await open(page, "solve/closest?rules=basic");
  await button(page, "Find").click();
  await expect(page.locator(".decimal")).toHaveText("3");
  await sees(page, "misses by about 1.41 × 10−1");
  await sees(page, "Nothing that the rules allow is closer");
});

test("the coverage charts have their figures", async ({ page }) => {
  await open(page, "solve/coverage?rules=basic");
  await expect(page.getByRole("img", { name: /by length/ })).toHaveCount(3);
  await page.getByText("The figures").first().click();
  await expect(page.getByRole("row").last().getByRole("cell")).toHaveText(["13", "15"]);
});
