import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, expect, open, saved, sees, test, upload } from "./support.ts";

async function play(page: Page, corners: string[]): Promise<void> {
  for (const [at, corner] of corners.entries()) {
    await page.getByRole("textbox", { name: `Corner ${at + 1}` }).fill(corner);
  }
  await button(page, "Go").click();
}

test("the squares nest, and the personal best lasts and is exported", async ({ page }) => {
  await open(page, "four-numbers");
  await sees(page, "Score 4");
  await button(page, "Step on").click();
  await expect(page.getByRole("img", { name: "Step 1: 4, 4, 6, 2" })).toBeVisible();
  await play(page, ["0", "1", "4", "9"]);
  await sees(page, "A new personal best!");
  await page.reload();
  await sees(page, "Score 8");
  await sees(page, "Your best 8");
  await button(page, "Player").click();
  const archive = await saved(page, () => button(page, "Export my work").click());
  await page.getByRole("switch", { name: "done before" }).uncheck();
  await page.getByLabel("Name").fill("A");
  await page.keyboard.press("Enter");
  await sees(page, "Your best –");
  await button(page, /^Player/).click();
  await upload(page.getByLabel("Import work"), archive.name, archive.buffer);
  await sees(page, "Your best 8");
  const others = readFileSync("../tests/compat/page-v1/four-numbers.toml");
  await upload(page.getByLabel("Import work"), "four-numbers.toml", others);
  await page.keyboard.press("Escape");
  await button(page, "Fewer corners").click();
  await sees(page, "Your best 2");
  await button(page, "More corners").click();
  await sees(page, "Your best 8");
});

test("a game that the page gives is nobody's best", async ({ page }) => {
  await open(page, "four-numbers");
  await sees(page, "Score 4");
  await page.getByLabel("Tribonacci").press("Enter");
  await sees(page, "Score 18");
  await button(page, "Go").click();
  await page.getByLabel("The longest game").fill("9");
  await page.keyboard.press("Enter");
  await sees(page, "Score 8");
  await sees(page, "Your best –");
});

test("a triangle goes round for ever, and an empty corner is named", async ({ page }) => {
  await open(page, "four-numbers");
  await sees(page, "Score 4");
  await button(page, "Fewer corners").click();
  await play(page, ["7", "10", "22"]);
  await sees(page, "After 5 steps, the same 3 shapes");
  await play(page, ["7", ""]);
  await sees(page, "Corner 2 needs one number");
});

test("the square that never ends is proved endless, and is nobody's best", async ({ page }) => {
  await open(page, "four-numbers");
  await page.getByRole("button", { name: "Show the square that never ends" }).click();
  await sees(page, "It never ends! Step 1 has the numbers of step 0");
  await sees(page, "Score ∞");
  await sees(page, "Your best –");
});
