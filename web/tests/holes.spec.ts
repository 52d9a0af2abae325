import type { Page } from "@playwright/test";
import { button, expect, open, sees, test } from "./support.ts";

async function fill(page: Page, template: string): Promise<void> {
  await page.getByRole("textbox", { name: "A puzzle" }).fill(template);
  await button(page, "Fill").click();
}

test("holes are filled with the signs that are ticked, in school notation", async ({ page }) => {
  await open(page, "solve/holes");
  await fill(page, "2 ? 2 = 4");
  await sees(page, "2 ways.");
  await page.getByRole("checkbox", { name: "Add" }).uncheck();
  await button(page, "Fill").click();
  await sees(page, "1 way.");
  await expect(page.locator(".fillings li")).toHaveText("2 × 2 = 4");
  await button(page, "The greatest product").click();
  await expect(page.locator(".fillings li")).toHaveText(/^875 × 96 = 84.?000$/);
});

test("a long list is counted whole, and a mistake is named", async ({ page }) => {
  await open(page, "solve/holes");
  await fill(page, "____");
  await sees(page, "3,024 ways. The first 500 are shown.");
  await fill(page, "3 + ? = 7");
  await expect(page.locator(".note.bad")).toContainText("needs a value on each side");
});
