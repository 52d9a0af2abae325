import { Plus, Presentation, Sparkles, Upload } from "lucide-preact";
import type { JSX } from "preact";
import type { HomeworkSummary } from "../../../generated/calls.ts";
import { Meter, ScreenHeading } from "../../components/Controls.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { engine } from "../../state.ts";
import {
  boardAddress,
  classAddress,
  classesAddress,
  homeworkAddress,
  starterAddress,
} from "../addresses.ts";
import { Back, EraseButton } from "../parts.tsx";
import { useStored } from "../stored.ts";
import { Export } from "./Export.tsx";
import { ImportButton } from "./ImportButton.tsx";
import { MarkBook } from "./MarkBook.tsx";
import { summary } from "./NamesForm.tsx";
import { Pupils } from "./Pupils.tsx";

const TABS = [
  ["class", "Homework"],
  ["book", "Mark book"],
  ["pupils", "Pupils"],
] as const;

export function ClassPage({ name, tab }: { name: string; tab: string }): JSX.Element {
  const roster = useStored((call) => call("showClass", { class: name }), [name]);
  const book = useStored((call) => call("markBook", { class: name }), [name]).value;
  const [shown] = TABS.find(([path]) => path === tab) ?? TABS[0];
  const erase = async (): Promise<void> => {
    await engine.call("erase", { class: name });
    location.hash = classesAddress;
  };
  return (
    <>
      <Back to={classesAddress}>All classes</Back>
      <ScreenHeading title={name} lead={roster.value && summary(roster.value.size)}>
        <a class="button quiet" href={starterAddress}>
          <Sparkles aria-hidden="true" /> Starter
        </a>
        <a class="button quiet" href={boardAddress(name)}>
          <Presentation aria-hidden="true" /> Class board
        </a>
      </ScreenHeading>
      <ProblemNote problem={roster.problem} />
      {book && (
        <>
          <nav class="segments tabs" aria-label="This class">
            {TABS.map(([path, words]) => (
              <a
                key={path}
                href={classAddress(name, path)}
                aria-current={path === shown ? "page" : undefined}
              >
                {words}
              </a>
            ))}
          </nav>
          {book.problems.map((problem) => (
            <ProblemNote key={problem.message} problem={problem} />
          ))}
          {shown === "class" && <Homeworks name={name} homeworks={book.homeworks} />}
          {shown === "book" && <MarkBook name={name} book={book} />}
          {shown === "pupils" && roster.value && <Pupils name={name} roster={roster.value} />}
          <div class="divided">
            <Export name={name} state={roster.value?.export} />
          </div>
          <div class="row wrap spread">
            <ImportButton into={name}>
              <Upload aria-hidden="true" /> Import homework
            </ImportButton>
            <EraseButton subject="this class" erase={erase}>
              The names, homework, marks and class boards of {name} will be erased from this
              browser.
            </EraseButton>
          </div>
        </>
      )}
    </>
  );
}

function Homeworks({
  name,
  homeworks,
}: {
  name: string;
  homeworks: HomeworkSummary[];
}): JSX.Element {
  return (
    <div class="cards">
      <a class="card tile-link add" href={classAddress(name, "set")}>
        <Plus aria-hidden="true" /> Set homework
      </a>
      {homeworks.toReversed().map(({ file, title, task, set, handedIn, percent }) => (
        <a key={file} class="card tile-link" href={homeworkAddress(name, file)}>
          <h2>{title}</h2>
          <p class="muted">{task}</p>
          <Meter label="Handed in" value={handedIn} max={set} />
          <p class="row spread small">
            <span>
              {handedIn} of {set} handed in
            </span>
            {percent != null && <strong>Average {percent}%</strong>}
          </p>
        </a>
      ))}
    </div>
  );
}
