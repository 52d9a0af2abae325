import type { Page } from "@playwright/test";
import { answer, button, expect, open, sees, test } from "./support.ts";
import { classLink, makeClass, setHomework } from "./teacher-support.ts";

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

test("no practice shows keyboard notation, in a question, a hint or the working", async ({
  page,
}) => {
  await open(page, "learn");
  const skills = page.locator("main a[href*='skill=']");
  await expect(skills.nth(7)).toBeVisible();
  for (const skill of await skills.evaluateAll((all) => all.map((it) => it.getAttribute("href")))) {
    await open(page, skill?.slice(2));
    for (let question = 0; question < 3; question++) {
      await button(page, "Hint").click();
      await expect(page.locator(".note").first()).toBeVisible();
      await expectSchoolNotation(page);
      await button(page, "Show me").click();
      await expect(button(page, "Next question")).toBeVisible();
      await expectSchoolNotation(page);
      await button(page, "Next question").click();
    }
  }
});

test("no homework shows keyboard notation, in a question, its feedback or a hint", async ({
  page,
  context,
}) => {
  await makeClass(page, "7B", "Pupil One");
  const [form, kinds] = [
    page.url(),
    page.getByRole("group", { name: "Kind of sheet" }).getByRole("radio"),
  ];
  await expect(kinds.nth(9)).toBeAttached();
  const count = await kinds.count();
  for (let kind = 0; kind < count; kind++) {
    await page.goto(form);
    await page.getByLabel(/^Difficulty/).selectOption("Hard");
    await setHomework(page, `Week ${kind}`, kinds.nth(kind));
    for (const name of ["Instant feedback", "Hints"]) {
      await page.getByRole("switch", { name }).check();
    }
    const link = await classLink(page, "Pupil One");
    const pupil = await context.newPage();
    await pupil.goto(link);
    await expect(pupil.getByRole("heading", { level: 1 })).toHaveText(`Week ${kind}`);
    const questions = button(pupil, /^Question \d+,/);
    await expect(questions.first()).toBeVisible();
    // The last questions are the hardest, and have the most signs.
    for (const question of (await questions.all()).slice(-3)) {
      await question.click();
      await answer(pupil, "2^9*sqrt(4)");
      await button(pupil, "Give me a hint").click();
      await expect(pupil.locator(".note.hint")).toBeVisible();
      await expectSchoolNotation(pupil);
    }
    await pupil.close();
  }
});

test("the list of puzzles shows no keyboard notation", async ({ page }) => {
  await open(page, "rules?rules=basic");
  const puzzles = page.locator(".preset, .in-words");
  await expect(puzzles.filter({ hasText: "for beginners" })).toHaveCount(2);
  expect((await puzzles.allTextContents()).join()).not.toMatch(KEYBOARD_NOTATION);
});

test("the four numbers game shows no keyboard notation", async ({ page }) => {
  await open(page, "four-numbers?corners=2^5;sqrt(2);3*4;1/3");
  await sees(page, "Score");
  await expectSchoolNotation(page);
});

test("a change of region reaches a level's keys and a corner's decimal mark", async ({ page }) => {
  await open(page, "play/point");
  await expect(button(page, "point")).toHaveText(".");
  await button(page, "Region").click();
  await button(page, /^Continental Europe/).click();
  await expect(button(page, "point")).toHaveText(",");
  await open(page, "four-numbers?corners=1,5;2;3;9");
  await sees(page.getByRole("region", { name: "Picture" }), "1,5");
});
