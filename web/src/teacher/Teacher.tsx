import type { JSX } from "preact";
import type { Route } from "../links.ts";
import { Classes } from "./classes/Classes.tsx";
import { ClassPage } from "./classes/ClassPage.tsx";
import { HomeworkPage } from "./homework/HomeworkPage.tsx";
import { SetHomework } from "./setting/SetHomework.tsx";
import "./tables.css";
import "./teacher.css";

export function Teacher({ route }: { route: Route }): JSX.Element {
  const [name, file] = [route.query.get("class"), route.query.get("file")];
  if (name === null) return <Classes />;
  if (route.part === "set") return <SetHomework key={name} name={name} />;
  if (file !== null) return <HomeworkPage key={`${name}/${file}`} name={name} file={file} />;
  return <ClassPage key={name} name={name} tab={route.part} />;
}
