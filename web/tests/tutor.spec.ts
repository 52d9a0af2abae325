import type { Page } from "@playwright/test";
import { answer, button, expect, expectAccessible, open, sees, test } from "./support.ts";
import {
  classLink,
  handoutOf,
  makeClass,
  paste,
  saveMarks,
  setHomework,
} from "./teacher-support.ts";

/** The value of `+ - * /` and brackets, for a pupil who gives each operator the priority in `rank`. */
function worked(infix: string, rank: Record<string, number>): number {
  const tokens = infix.match(/\d+|\S/g) ?? [];
  const read = (lowest: number): number => {
    const first = tokens.shift() ?? "";
    let value = first === "(" ? read(1) : Number(first);
    if (first === "(") tokens.shift();
    while ((rank[tokens[0] ?? ""] ?? 0) >= lowest) {
      const sign = tokens.shift() ?? "";
      const right = read((rank[sign] ?? 0) + 1);
      value = { "+": value + right, "-": value - right, "*": value * right }[sign] ?? value / right;
    }
    return value;
  };
  return read(1);
}

const RIGHTLY = { "+": 1, "-": 1, "*": 2, "/": 2 };
const MULTIPLYING_FIRST = { ...RIGHTLY, "*": 3 };

async function questionsOf(page: Page, pupil: string): Promise<string[]> {
  const [, line = ""] = /papers = "(.*)"/.exec(handoutOf(await classLink(page, pupil))) ?? [];
  return line.split(";").map((question) => question.replace("evaluate: ", ""));
}

async function typedSheet(
  page: Page,
  pupil: string,
  rank: Record<string, number>,
): Promise<string> {
  const questions = await questionsOf(page, pupil);
  return questions.map((infix, at) => `${pupil},${at + 1},${worked(infix, rank)}\n`).join("");
}

test("a check-up leads to a follow-up, and a second check-up shows the change", async ({
  page,
  context,
}) => {
  test.slow();
  await makeClass(page, "7B", "Pupil One\nPupil Two");
  await button(page, "Change a question").click();
  await button(page, "Another question 1").click();
  await button(page, "Undo the last change").click();
  await page.keyboard.press("Escape");
  await setHomework(page, "Start", "Check-up");
  const one = await typedSheet(page, "Pupil One", MULTIPLYING_FIRST);
  await paste(page, `name,number,answer\n${one}${await typedSheet(page, "Pupil Two", RIGHTLY)}`);
  await saveMarks(page, "2 pupils");
  const grid = page.getByRole("region", { name: "Pupils by misconceptions" });
  await expect(grid.getByRole("row", { name: /Pupil One/ }).getByText("Holds")).toHaveCount(1);
  await expect(grid.getByRole("row", { name: /Pupil Two/ }).getByText("Secure")).toHaveCount(4);
  await expectAccessible(page);

  const addresses = new Set<string>();
  for (const goesBack of [true, false]) {
    await button(page, "Set each pupil a follow-up").click();
    await expect(page.getByRole("heading", { level: 1, name: "Follow-up to Start" })).toBeVisible();
    addresses.add(page.url());
    if (goesBack) await page.goBack();
  }
  expect(addresses.size).toBe(1);
  const [first = ""] = await questionsOf(page, "Pupil One");
  expect(worked(first, MULTIPLYING_FIRST)).not.toBe(worked(first, RIGHTLY));
  const pupil = await context.newPage();
  await pupil.goto(await classLink(page, "Pupil One"));
  await answer(pupil, `${worked(first, MULTIPLYING_FIRST)}`);
  await expect(button(pupil, "Question 1, needs another look")).toBeVisible();
  await button(pupil, "Give me a hint").click();
  await answer(pupil, `${worked(first, RIGHTLY)}`);
  await sees(pupil, "Right!");
  await button(pupil, "Hand in").click();
  const code = await pupil.getByLabel("Your hand-in code").inputValue();
  await pupil.close();
  await paste(page, code);
  await saveMarks(page, "1 pupil");
  await button(page, "Pupil One").click();
  await sees(page, "after first trying");
  await sees(page, "with 1 hint");
  await page.keyboard.press("Escape");

  await button(page, "Set a parallel check-up").click();
  await expect(page.getByRole("heading", { level: 1, name: "Start (2)" })).toBeVisible();
  await paste(page, `name,number,answer\n${await typedSheet(page, "Pupil One", RIGHTLY)}`);
  await saveMarks(page, "1 pupil");
  await expect(grid.getByRole("row", { name: /Pupil One/ })).toContainText("Secure before: holds");
});

test("the projector hides a value until the class has said it", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page, "starter");
  await expect(page.getByRole("listitem")).toHaveCount(4);
  const right = page.getByRole("img", { name: "Right" });
  await expect(right).toHaveCount(0);
  await expect(async () => {
    await button(page, "Reveal a step").click();
    await expect(right).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0] });
  await expectAccessible(page);

  await open(page, "class-board?rules=basic");
  await expect(button(page, "10, impossible")).toBeVisible();
  await page.getByRole("switch", { name: "Hide the value" }).check();
  await page.getByLabel("Found by", { exact: true }).fill("Table 3");
  await answer(page, "4+4+4/4");
  await sees(page, "0 of 21");
  await button(page, "Reveal it").click();
  await sees(page, "Table 3 made 9!");
  await button(page, /^Use /).click();
  await button(page, /^joining digits/).click({ delay: 700 });
  await page.keyboard.press("Escape");
  await expect(button(page, "10, open")).toBeVisible();
  await sees(page, "1 of 21");
  await expectAccessible(page);
});

test("practice is set as homework", async ({ page }) => {
  await makeClass(page, "7B", "Pupil One");
  await page.getByRole("radio", { name: "Work these out" }).check();
  await button(page, "Change a question").click();
  await button(page, "Write question 1").click();
  await page.getByRole("textbox", { name: "Question 1" }).fill("3 + 4 × 2");
  await button(page, "Use it").click();
  await sees(page, "Undo the last change");
  await page.keyboard.press("Escape");
  await setHomework(page, "Practice", "Work these out");
  await page.getByRole("switch", { name: "Step by step" }).check();
  await page.goto(await classLink(page, "Pupil One"));
  for (const [sign, result] of [
    [1, "8"],
    [0, "11"],
  ] as const) {
    await page.locator(".step-lines .last").getByRole("button").nth(sign).click();
    await page.getByLabel("Result").fill(result);
    await page.keyboard.press("Enter");
    await expect(page.getByLabel("Result")).toHaveCount(0);
  }
  await sees(page, "1 of 12 answered");
});
