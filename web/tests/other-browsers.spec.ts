/** The main jobs in Firefox and in Safari's engine, from a disk and over http. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath, pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import { PAGE } from "../tools/browser.ts";
import { type Driver, FIREFOX, startFirefox, startWebKit, WEBKIT } from "./drivers.ts";

type Step =
  | [action: "sees" | "press" | "go" | "read" | "download", words: string]
  | [action: "fill" | "submit", label: string, text: string];

/** Runs inside the page, and gives what the last step read. */
async function perform(steps: Step[]): Promise<string> {
  const screen = (): string => document.getElementById("app")?.textContent ?? "";
  const pause = (): Promise<void> => new Promise((done) => setTimeout(done, 50));
  async function found<T>(what: string, look: () => T | undefined | false): Promise<T> {
    for (const end = Date.now() + 90_000; Date.now() < end; await pause()) {
      const thing = look();
      if (thing) return thing;
    }
    throw new Error(`no "${what}" in: ${screen()}`);
  }
  const all = <T extends Element>(selector: string): T[] => [
    ...document.querySelectorAll<T>(selector),
  ];
  const box = (label: string): Promise<HTMLInputElement> =>
    found(label, () =>
      all<HTMLInputElement>("input, textarea").findLast((input) =>
        (input.ariaLabel ?? input.labels?.[0]?.textContent)?.trim().startsWith(label),
      ),
    );
  const press = async (words: string): Promise<void> => {
    const isIt = (button: HTMLElement): boolean =>
      button.textContent?.trim() === words && !button.matches(":disabled, [aria-disabled=true]");
    (await found(words, () => all<HTMLElement>("button").find(isIt))).click();
  };
  let read = "";
  for (const [action, words, text = ""] of steps) {
    if (action === "go") location.hash = words;
    else if (action === "sees") await found(words, () => screen().includes(words));
    else if (action === "press") await press(words);
    else if (action === "read") {
      const input = await box(words);
      read = await found(words, () => input.value);
    } else if (action === "download") {
      let file: Blob | undefined;
      const [createObjectURL, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
      URL.createObjectURL = (blob) => {
        if ((blob as Blob).type === "") file = blob as Blob;
        return createObjectURL(blob);
      };
      HTMLAnchorElement.prototype.click = () => {};
      await press(words);
      read = await (await found("a file", () => file)).text();
      [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
    } else {
      const input = await box(words);
      input.value = text;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await pause();
      if (action === "submit") {
        const enter = { key: "Enter", bubbles: true, cancelable: true };
        input.dispatchEvent(new KeyboardEvent("keydown", enter));
      }
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }
    await pause();
  }
  return read;
}

async function mainJobs(browser: Driver, page: string, folder: string): Promise<void> {
  const user = async (...steps: Step[]): Promise<string> =>
    String(await browser.run(`(${perform})(${JSON.stringify(steps)})`));
  const load = async (address: string): Promise<void> => {
    await browser.open("about:blank");
    await browser.open(address);
  };
  await load(`${page}#/puzzle`);
  await user(
    ["sees", "0 of 101"],
    ["submit", "Your answer", "44/4 - 4"],
    ["sees", "1 of 101"],
    ["go", "#/playground"],
    ["press", "Run"],
    ["sees", "= 7"],
    ["go", "#/teacher"],
    ["fill", "Name of the class", "7B"],
    ["fill", "Pupils", "Pupil One\nPupil Two"],
    ["press", "Make the class"],
    ["fill", "Targets to draw from", "8"],
    ["fill", "Title", "Week 1"],
    ["press", "Set this homework"],
    ["sees", "Save the file"],
  );
  const homework = String(await browser.run("location.href"));
  writeFileSync(`${folder}/homework.html`, await user(["download", "Save the file"]));

  await load(pathToFileURL(`${folder}/homework.html`).href);
  const code = await user(
    ["fill", "Your whole name", "Pupil Two"],
    ["press", "Start"],
    ["submit", "Your answer", "4+4"],
    ["press", "Hand in"],
    ["read", "Your hand-in code"],
  );

  await load(homework);
  await user(
    ["fill", "Or paste what was handed in", code],
    ["press", "Mark what is pasted"],
    ["press", "Save the marks"],
    ["sees", "The marks of 1 pupil are saved."],
    ["go", "#/puzzle"],
    ["sees", "1 of 101"],
    ["go", "#/rules"],
    ["fill", "Targets, such as", "0..10"],
    ["sees", "11 of 11 targets can be made"],
    ["press", "Share"],
  );
  await load(await user(["read", "Link"]));
  await user(["sees", "0 of 11"]);
}

for (const [name, isInstalled, start] of [
  ["Firefox", FIREFOX, startFirefox],
  ["WebKit", WEBKIT, startWebKit],
] as const) {
  for (const place of ["from a disk", "over http"]) {
    test(`${name} does the main jobs ${place}`, async () => {
      // With CI set, a browser that is missing fails the test.
      test.skip(!isInstalled && !process.env.CI, `${name} is not installed`);
      const folder = test.info().outputDir;
      mkdirSync(folder, { recursive: true });
      // Many servers claim this encoding for every page.
      const headers = { "content-type": "text/html; charset=ISO-8859-1" };
      const server = createServer((_, response) =>
        response.writeHead(200, headers).end(readFileSync(fileURLToPath(PAGE))),
      ).listen(0, "127.0.0.1");
      server.unref();
      const browser = await start(folder);
      try {
        const served = `http://127.0.0.1:${(server.address() as AddressInfo).port}/fours.html`;
        await mainJobs(browser, place === "over http" ? served : PAGE, folder);
      } finally {
        browser.close();
        server.close();
      }
    });
  }
}
