/** The screens, in the order of the menu. The page opens on the first. */

import {
  GraduationCap,
  Grid3x3,
  Search,
  SlidersHorizontal,
  SquareTerminal,
  Trophy,
  VectorSquare,
} from "lucide-preact";
import { FourNumbers } from "../screens/four-numbers/FourNumbers.tsx";
import { Learn } from "../screens/learn/Learn.tsx";
import { Play } from "../screens/play/Play.tsx";
import { Playground } from "../screens/playground/Playground.tsx";
import { Puzzle } from "../screens/puzzle/Puzzle.tsx";
import { Rules } from "../screens/rules/Rules.tsx";
import type { Screen } from "../screens/screen.ts";
import { Solve } from "../screens/solve/Solve.tsx";
import { TEACHER_SCREENS } from "../teacher/screens.ts";

const TAB = { listed: "tab" } as const;
const PUZZLERS = { listed: "For puzzlers" } as const;

export const SCREENS: [Screen, ...Screen[]] = [
  { path: "play", title: "Play", icon: Trophy, view: Play, ...TAB },
  { path: "puzzle", title: "Puzzle", icon: Grid3x3, view: Puzzle, under: "play" },
  { path: "learn", title: "Learn", icon: GraduationCap, view: Learn, ...TAB },
  { path: "four-numbers", title: "Four numbers", icon: VectorSquare, view: FourNumbers, ...TAB },
  ...TEACHER_SCREENS,
  { path: "solve", title: "Solve", icon: Search, view: Solve, ...PUZZLERS },
  { path: "playground", title: "Playground", icon: SquareTerminal, view: Playground, ...PUZZLERS },
  { path: "rules", title: "Rules", icon: SlidersHorizontal, view: Rules, ...PUZZLERS },
];
