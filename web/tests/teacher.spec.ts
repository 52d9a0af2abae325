import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "@playwright/test";
import {
  answer,
  button,
  expect,
  expectAccessible,
  open,
  saved,
  sees,
  test,
  upload,
} from "./support.ts";
import {
  classLink,
  handoutOf,
  makeClass,
  paste,
  saveMarks,
  setHomework,
  signIn,
} from "./teacher-support.ts";
import { fours } from "./terminal.ts";

function sample(name: string): string {
  return readFileSync(`../tests/class/${name}`, "utf8");
}

function link(page: Page, name: string): Locator {
  return page.getByRole("link", { name, exact: true });
}

async function setThreeTargets(page: Page): Promise<void> {
  await makeClass(page, "7B", "Pupil One\nPupil Two\nPupil <b>3</b> Three");
  await page.getByLabel("Targets to draw from").fill("7 to 9");
  await setHomework(page, "Week 1", "Make each target");
}

/** `tests/cli/classes.rs` takes the same files through the shell, to the same mark book. */
test("thirty pupils go through two homeworks to the mark book", async ({ page, context }) => {
  test.slow();
  await makeClass(page, "7B", sample("roster.csv"));
  for (const [group, level, count] of [
    ["Red", "Easy", "6"],
    ["Green", "Medium", "10"],
    ["Blue", "Hard", "12"],
  ] as const) {
    await page.getByLabel(`Difficulty for ${group}`).selectOption(level);
    await page.getByLabel(`Questions for ${group}`).fill(count);
  }
  await expect(page.frameLocator("iframe").getByText("Pupil 01")).toBeVisible();
  await expectAccessible(page);

  // The answers in the sample files are to these two assignments, which the first format stored.
  await link(page, "7B").click();
  await page
    .getByLabel("Import homework")
    .setInputFiles([1, 2].map((n) => `../tests/class/week${n}.toml`));
  await sees(page, "Added to 7B: Week 2.");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /^Week 1/ }).click();

  await upload(page.getByLabel("Choose files"), "week1.csv", sample("week1.csv"));
  await sees(page, "Who is “Puipl 07”?");
  await sees(page, "27 pupils marked");
  await expect(button(page, "Save the marks")).toBeDisabled();
  await expectAccessible(page);
  await button(page.getByRole("region", { name: "Marks to save" }), "Pupil 07").click();
  await saveMarks(page, "28 pupils");

  // The late pupil answers through the class's link, and hands in a code.
  const pupil = await context.newPage();
  await pupil.goto(await classLink(page));
  await signIn(pupil, "Pupil 29");
  for (const [at, reply] of sample("week1-late-replies.txt").trimEnd().split("\n").entries()) {
    await sees(pupil, `Question ${at + 1} of 12`);
    await answer(pupil, reply);
  }
  const code = await pupil.getByLabel("Your hand-in code").inputValue();
  await pupil.close();
  await page.reload();
  await paste(page, `Sorry that it is late! ${code}`);
  await page.getByRole("switch", { name: "New work is late" }).check();
  await saveMarks(page, "1 pupil");
  await sees(page, "29 of 30");
  await button(page, "Feedback cards").click();
  await expect(page.frameLocator("iframe").getByText("Pupil 29")).toBeVisible();
  await page.keyboard.press("Escape");

  await link(page, "7B").click();
  await page.getByRole("link", { name: /^Week 2/ }).click();
  await upload(page.getByLabel("Choose files"), "week2.csv", sample("week2.csv"));
  await saveMarks(page, "30 pupils");

  await link(page, "Mark book").click();
  await page.reload();
  await expect(page.getByRole("row", { name: /Pupil 29/ })).toContainText("11/12Late");
  await expect(page.getByRole("row", { name: /Pupil 30/ })).toContainText("Not handed in");
  await expectAccessible(page);
  const book = await saved(page, () => button(page, "Save as a spreadsheet").click());
  expect(book.buffer.toString()).toBe(`\ufeff${sample("markbook.csv")}`);
});

test("the link holds no name and no key, and gives the help that was chosen", async ({ page }) => {
  await setThreeTargets(page);
  const plain = await classLink(page);
  const handout = handoutOf(plain);
  expect(handout).toContain("make: 7");
  expect(handout).not.toMatch(/pupil (one|two)|key =/i);
  await page.getByRole("switch", { name: "Instant feedback" }).check();
  await page.getByRole("switch", { name: "Hints" }).check();
  const helped = await classLink(page);

  await page.goto(plain);
  await signIn(page, "Pupil");
  await sees(page, "is not on the class list");
  await signIn(page, "two, pupil");
  await answer(page, "4+4+4/4");
  await sees(page, "Question 2 of 3");
  await expect(button(page, "Question 1, answered")).toBeVisible();
  await expect(button(page, "Give me a hint")).toHaveCount(0);

  await page.goto(helped);
  await page.reload();
  await button(page, "Question 1, needs another look").click();
  await button(page, "Give me a hint").click();
  await sees(page, "It uses");
  await answer(page, "44/4-4");
  await sees(page, "Right!");
  await expectAccessible(page);
  await page.goto(plain.slice(0, -20));
  await sees(page, "This homework cannot be opened.");
});

test("the file works by itself, and its hand-in is marked in a folder", async ({
  page,
  context,
}, info) => {
  await setThreeTargets(page);
  const file = await saved(page, () => button(page, "Save the file").click());
  expect(file.buffer.toString()).not.toMatch(/Pupil (One|Two)/);
  mkdirSync(info.outputPath("work"), { recursive: true });
  writeFileSync(info.outputPath(file.name), file.buffer);

  const pupil = await context.newPage();
  await pupil.goto(pathToFileURL(info.outputPath(file.name)).href);
  await signIn(pupil, "Pupil One");
  await answer(pupil, "44/4-4");
  await button(pupil, "Hand in").click();
  await sees(pupil, "You have not answered 2 questions.");
  const handIn = await saved(pupil, () => button(pupil, "Save my answers").click());
  writeFileSync(info.outputPath("work", handIn.name), handIn.buffer);
  writeFileSync(info.outputPath("work", "Pupil Two.txt"), "7 = 44/4-4\n8 = 4+4\n");
  writeFileSync(info.outputPath("work", "photo.jpg"), "");

  await pupil.close();
  await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("work"));
  await sees(page, "was left out");
  await saveMarks(page, "2 pupils");
  await expect(page.getByRole("row", { name: /Pupil One/ })).toContainText("1/3");
  await expect(page.getByRole("row", { name: /Pupil Two/ })).toContainText("2/3");
  await sees(page, "Pupil <b>3</b> Three");
});

test("a misread column is put right, and a workbook is read", async ({ page }) => {
  await setThreeTargets(page);
  await paste(page, "name,from,target,answer\nHome,Pupil Two,7,44/4-4\n");
  await sees(page, "Who is “Home”?");
  await button(page, "See how it was read").click();
  await expect(page.getByRole("cell", { name: "Home name" })).toBeVisible();
  await page.getByLabel("Column B holds").selectOption("name");
  await expect(page.getByRole("cell", { name: "Pupil Two name" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await saveMarks(page, "1 pupil");

  await page.getByLabel("Choose files").setInputFiles("../tests/sheets/openpyxl.xlsx");
  await sees(page, /^Who is/);
});

test("a class is exported, erased and imported, and the shell shares its files", async ({
  page,
}, info) => {
  await setThreeTargets(page);
  await paste(page, "Name: Pupil One\n7 = 44/4-4");
  await saveMarks(page, "1 pupil");
  await link(page, "7B").click();
  const archive = await saved(page, () => button(page, "Export the class").click());
  await button(page, "Erase this class").click();
  await button(page, "Erase for good").click();
  await sees(page, "Your first class");
  await page.reload();
  await sees(page, "Your first class");
  await upload(page.getByLabel("Import a class"), archive.name, archive.buffer);
  await sees(page, "Added to 7B: 3 pupils, Week 1.");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /^7B/ }).click();
  await sees(page, "1 of 3 handed in");

  // The archive is not compressed, so the assignment stands in it as it is.
  const home = info.outputPath("shell");
  mkdirSync(home, { recursive: true });
  const [assignment = ""] =
    /format = 2\nid = "\w+"\ntitle.*?(?=PK)/s.exec(archive.buffer.toString()) ?? [];
  writeFileSync(`${home}/week1.toml`, assignment);
  fours(home, ["check", "-", "--assignment", "week1.toml", "--record"], "Name: Pupil Two\n8 = 4+4");
  await page.getByLabel("Import homework").setInputFiles(`${home}/week1.toml`);
  await sees(page, "2 of 3 handed in");
});

test("the pupils of a class are edited", async ({ page }) => {
  await makeClass(page, "7B", "Pupil One\nPupil Two");
  await open(page, "teacher/pupils?class=7B");
  await page.getByLabel("Name, row 2").fill("Pupil One");
  await page.keyboard.press("Tab");
  await sees(page, "Your last change is not saved.");
  await page.getByLabel("Name, row 2").fill("Pupil Two");
  await page.getByLabel("Group, row 2").fill("Red");
  await page.keyboard.press("Tab");
  await sees(page, "2 pupils in 1 group");
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByLabel("Group, row 2")).toHaveValue("Red");

  await button(page, "Remove Pupil One").dblclick();
  await sees(page, "1 pupil in 1 group");
  await button(page, "Bring back Pupil One").click();
  await sees(page, "2 pupils in 1 group");
});

test("marking under review outlasts a change of screen, and Discard can be undone", async ({
  page,
}) => {
  await setThreeTargets(page);
  await paste(page, "Name: Pupil One\n7 = 44/4-4");
  await link(page, "7B").click();
  await page.getByRole("link", { name: /^Week 1/ }).click();
  await button(page, "Discard").click();
  await button(page, "Bring it back").click();
  await saveMarks(page, "1 pupil");
  await sees(page, "Never exported.");

  await button(page, "Tick paper in a grid").click();
  await button(page, "Pupil Two, question 2, blank").dblclick();
  await page.getByLabel("What they wrote").fill("4+4+4/4");
  await button(page, "The rest are right for Pupil Two").click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("row", { name: /Pupil Two/ })).toContainText("2/3");
  await button(page, "Pupil Two").click();
  await button(page, "Mark it right").click();
  await sees(page.getByRole("dialog"), "3/3");
});

test("a pupil's own link opens their own work", async ({ page }) => {
  await setThreeTargets(page);
  const [one, two] = [await classLink(page, "Pupil One"), await classLink(page, "Pupil Two")];
  await button(page, "Get the link").click();
  await button(page, "Show a QR code").click();
  await expect(page.getByRole("img", { name: "The link as a QR code" })).toBeVisible();
  await page.goto(one);
  await answer(page, "44/4-4");
  await sees(page, "1 of 3 answered");
  await page.goto(two);
  await sees(page, "Pupil Two");
  await sees(page, "0 of 3 answered");
});

test("the class board shows each answer, who found it, and its working", async ({ page }) => {
  await open(page, "class-board");
  for (const [name, text, news] of [
    ["Pupil One", "44/4-4", "Pupil One made 7!"],
    ["Pupil Two", "4+4-4/4", "Pupil Two found another way to make 7!"],
    ["Table 3", "4-4/4+4", "Pupil Two found that way first."],
    ["Table 3", "444", "This makes 444, which is not a target."],
  ] as const) {
    await page.getByLabel("Found by", { exact: true }).fill(name);
    await answer(page, text);
    await sees(page, news);
  }
  await page.reload();
  await sees(page, "1 of 101");
  await expectAccessible(page);
  await button(page, /^7, .* found by Pupil One, 2 ways$/).click();
  await sees(page.getByRole("dialog"), "Pupil Two");
  await button(page, "Working").first().click();
  await expect(page.getByRole("dialog", { name: "The working" })).toBeVisible();
});

test("ticking leaves typed work alone, and a joiner's marks stay in their columns", async ({
  page,
}) => {
  await setThreeTargets(page);
  await paste(page, "name,target,answer\nPupil One,8,4+4\nPupil One,7,4*4");
  await saveMarks(page, "1 pupil");
  await button(page, "Tick paper in a grid").click();
  await expect(button(page, "Pupil One, question 1, wrong as handed in")).toBeVisible();
  await button(page, "The rest are right for Pupil One").click();
  await page.keyboard.press("Escape");
  await link(page, "7B").click();
  await link(page, "Pupils").click();
  await button(page, "Add pupils").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Pupil Four");
  await button(page, "Add them").click();
  await sees(page, "4 pupils");
  await link(page, "Homework").click();
  await link(page, "Set homework").click();
  await setHomework(page, "Week 2", "Work these out");
  await link(page, "7B").click();
  await link(page, "Mark book").click();
  const cells = (pupil: RegExp): Locator =>
    page.getByRole("row", { name: pupil }).getByRole("cell");
  await expect(cells(/Pupil One/).first()).toContainText("2/3");
  await expect(cells(/Pupil Four/)).toHaveText(["Not set", "Not handed in", "0/12", ""]);
});
