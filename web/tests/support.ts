/** What the tests share. Each opens the built file from the disk, in a browser with nothing stored. */

import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PAGE } from "../tools/browser.ts";

export { expect };

/** A test fails if a page throws, breaks its content policy or asks for anything but itself. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!/^(file|blob|data|about):/.test(request.url())) faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** `address` is what follows `#/`. */
export async function open(page: Page, address = "puzzle"): Promise<void> {
  await page.goto(address ? `${PAGE}#/${address}` : PAGE);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function answerBox(page: Page): Locator {
  return page.getByRole("textbox", { name: "Your answer" });
}

export async function answer(page: Page, text: string): Promise<void> {
  await answerBox(page).fill(text);
  await answerBox(page).press("Enter");
}

/** Goes to a screen through the menu. The puzzle is reached from Play. */
export async function goTo(page: Page, screen: string): Promise<void> {
  const menu = page.getByRole("navigation", { name: "Screens" });
  const link = (within: Page | Locator, name: string): Locator =>
    within.getByRole("link", { name, exact: true });
  if (screen === "Puzzle") {
    await link(menu, "Play").click();
    await link(page, "The full board").click();
  } else if ((await link(menu, screen).count()) > 0) {
    await link(menu, screen).click();
  } else {
    await button(menu, "More").click();
    await link(page.getByRole("dialog"), screen).click();
  }
}

export async function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  await expect(within.getByText(text).first()).toBeVisible();
}

/** The file that `action` makes the page save. */
export async function saved(
  page: Page,
  action: () => Promise<void>,
): Promise<{ name: string; buffer: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

export async function upload(
  input: Locator,
  name: string,
  contents: string | Buffer,
): Promise<void> {
  await input.setInputFiles({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(contents),
  });
}

/** The link that the Share button gives. */
export async function shared(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Replaces the text of a code editor by keys, since it may undo the selection that `fill` makes. */
export async function retype(editor: Locator, text: string): Promise<void> {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}

/** Types a line at the playground's prompt, and waits for it to end. */
export async function enter(page: Page, line: string): Promise<void> {
  const log = page.getByRole("log");
  const before = await log.locator(".typed").count();
  await retype(page.getByRole("textbox", { name: "Prompt" }), line);
  await page.keyboard.press("Enter");
  await expect(log.locator(".typed")).toHaveCount(before + 1);
  await expect(log).toHaveAttribute("aria-busy", "false");
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ preload: false, iframes: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
  ).toEqual([]);
}
