import {
  button,
  enter,
  expect,
  open,
  retype,
  saved,
  sees,
  shared,
  test,
  upload,
} from "./support.ts";

test("the prompt has a preview, completion and a history that lasts", async ({ page }) => {
  await open(page, "playground");
  const prompt = page.getByRole("textbox", { name: "Prompt" });
  await enter(page, "let nine = 4/.4_");
  await page.reload();
  await prompt.press("ArrowUp");
  await expect(prompt).toHaveText("let nine = 4/.4_");
  await retype(prompt, "4+ni");
  await prompt.press("Tab");
  await expect(page.getByRole("option", { name: "nine" })).toBeVisible();
  await prompt.press("Tab");
  await expect(prompt).toHaveText("4+nine");
  await sees(page, "= 13");
});

test("a stopped search leaves the names and the rules as they were", async ({ page }) => {
  await open(page, "playground");
  await enter(page, ":rules wheeler");
  await enter(page, "let six = gamma(4)");
  await page.keyboard.insertText(":search 0..40000 --effort 4");
  await page.keyboard.press("Enter");
  await button(page, "Stop").click();
  await sees(page, "Stopped");
  await enter(page, "six*six+4-4");
  await sees(page.getByRole("log"), /^36/);
});

test("a script is opened, coloured, checked as it is typed, run and saved", async ({ page }) => {
  await open(page, "playground");
  const text = "# é\n44/4\ntwo := 2\nprint 4/(two-2)\n";
  await upload(page.getByLabel("Open"), "mine.fours", `\u{feff}${text.replaceAll("\n", "\r\n")}`);
  await expect(page.locator(".script .token-comment")).toHaveText(["# é"]);
  const underlined = async (): Promise<string> =>
    (await page.locator(".cm-lintRange-error").allTextContents()).join("");
  const script = page.getByRole("textbox", { name: "Script" });
  await script.press("ControlOrMeta+End");
  await page.keyboard.insertText("print two + tow");
  await expect.poll(underlined).toBe("tow");
  await sees(page, /^Line 5: /);
  await script.press("Shift+Home");
  await script.press("Backspace");
  await expect.poll(underlined).toBe("");
  await button(page, "Run").click();
  await sees(page.getByRole("log"), "44/4 = 11");
  await expect.poll(underlined).toBe("(two-2)");
  await page.reload();
  const file = await saved(page, () => button(page, "Save").click());
  expect([file.name, file.buffer.toString()]).toEqual(["mine.fours", text]);
  for (const choice of ["tour", "ducci", "mine"])
    await page.getByLabel("Scripts").selectOption({ label: choice });
  await expect(page.locator(".script .token-comment")).toHaveText(["# é"]);
});

test("each run starts afresh, and a reload keeps the names without the work", async ({ page }) => {
  await open(page, "playground");
  const log = page.getByRole("log");
  await upload(page.getByLabel("Open"), "a.fours", "44/4\n:set digits 5\nn := 7\nprint n*n");
  await expect(page.getByRole("textbox", { name: "Script" })).toContainText("n := 7");
  for (const runs of [1, 2]) {
    await button(page, "Run").click();
    await expect(log.getByText("44/4 = 11")).toHaveCount(runs);
    await expect(log).toHaveAttribute("aria-busy", "false");
  }
  await page.reload();
  await enter(page, "print n + 100");
  await sees(log, /^107/);
});

test("a block is typed whole, and endless code ends in a limit or with Stop", async ({ page }) => {
  await open(page, "playground");
  const prompt = page.getByRole("textbox", { name: "Prompt" });
  await retype(prompt, "for n in 2..3");
  await page.keyboard.press("Enter");
  await expect(prompt.locator(".cm-line")).toHaveCount(2);
  await page.keyboard.insertText("print 111*n\nend");
  await page.keyboard.press("Enter");
  await sees(page.getByRole("log"), /^333/);
  await enter(page, "f(n) := f(n + 1)");
  await enter(page, "print f(1)");
  await sees(page.getByRole("log"), "calls can be nested at most");
  await retype(prompt, "while true\nend");
  await page.keyboard.press("Enter");
  await button(page, "Stop").click();
  await sees(page, "Stopped");
});

test("the editor has hovers and goes to definitions", async ({ page }) => {
  await open(page, "playground");
  await upload(page.getByLabel("Open"), "a.fours", "top := 9\n44/4 - 4\nprint top");
  await page.locator(".script .token-number", { hasText: "44" }).hover();
  await expect(page.locator(".script-hover")).toContainText("spends 4 fours");
  const script = page.getByRole("textbox", { name: "Script" });
  await script.press("ControlOrMeta+End");
  await script.press("F12");
  await expect
    .poll(() => page.evaluate(() => getSelection()?.anchorNode?.textContent))
    .toMatch(/^top/);
});

test("an example runs, and a file that a command writes can be saved", async ({ page }) => {
  await open(page, "playground");
  await page.getByLabel("Scripts").selectOption({ label: "ducci" });
  await button(page, "Run").click();
  await sees(page.getByRole("log"), "all zeros");
  await expect(page.getByRole("log")).toHaveAttribute("aria-busy", "false");
  await enter(page, ":ducci 1 2 3 4 --svg game.svg");
  const file = await saved(page, () => button(page, "Save game.svg").click());
  expect(file.buffer.toString()).toContain("<svg");
});

test("a link carries a script as text, and does not run it", async ({ page, browser }) => {
  await open(page, "playground");
  const text = "# <img src=x onerror=alert(1)> </script>";
  await upload(page.getByLabel("Open"), "a.fours", text);
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveText(text);
  const friend = await browser.newPage();
  await friend.goto(await shared(page));
  await expect(friend.getByRole("textbox", { name: "Script" })).toHaveText(text);
  await expect(friend.locator(".typed, img[src=x]")).toHaveCount(0);
  await friend.close();
});
