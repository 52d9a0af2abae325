import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  answer,
  answerBox,
  button,
  expect,
  goTo,
  open,
  retype,
  saved,
  sees,
  test,
  upload,
} from "./support.ts";
import { makeClass } from "./teacher-support.ts";
import { fours } from "./terminal.ts";

async function playAs(page: Page, name: string): Promise<void> {
  await button(page, /^Player/).click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("each player has a board", async ({ page }) => {
  await open(page);
  await playAs(page, "Zoë B");
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  await playAs(page, "A");
  await sees(page, "0 of 101");
  await page.reload();
  await button(page, /^Player/).click();
  await button(page, "Zoë B").click();
  await sees(page, "1 of 101");
});

test("two tabs that save at once both keep their answers", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([open(page), open(other)]);
  const give = async (tab: Page, answers: string[]): Promise<void> => {
    for (const text of answers) await answer(tab, text);
  };
  await Promise.all([
    give(page, ["4-4", "4/4", "√4", "4-4/4", "4", "4+4/4"]),
    give(other, ["4+√4", "44/4-4", "4+4", "4/.4_", "4/.4", "44/4"]),
  ]);
  await sees(page, "12 of 101");
  await sees(other, "12 of 101");
});

test("a board that changes under a save is joined with it", async ({ page }) => {
  await open(page);
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  // Another tab's save, made to fall between this tab's reading and its writing.
  await page.evaluate(() => {
    const get = IDBObjectStore.prototype.get;
    IDBObjectStore.prototype.get = function (path) {
      IDBObjectStore.prototype.get = get;
      const board = 'format = 1\npuzzle = ""\n[own]\n24 = ["4!"]\n8 = ["4+4"]\n[given]\n[hints]\n';
      this.put(new TextEncoder().encode(board), path as string);
      return get.call(this, path);
    };
  });
  await answer(page, "4*4");
  await sees(page, "3 of 101");
});

test("work goes to the terminal and comes back", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  await open(page);
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  await button(page, "Player").click();
  const archive = await saved(page, () => button(page, "Export my work").click());
  writeFileSync(`${outputDir}/work.zip`, archive.buffer);
  execFileSync("unzip", ["-q", "work.zip"], { cwd: outputDir });
  expect(fours(outputDir, ["board", "--add", "4*4"])).toContain("2 of 101");
  const board = readFileSync(`${outputDir}/boards/classic_at-most_4444.toml`);
  await upload(page.getByLabel("Import work"), "classic_at-most_4444 (1).toml", board);
  await sees(page, "Added a board with 2 numbers");
  await upload(
    page.getByLabel("Import work"),
    "progress.toml",
    readFileSync("../tests/compat/v1/progress.toml"),
  );
  await sees(page, "Added progress");
  await upload(page.getByLabel("Import work"), "notes.toml", "hello");
  await sees(page, "is not a board");
  await page.keyboard.press("Escape");
  await sees(page, "2 of 101");
  await button(page, "Player").click();
  await page.getByRole("switch", { name: "done before" }).uncheck();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("A");
  await page.keyboard.press("Enter");
  await sees(page, "0 of 101");
  await button(page, /^Player/).click();
  await upload(page.getByLabel("Import work"), archive.name, archive.buffer);
  await sees(page, "1 of 101");
});

test("the page says so and goes on if storage is refused", async ({ page }) => {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  await open(page);
  await sees(page, "will not let the page keep your work");
  await answer(page, "4+4");
  await answer(page, "4*4");
  await sees(page, "2 of 101");
});

test("what a full browser could not take is stored once there is room", async ({ page }) => {
  await open(page);
  const makeRoom = await page.evaluateHandle(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return () => Object.assign(IDBObjectStore.prototype, { put });
  });
  await answer(page, "4+4");
  await sees(page, "no room left");
  await sees(page, "1 of 101");
  await makeRoom.evaluate((restore) => void restore());
  await answer(page, "4*4");
  await expect(page.getByText("no room left")).toHaveCount(0);
  await page.reload();
  await sees(page, "2 of 101");
});

test("a lost worker loses neither the board nor the answer", async ({ page }) => {
  await open(page);
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      Reflect.get(self, "foursBrowser").write = () => {
        throw new Error("out of memory");
      };
    });
  }
  await answer(page, "4*4");
  await sees(page, "could not finish that");
  await page.keyboard.press("Enter");
  await sees(page, "2 of 101");
});

test("a player's draft and script are theirs alone, and outlast a rename and a removal", async ({
  page,
}) => {
  const script = page.getByRole("textbox", { name: "Script" });
  await open(page);
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  await button(page, "Player").click();
  await expect(page.getByRole("switch", { name: "done before" })).toBeChecked();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Ann");
  await page.keyboard.press("Enter");
  await sees(page, "now belongs to Ann");
  await answerBox(page).fill("44-");
  await goTo(page, "Playground");
  await retype(script, "# Ann's");
  await playAs(page, "Bo");
  await expect(script).not.toContainText("Ann");
  await goTo(page, "Puzzle");
  await expect(answerBox(page)).toHaveValue("");

  await playAs(page, "ann");
  await button(page, /^Player/).click();
  await button(page, "Rename this player").click();
  await page.getByLabel("New name").fill("Anna");
  await button(page, "Rename").click();
  await button(page, "Player Anna").click();
  await button(page, "Remove this player").click();
  await button(page, "Remove").click();
  await sees(page, "0 of 101");
  await button(page, "Undo").click();
  await sees(page, "1 of 101");
  await expect(answerBox(page)).toHaveValue("44-");
  await goTo(page, "Playground");
  await expect(script).toHaveText("# Ann's");
});

test("a closed connection to the database is opened again", async ({ page }) => {
  await page.addInitScript(() => {
    const transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...args) {
      Reflect.set(window, "database", this);
      return transaction.apply(this, args);
    };
  });
  await open(page);
  await sees(page, "0 of 101");
  await page.evaluate("database.close()");
  await answer(page, "4+4");
  await sees(page, "1 of 101");
  await expect(page.getByText("will not let the page keep")).toHaveCount(0);
  await page.reload();
  await sees(page, "1 of 101");
});

test("what could not be stored can be exported, with its classes", async ({ page }) => {
  await page.addInitScript(() => {
    if (sessionStorage.getItem("has room")) return;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await makeClass(page, "7B", "Pupil One");
  const archive = await saved(page, () => button(page, "Export everything").click());
  await page.evaluate(() => sessionStorage.setItem("has room", "yes"));
  page.on("dialog", (leaving) => leaving.accept());
  await page.reload();
  await button(page, "Player").click();
  await upload(page.getByLabel("Import work"), archive.name, archive.buffer);
  await sees(page, "Added the class 7B");
});

test("all that release 1.1 stored in a browser opens", async ({ page }) => {
  const stored = readFileSync("../tests/compat/v1/browser-storage.json", "utf8");
  // Any file on the disk shares the page's storage in Chromium.
  await page.goto(new URL("../../tests/compat/v1/browser-storage.json", import.meta.url).href);
  await page.evaluate(async (json) => {
    const { localStorage: values, files } = JSON.parse(json);
    Object.assign(localStorage, values);
    const opening = indexedDB.open("fours", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("files");
      for (const path in files) store.put(new TextEncoder().encode(files[path]), path);
    };
    await new Promise((opened) => opening.addEventListener("success", opened));
  }, stored);
  await open(page);
  await sees(page, "2 of 11");
  await goTo(page, "Learn");
  await expect(page.getByRole("link", { name: /Halves/ })).toContainText("1 of 2 right");
  await goTo(page, "Playground");
  await expect(page.getByRole("textbox", { name: "Script" })).toContainText("# second");
  await page.getByRole("textbox", { name: "Prompt" }).press("ArrowUp");
  await expect(page.getByRole("textbox", { name: "Prompt" })).toHaveText(":convert 4!");
  await expect(page.locator("optgroup[label='My scripts'] option")).toHaveText(["first", "second"]);
  await playAs(page, "");
  await goTo(page, "Rules");
  await expect(button(page, /^House rules/)).toBeVisible();
  await button(page, /^Four fours/).click();
  await sees(page, "Four fours, in words");
  await goTo(page, "Puzzle");
  await sees(page, "1 of 101");
  await goTo(page, "Teacher");
  await page.getByRole("link", { name: /7B/ }).click();
  await expect(page.getByRole("link", { name: /^Week 1/ })).toContainText(/1 of 2 handed in.*67%/);
});

test("Copy says so when the browser refuses", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
  });
  await open(page);
  await button(page, "Share").click();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  await page.evaluate("document.execCommand = () => false");
  await button(page, "Copied").click();
  await sees(page, "It was not copied.");
});
