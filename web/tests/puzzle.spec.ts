import { answer, answerBox, button, expect, open, sees, test } from "./support.ts";

test("an answer goes on the board, and is there after a reload", async ({ page }) => {
  await open(page);
  await answer(page, "44/4 - 4");
  await expect(page.getByText("1 of 101")).toBeVisible();
  await answer(page, "4+4-4/4");
  await sees(page, "A new way to make 7!");
  await page.reload();
  await button(page, "7, made").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
});

test("the keypad has only what the rules allow, and dims what is spent", async ({ page }) => {
  await open(page, "puzzle?rules=basic");
  await expect(button(page, "square root")).toHaveCount(0);
  for (const key of ["4", "addition", "4", "multiplication", "4"])
    await button(page, key).last().click();
  await expect(answerBox(page)).toHaveValue("4+4×4");
  await expect(button(page, "4, spent")).toHaveCount(3);
  await expect(page.getByLabel("Preview")).toContainText("= 20");
  await button(page, "Delete").click();
  await expect(button(page, "4, spent")).toHaveCount(2);
});

test("a mistake is underlined in place, and an unfinished answer is none", async ({ page }) => {
  await open(page);
  await answerBox(page).fill("√4×5");
  await expect(page.locator(".entry .mistake")).toHaveText("5");
  await expect(answerBox(page)).toHaveAccessibleDescription(/digit 5/);
  await answerBox(page).fill("(4+");
  await expect(answerBox(page)).toHaveAttribute("aria-invalid", "false");
  await answerBox(page).press("Enter");
  await expect(answerBox(page)).toHaveAttribute("aria-invalid", "true");
  await expect(answerBox(page)).toHaveValue("(4+");
});

test("a false claim has its slip named, and no way round the rules is offered", async ({
  page,
}) => {
  await open(page);
  await answer(page, "32 = 4+4*4");
  await sees(page, /left to right/);
  await answer(page, "4+4+4+4+4");
  await expect(page.locator(".note.bad")).toContainText("Too many fours");
  await expect(page.locator("main")).not.toContainText("--");
  await sees(page, "0 of 101");
});

test("a word gets no programmer's advice", async ({ page }) => {
  await open(page);
  await answer(page, "hint");
  await expect(page.locator(".note.bad")).toHaveText("hint is not a number or a sign.");
});

test("working in steps is one answer", async ({ page }) => {
  await open(page, "puzzle?rules=countdown");
  for (const key of ["75", "multiplication", "3"]) await button(page, key).click();
  await expect(page.getByLabel("Preview")).toContainText("= 225");
  for (const key of ["Next step", "225, from a step", "subtraction", "6", "Check"])
    await button(page, key).click();
  await expect(button(page, "219, made")).toBeVisible();
  await answer(page, "100+25=125x3=375");
  await expect(button(page, "375, made")).toBeVisible();
});

test("hints last, and the answer that they give away does not count", async ({ page }) => {
  await open(page);
  await button(page, "3, not made yet").click();
  await button(page, "Hints").click();
  await button(page, "Give me a hint").click();
  await sees(page, "3 can be made");
  await page.reload();
  await button(page, "3, not made yet").click();
  await button(page, "Hints").click();
  for (const seen of [1, 2, 3]) {
    await expect(page.locator(".note.hint")).toHaveCount(seen);
    await button(page, "Next hint").click();
  }
  await button(page, "Show me the answer").click();
  await expect(page.getByRole("dialog").getByRole("math")).toHaveAccessibleName("4 − 4 ÷ 4");
  await page.keyboard.press("Escape");
  await answer(page, "4-4/4");
  await sees(page, "you were shown that one");
  await expect(button(page, "3, answer shown")).toBeVisible();
});

test("the working goes a step at a time, with its tree and its trap", async ({ page }) => {
  await open(page);
  await answerBox(page).fill("4+4*4");
  await button(page, "Show the working").click();
  await expect(page.locator(".tree .next")).toHaveText("×");
  await button(page, "Next").click();
  await expect(page.locator(".tree .next")).toHaveText("+");
  await button(page, "Next").click();
  await sees(page.getByRole("dialog"), "= 20");
  await sees(page, /left to right would give 32/);
});

test("RPN is out of sight until it is switched on, and then has a live stack", async ({ page }) => {
  await open(page);
  const stack = page.getByRole("list", { name: "Stack" });
  await expect(stack).toHaveCount(0);
  await button(page, "More").click();
  await page.getByRole("dialog").getByRole("switch", { name: "RPN" }).check();
  await page.keyboard.press("Escape");
  for (const key of ["4", "Space", "4", "factorial"]) await button(page, key).last().click();
  await expect(stack.getByRole("listitem")).toHaveText(["4", "24"]);
  await button(page, "addition").click();
  await button(page, "Check").click();
  await expect(button(page, "28, made")).toBeVisible();
});

test("an answer that misses the number aimed at is not praised", async ({ page }) => {
  await open(page);
  await button(page, "3, not made yet").click();
  await answer(page, "4+4+4/4");
  await expect(page.locator(".note.bad")).toContainText(/9.*3/);
  await sees(page, "0 of 101");
  await answer(page, "(4+4+4)/4");
  await sees(page, "Yes! You made 3.");
  await answer(page, "4+4+4/4");
  await sees(page, "2 of 101");
});

test("Predict first hides the value until the answer is checked", async ({ page }) => {
  await open(page);
  await page.getByRole("switch", { name: "Predict first" }).check();
  await answerBox(page).fill("4+4*4");
  await expect(page.getByLabel("Preview")).toContainText("= ?");
  await answerBox(page).press("Enter");
  await expect(page.getByLabel("Preview")).toContainText("= 20");
});

test("starting again can be undone", async ({ page }) => {
  await open(page);
  await answer(page, "4+4");
  await button(page, "Start again").click();
  await sees(page, "0 of 101");
  await answer(page, "4*4");
  await sees(page, "1 of 101");
  await button(page, "Bring back the old board").click();
  await sees(page, "2 of 101");
});

test("the board and its dialog work by keyboard alone", async ({ page }) => {
  await open(page);
  await expect(answerBox(page)).toBeFocused();
  await button(page, "0, not made yet").focus();
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(answerBox(page)).toBeFocused();
  await button(page, "Hints").press("Enter");
  await expect(page.getByRole("dialog", { name: "Make 11" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Hints")).toBeFocused();
});

test("an answer past every limit gets a message, and the next one is taken", async ({ page }) => {
  await open(page);
  for (const text of [
    `${"(".repeat(5000)}4${")".repeat(5000)}`,
    "((4!)!)!",
    "4^4^4^4",
    "<img src=x>",
  ]) {
    await answer(page, text);
    await expect(page.locator(".note.bad")).toBeVisible();
  }
  await answer(page, `${"√(".repeat(60)}4/4${")".repeat(60)}`);
  await sees(page, "1 of 101");
});
