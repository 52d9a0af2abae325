import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { RulesView } from "../../generated/calls.ts";
import type { Route } from "../links.ts";

export interface Screen {
  /** Its address is `#/path`. */
  path: string;
  title: string;
  icon: LucideIcon;
  view: ComponentType<{ route: Route; rules: RulesView }>;
  /** Where the menu lists it: among the tabs, or under a heading in More. */
  listed?: "tab" | "For teachers" | "For puzzlers";
  /** The tab that it is reached from, if it is not listed. */
  under?: string;
  /** It is shown with no menu at all. */
  isBare?: boolean;
}
