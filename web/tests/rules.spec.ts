import type { Page } from "@playwright/test";
import { PAGE } from "../tools/browser.ts";
import {
  answer,
  button,
  expect,
  goTo,
  open,
  saved,
  sees,
  shared,
  test,
  upload,
} from "./support.ts";

async function set(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test("a preset is changed, counted, kept and shared", async ({ page, browser }) => {
  await open(page, "rules");
  await button(page, /^Basic/).click();
  await sees(page, "15 of 21 targets can be made");
  await page.getByRole("checkbox", { name: "Square root" }).click();
  await set(page, "Targets, such as", "0..10");
  await sees(page, "11 of 11 targets can be made");
  await page.reload();
  await goTo(page, "Puzzle");
  await answer(page, "4+4+4-√4");
  await sees(page, "1 of 11");
  const friend = await browser.newPage();
  await friend.goto(await shared(page));
  await sees(friend, "0 of 11");
  await expect(button(friend, "square root")).toBeVisible();
  await friend.close();
});

test("order, brackets, counts and an operator of one's own all hold in the puzzle", async ({
  page,
}) => {
  await open(page, "rules?rules=basic");
  await set(page, "Digits to spend", "1234");
  await page.getByRole("switch", { name: "in order" }).click();
  await page.getByText("Operators of your own").click();
  await page.getByLabel("Operator", { exact: true }).fill("tri(n)");
  await set(page, "Means", "n*(n+1)/2");
  await page.getByText("How often each is used").click();
  await set(page, "Uses of tri", "1");
  await page.getByRole("switch", { name: "Brackets" }).click();
  await sees(page.locator(".in-words"), /no brackets/i);
  await goTo(page, "Puzzle");
  for (const wrong of ["1+2+3+4", "2+1+3+tri(4)", "(1+2)*3+tri(4)"]) {
    await answer(page, wrong);
    await expect(page.locator(".note.bad")).toBeVisible();
  }
  await answer(page, "1+2+3+tri(4)");
  await expect(button(page, "16, made")).toBeVisible();
});

test("a bad entry or file changes nothing, and saved rules open again", async ({ page }) => {
  await open(page, "rules?rules=tchisla");
  await set(page, "Digits to spend", "4x");
  await sees(page, "is not a row of digits");
  await upload(page.getByLabel("Open rules"), "bad.toml", 'extends = "basic"\nallow = ["sqrtt"]');
  await expect(page.locator(".in-words .mistake")).toHaveText('"sqrtt"');
  const file = await saved(page, () => button(page, "Save rules").click());
  await button(page, /^Countdown/).click();
  await sees(page, "Countdown, in words");
  await upload(page.getByLabel("Open rules"), file.name, file.buffer);
  await sees(page, "any number of 4s");
});

const EVERY_KEY = `format = 1
name = "<img src=x>"
description = "Every key"
digits = "123"
use = "exactly"
order = "kept"
brackets = false
needs-operator = true
operators = ["+", "%", "tri"]
numbers = ["joining"]
targets = "1..3"
best = "purest"
zero-to-the-zero = true
tolerance = 8
nearest = true

[define]
"tri(n)" = "n*(n+1)/2"

[levels]
2 = ["!"]

[uses]
"+" = "1"

[limits]
factorial = 15
power = 1000
whole-steps = true
percent-on-numbers-only = true
`;

test("an edit keeps every other key of a file, and its name stays text", async ({ page }) => {
  await open(page, "rules");
  await upload(page.getByLabel("Open rules"), "a.toml", EVERY_KEY);
  await sees(page, "<img src=x>, in words");
  await expect(page.locator("img")).toHaveCount(0);
  await set(page, "Largest result of a power", "99999999999999999999");
  await sees(page, "Give a whole number");
  await set(page, "Largest result of a power", "");
  await set(page, "Largest n in n!", "6");
  await set(page, "Tolerance, in decimals", "3");
  await set(page, "Level of factorial", "4");
  await sees(page, "Level 4 adds");
  const file = await saved(page, () => button(page, "Save rules").click());
  expect(file.buffer.toString()).toBe(
    EVERY_KEY.replace("power = 1000\n", "")
      .replace("factorial = 15", "factorial = 6")
      .replace("tolerance = 8", "tolerance = 3")
      .replace('2 = ["!"]', '4 = ["!"]'),
  );
});

test("a bad link gets a message", async ({ page }) => {
  await open(page, "rules");
  await set(page, "Digits to spend", "555");
  await sees(page, "three 5s");
  const cutShort = (await shared(page)).slice(0, -9);
  for (const [address, message] of [
    [cutShort, "A part of it is missing"],
    [`${PAGE}#/puzzle?rules=nonsense`, "no rule set called"],
    [`${PAGE}#/%E0%A4%A`, "does not lead to a screen"],
    [`${PAGE}#/learn/nonsense`, "does not lead to a lesson"],
    [`${PAGE}#/learn/own?name=a.toml&lesson=x`, "That lesson could not be opened"],
    [`${PAGE}#/play/24?seed=x`, "does not lead to a game"],
    [`${PAGE}#/playground?script=x`, "could not be opened"],
  ] as const) {
    await page.goto(address);
    await sees(page, message);
  }
});

test("Share has the last edit, a link spares one's own rules, and a removal is undone", async ({
  page,
}) => {
  await open(page, "rules");
  // The box is left by pressing Share, so the edit is still being made when the link is asked for.
  await page.getByLabel("Digits to spend").fill("555");
  const link = await shared(page);
  await set(page, "Digits to spend", "77");
  await sees(page, "two 7s");
  await page.goto(link);
  await sees(page, "three 5s");
  await goTo(page, "Rules");
  await sees(page, "House rules 2, in words");
  await button(page, "House rules Your own rules").click();
  await sees(page, "two 7s");
  await button(page, "Remove these rules").click();
  await expect(button(page, /Your own rules$/)).toHaveCount(1);
  await button(page, "Undo").click();
  await sees(page, "two 7s");
  await expect(button(page, /Your own rules$/)).toHaveCount(2);
});
