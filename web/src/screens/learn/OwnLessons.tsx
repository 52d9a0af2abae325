/** Lessons that a teacher wrote. The address of one carries all of it. */

import { FolderOpen, X } from "lucide-preact";
import type { JSX } from "preact";
import type { LessonView } from "../../../generated/calls.ts";
import { GuardedButton } from "../../components/Controls.tsx";
import { FileButton } from "../../components/FileButton.tsx";
import { ProblemNote } from "../../components/Note.tsx";
import { useAwaited, useTask } from "../../hooks.ts";
import { go, href, pack, unpack } from "../../links.ts";
import { engine, files } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import { readUpload } from "../../storage/transfer.ts";
import { offerUndo } from "../../storage/undo.ts";
import { LessonCard } from "./LessonCard.tsx";

export const OWN_PATH = "learn/own";

/** A file's name and its packed text, as they stand in an address. */
export type LessonLink = { name: string; lesson: string };

export interface OwnLesson {
  entry: LessonView;
  text: string;
  link: LessonLink;
}

/** Latest first. */
const kept = remembered<LessonLink[]>("own-lessons", [], "shared");

function list(link: LessonLink): void {
  kept.value = [link, ...kept.value.filter(({ name }) => name !== link.name)];
}

function remove(link: LessonLink): void {
  kept.value = kept.value.filter(({ name }) => name !== link.name);
  offerUndo(`The lesson ${link.name} was removed.`, () => list(link));
}

async function read(link: LessonLink): Promise<OwnLesson> {
  const text = await unpack(link.lesson);
  return { entry: await engine.call("readLesson", { name: link.name, text }), text, link };
}

/** It is then listed, in place of any lesson of that name. */
export async function openOwnLesson(link: LessonLink): Promise<OwnLesson> {
  const lesson = await read(link);
  const old = kept.value.find(({ name }) => name === link.name);
  if (old && (await unpack(old.lesson)) !== lesson.text) {
    offerUndo(`This has replaced your other lesson called ${link.name}.`, () => list(old));
  }
  list(link);
  return lesson;
}

export function OwnLessons(): JSX.Element {
  const opening = useTask<void>();
  const open = async (file: File): Promise<void> => {
    const { name, bytes } = await readUpload(file);
    const lesson = await pack(await engine.call("decodeText", { name, bytes }));
    go(OWN_PATH, (await openOwnLesson({ name, lesson })).link);
  };
  return (
    <section class="stack tight extra-lessons">
      <div class="row spread wrap">
        <h2>From your teacher</h2>
        <FileButton accept=".toml" onChoose={([file]) => file && opening.run(() => open(file))}>
          <FolderOpen aria-hidden="true" /> Open a lesson
        </FileButton>
      </div>
      <div role="alert">
        <ProblemNote title="That lesson could not be opened." problem={opening.problem} />
      </div>
      {kept.value.length === 0 ? (
        <p class="muted">If your teacher has written a lesson, open it here.</p>
      ) : (
        <ul class="cards">
          {kept.value.map((link) => (
            <KeptLesson key={link.name} link={link} />
          ))}
        </ul>
      )}
    </section>
  );
}

function KeptLesson({ link }: { link: LessonLink }): JSX.Element {
  // One that names no rules may not suit those that are in force now.
  const { value, problem } = useAwaited(() => read(link), [link, files.revision.value]);
  return (
    <li class="own-lesson">
      {value && <LessonCard lesson={value.entry} address={href(OWN_PATH, link)} />}
      <ProblemNote title={`${link.name} could not be opened.`} problem={problem} />
      <GuardedButton
        class="button quiet icon"
        aria-label={`Remove ${value?.entry.title ?? link.name}`}
        onClick={() => remove(link)}
      >
        <X aria-hidden="true" />
      </GuardedButton>
    </li>
  );
}
