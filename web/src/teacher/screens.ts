/** The screens for a class. Only the teacher's is in the menu. */

import { NotebookPen, Presentation, School } from "lucide-preact";
import type { Screen } from "../screens/screen.ts";
import { ClassBoard } from "./board/ClassBoard.tsx";
import { Starter } from "./board/Starter.tsx";
import { openOwnHomework } from "./homework-file.ts";
import { Homework } from "./pupil/Homework.tsx";
import { Teacher } from "./Teacher.tsx";

openOwnHomework();

const BARE = { isBare: true };

export const TEACHER_SCREENS: Screen[] = [
  { path: "teacher", title: "Teacher", icon: School, view: Teacher, listed: "For teachers" },
  { path: "homework", title: "Homework", icon: NotebookPen, view: Homework, ...BARE },
  { path: "class-board", title: "Class board", icon: Presentation, view: ClassBoard, ...BARE },
  { path: "starter", title: "Starter", icon: Presentation, view: Starter, ...BARE },
];
