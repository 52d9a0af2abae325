/** The addresses within the Teacher screen. */

import { href } from "../links.ts";

export type Tab = "class" | "book" | "pupils" | "set";

export const classesAddress = href("teacher");

export const starterAddress = href("starter");

export function classAddress(name: string, tab: Tab = "class"): string {
  return href(`teacher/${tab}`, { class: name });
}

export function homeworkAddress(name: string, file: string): string {
  return href("teacher/homework", { class: name, file });
}

export function boardAddress(name = ""): string {
  return href("class-board", name ? { class: name } : {});
}
