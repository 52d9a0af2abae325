/**
 * Prints how long the page takes to mark 300 pupils with 100 answers each, and the longest that it
 * went without drawing a frame. Nothing fails for being slow.
 */

import { type Page, test } from "@playwright/test";
import { button, saved, sees, upload } from "../tests/support.ts";
import { makeClass, setHomework } from "../tests/teacher-support.ts";

const [PUPILS, RUNS] = [300, 3];

/** Each row of the blank table gets the key's answer, but one in five has one of its signs changed. */
async function filledTable(page: Page): Promise<string> {
  const table = await saved(page, () => button(page, "Blank table").click());
  await page.getByRole("link", { name: "Year", exact: true }).click();
  const archive = await saved(page, () => button(page, "Export the class").click());
  await page.goBack();
  const lists = [...archive.buffer.toString().matchAll(/^key = (.*)$/gm)];
  const key = lists.flatMap(([, list = ""]): string[] => JSON.parse(list));
  const [heading, ...rows] = table.buffer.toString().trimEnd().split("\n");
  const answers = key.map((text, at) => {
    const pupil = Math.floor(at / 100);
    const signs = [...text.matchAll(/[-+*/]/g)];
    const sign = signs[pupil % signs.length];
    if ((at + pupil) % 5 !== 0 || !sign) return text;
    const other = "+-*/".replace(sign[0], "")[Math.floor(pupil / 15) % 3];
    return text.slice(0, sign.index) + other + text.slice(sign.index + 1);
  });
  return [heading, ...rows.map((row, at) => `${row}"${answers[at]}"`)].join("\n");
}

/** The time until `text` is drawn, and the longest gap between two frames. */
async function timed(page: Page, text: string, action: () => Promise<void>): Promise<string> {
  await page.evaluate((awaited) => {
    const result = new Promise<string>((resolve) => {
      const begin = (): void => {
        const start = performance.now();
        let [last, longest, isDrawn] = [start, 0, false];
        const frame = (): void => {
          const now = performance.now();
          [last, longest] = [now, Math.max(longest, now - last)];
          if (isDrawn)
            resolve(`${Math.round(now - start)} ms, longest frame ${Math.round(longest)} ms`);
          else requestAnimationFrame(frame);
          isDrawn = document.body.textContent?.includes(awaited) ?? false;
        };
        requestAnimationFrame(frame);
      };
      for (const event of ["click", "change"])
        addEventListener(event, begin, { once: true, capture: true });
    });
    Object.assign(globalThis, { result });
  }, text);
  await action();
  return page.evaluate("result");
}

for (let run = 1; run <= RUNS; run++) {
  test(`marking, run ${run}`, async ({ page }) => {
    await makeClass(
      page,
      "Year",
      Array.from({ length: PUPILS }, (_, at) => `Pupil ${at + 1}`).join("\n"),
    );
    await page.getByLabel("Targets to draw from").fill("1 to 100");
    await setHomework(page, "Week 1", "Make each target");
    const table = await filledTable(page);
    await sees(page, "No work has been marked yet.");
    const marking = await timed(page, `${PUPILS} pupils marked`, () =>
      upload(page.getByLabel("Choose files"), "all.csv", table),
    );
    const saving = await timed(page, `${PUPILS} of ${PUPILS}`, () =>
      button(page, "Save the marks").click(),
    );
    const average = await page.locator(".figures dd").nth(1).textContent();
    console.log(
      `${table.split("\n").length - 1} answers, ${average} right: marked in ${marking}; saved in ${saving}`,
    );
  });
}
