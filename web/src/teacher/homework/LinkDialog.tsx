import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeworkLink } from "../../../generated/calls.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { Note, ProblemNote } from "../../components/Note.tsx";
import { CopyField } from "../../components/Share.tsx";
import { useAwaited } from "../../hooks.ts";
import { engine } from "../../state.ts";
import { remembered } from "../../storage/remembered.ts";
import type { HomeworkProps } from "./props.ts";

/** Where pupils open the page, when the teacher's own copy is on a disk. */
const published = remembered("published", "");

/** The blank border that a camera needs round a QR code, in modules. */
const QUIET_ZONE = 4;

export function LinkDialog(props: HomeworkProps & { onClose: () => void }): JSX.Element {
  const { name, file, homework, onClose } = props;
  const [sheet, setSheet] = useState<number | undefined>(undefined);
  const isOnWeb = location.protocol.startsWith("http");
  const address = isOnWeb ? location.href : published.value;
  const {
    value: links,
    problem,
    isBusy,
  } = useAwaited(
    () =>
      address ? engine.call("homeworkLinks", { class: name, file, address, sheet }) : undefined,
    [address, sheet],
  );
  return (
    <Dialog title="The link" onClose={onClose}>
      {!isOnWeb && (
        <>
          <p class="muted">
            This copy of the page is on a disk, where no link can reach it. Put it on a website,
            such as the school's, and give its address here. Or give out the file.
          </p>
          <label class="field">
            Web address of the page
            <input
              type="url"
              placeholder="https://example.org/fours.html"
              value={published.value}
              onInput={(event) => {
                published.value = event.currentTarget.value;
              }}
            />
          </label>
        </>
      )}
      <label class="field">
        For
        <select
          onChange={({ currentTarget: { selectedIndex } }) =>
            setSheet(homework.pupils[selectedIndex - 1]?.mark.sheet)
          }
        >
          <option>The whole class</option>
          {homework.pupils.map(({ name, mark }) => (
            <option key={mark.sheet}>{name}</option>
          ))}
        </select>
      </label>
      <ProblemNote problem={problem} />
      {links && links.length > 1 && (
        <Note tone="plain" title={`The class needs ${links.length} links.`}>
          <p>One would be too long for Google Classroom. Fewer versions of the sheet need fewer.</p>
        </Note>
      )}
      {!isBusy &&
        links?.map((link, at) => (
          <OneLink key={link.url} link={link} number={links.length > 1 ? at + 1 : undefined} />
        ))}
    </Dialog>
  );
}

function OneLink({
  link,
  number,
}: {
  link: HomeworkLink;
  number: number | undefined;
}): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  const { value: code, problem } = useAwaited(
    () => (isShown ? engine.call("qrCode", { text: link.url }, { readsNoFile: true }) : undefined),
    [isShown],
  );
  const side = (code?.size ?? 0) + 2 * QUIET_ZONE;
  return (
    <div class="stack tight">
      <CopyField label={number ? `Link ${number}` : "Link"} text={link.url} />
      {number && <p class="muted small">For {link.pupils.join(", ")}.</p>}
      <div class="row wrap spread">
        <a href={link.url} target="_blank" rel="noreferrer">
          Try it as a pupil
        </a>
        <button type="button" class="button quiet" onClick={() => setIsShown(true)}>
          Show a QR code
        </button>
      </div>
      <ProblemNote problem={problem} />
      {isShown && code && (
        <Dialog title="Scan to open the homework" isWide onClose={() => setIsShown(false)}>
          <svg
            class="qr-code"
            role="img"
            aria-label="The link as a QR code"
            viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
          >
            <path d={code.path} />
          </svg>
        </Dialog>
      )}
    </div>
  );
}
