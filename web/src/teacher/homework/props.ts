import type { HomeworkChange, HomeworkView } from "../../../generated/calls.ts";
import { engine } from "../../state.ts";

/** What each part of a homework's page is given. */
export interface HomeworkProps {
  /** The class's. */
  name: string;
  /** The homework's, within the class. */
  file: string;
  homework: HomeworkView;
}

export function changeHomework(
  { name, file }: HomeworkProps,
  change: HomeworkChange,
): Promise<void> {
  return engine.call("changeHomework", { class: name, file, change });
}
