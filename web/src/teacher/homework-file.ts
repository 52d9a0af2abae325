/** Homework as one file: a copy of this page that carries a handout, and opens on it. */

import { amend, route } from "../links.ts";

const NAME = "fours-homework";

/** The packed handout, if this page is such a copy. */
export function ownHandout(): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name="${NAME}"]`)?.content;
}

export function openOwnHomework(): void {
  if (ownHandout() === undefined || route.value.screen !== "") return;
  route.value = { ...route.value, screen: "homework" };
  amend({});
}

export function homeworkFile(packed: string): string {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  // What is on the screen has pupils' names in it, and so may whatever an extension has added.
  page.querySelector("#app")?.replaceChildren();
  for (const extra of page.querySelectorAll(
    `body > :not(noscript, script, #app), meta[name="${NAME}"]`,
  )) {
    extra.remove();
  }
  delete page.dataset.theme;
  const meta = Object.assign(document.createElement("meta"), { name: NAME, content: packed });
  page.querySelector("head")?.append(meta);
  // The byte order mark outranks any other encoding that a server may claim.
  return `\uFEFF<!doctype html>\n${page.outerHTML}`;
}
