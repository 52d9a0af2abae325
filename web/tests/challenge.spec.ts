import type { Page } from "@playwright/test";
import { answer, answerBox, button, expect, goTo, open, sees, test } from "./support.ts";

/** An answer from four `digit`s and the four signs, found without the engine. */
function plainAnswer(target: number, digit: number): string {
  let sums = [`${digit}`];
  for (let count = 2; count <= 4; count++) {
    sums = sums.flatMap((sum) => [..."+-*/"].map((sign) => `${sum}${sign}${digit}`));
    const found = sums.find((sum) => Math.abs(Function(`return ${sum}`)() - target) < 1e-9);
    if (found) return found;
  }
  throw new Error(`${target} needs more than the four signs`);
}

async function solveOne(page: Page): Promise<void> {
  const digit = Number(await page.locator(".keypad .piece").first().innerText());
  const target = Number(await page.locator(".aimed").innerText());
  await answer(page, plainAnswer(target, digit));
  await expect(button(page, `${target}, made`)).toBeInViewport();
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("a first visit opens on one target, and its level leads on", async ({ page }) => {
    await open(page, "");
    await sees(page, "Level 1");
    await expect(page.locator(".keys:not(.edits) .key")).toHaveText(["+", "−", "×", "÷"]);
    await expect(button(page, "Delete")).toBeInViewport({ ratio: 1 });
    await answer(page, "4+4+4+4+4");
    await expect(page.locator(".note.bad")).toBeInViewport({ ratio: 1 });
    await page.reload();
    await expect(answerBox(page)).toHaveValue("4+4+4+4+4");
    for (const onward of ["Next puzzle", "Next puzzle", "Next level"]) {
      await solveOne(page);
      await page.getByText(onward).click();
    }
    await sees(page, "Level 2");
    await expect(button(page, "open bracket")).toBeInViewport({ ratio: 1 });
    await open(page, "");
    await expect(page.getByRole("link", { name: "Four signs 3 of 3 stars" })).toBeVisible();
    await page.getByRole("link", { name: "The full board" }).click();
    await sees(page, "3 of 101");
  });
});

test("daily puzzles earn a streak, which a missed day ends", async ({ page }) => {
  await open(page, "play");
  for (const [day, streak] of [
    ["2027-02-28", "1 day"],
    ["2027-03-01", "2 days"],
    ["2027-03-03", "1 day"],
  ]) {
    await page.clock.setFixedTime(`${day}T12:00`);
    await page.reload();
    await page.getByRole("link", { name: "Play today’s puzzles" }).click();
    await expect(page.locator(".goals .cell")).toHaveCount(5);
    await solveOne(page);
    await goTo(page, "Play");
    await sees(page, `${streak} in a row`);
  }
});

test("a question is read aloud only by a voice on the device", async ({ page }) => {
  await page.addInitScript(() => {
    const voices = [{ lang: "en-GB", localService: location.hash.includes("brackets") }];
    const speak = ({ text }: { text: string }) => (document.body.dataset.said = text);
    const value = { getVoices: () => voices, speak, cancel() {} };
    Object.defineProperty(window, "speechSynthesis", { value });
    Object.assign(window, {
      SpeechSynthesisUtterance: class {
        constructor(readonly text: string) {}
      },
    });
  });
  await open(page, "play/brackets");
  await button(page, "Read aloud").click();
  await expect(page.locator("body")).toHaveAttribute("data-said", /open \w+, 4 +plus +4, close/);
  await open(page, "play/root");
  await page.reload();
  await sees(page, "Square roots");
  await expect(button(page, "Read aloud")).toHaveCount(0);
});
