/** Steps that the teacher's tests and the benchmark share. */

import { inflateSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { PAGE } from "../tools/browser.ts";
import { button, expect, open, sees } from "./support.ts";

/** It ends on the form that sets homework. */
export async function makeClass(page: Page, name: string, names: string): Promise<void> {
  await open(page, "teacher");
  await page.getByLabel("Name of the class").fill(name);
  await page.getByRole("textbox", { name: "Pupils" }).fill(names);
  await button(page, "Make the class").click();
  await sees(page, "Each pupil gets a sheet with their name on it.");
}

export async function setHomework(
  page: Page,
  title: string,
  kind: string | Locator,
): Promise<void> {
  await page.getByLabel("Title").fill(title);
  await (typeof kind === "string" ? page.getByRole("radio", { name: kind }) : kind).check();
  await button(page, "Set this homework").click();
  await expect(page.getByRole("heading", { level: 1, name: title })).toBeVisible();
}

const PUBLISHED = "https://example.org/fours.html";

/** The link for the class or for one pupil, turned back to the page under test. */
export async function classLink(page: Page, pupil?: string): Promise<string> {
  await button(page, "Get the link").click();
  if (pupil) await page.getByRole("combobox", { name: "For" }).selectOption(pupil);
  await page.getByLabel("Web address of the page").fill(PUBLISHED);
  const link = await page.getByRole("textbox", { name: /^Link/ }).last().inputValue();
  await page.keyboard.press("Escape");
  return link.replace(PUBLISHED, PAGE);
}

/** The text of the handout in a link. */
export function handoutOf(link: string): string {
  return inflateSync(Buffer.from(link.split("work=")[1] ?? "", "base64url")).toString();
}

export async function signIn(page: Page, name: string): Promise<void> {
  await page.getByLabel("Your whole name").fill(name);
  await button(page, "Start").click();
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Or paste what was handed in").fill(text);
  await button(page, "Mark what is pasted").click();
}

/** `pupils` is such as "3 pupils". */
export async function saveMarks(page: Page, pupils: string): Promise<void> {
  await sees(page, `${pupils} marked, not saved yet`);
  await button(page, "Save the marks").click();
  await sees(page, `The marks of ${pupils} are saved.`);
}
