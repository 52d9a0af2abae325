/** Small parts that the screens for a class share. */

import { ArrowLeft, Download, Maximize, Printer, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PhraseView, SheetScore } from "../../generated/calls.ts";
import { GuardedButton, Meter } from "../components/Controls.tsx";
import { Dialog } from "../components/Dialog.tsx";
import { ProblemNote } from "../components/Note.tsx";
import { Typeset } from "../components/Text.tsx";
import { useAwaited, useTask } from "../hooks.ts";
import { download } from "../storage/transfer.ts";

export function Back({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  return (
    <a class="back-link" href={to}>
      <ArrowLeft aria-hidden="true" /> {children}
    </a>
  );
}

export function Step(props: {
  number: number;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card stack" aria-label={props.title}>
      <h2 class="step-title">
        <span aria-hidden="true">{props.number}</span> {props.title}
      </h2>
      {props.children}
    </section>
  );
}

/** A table that is too wide for the screen scrolls, by the keyboard too. */
export function Scroller({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Phrase({ phrase }: { phrase: PhraseView }): JSX.Element {
  return (
    <>
      {phrase.map((part, at) => {
        if (part.type === "maths") return <Typeset key={at} formula={part.formula} />;
        return part.type === "code" ? <code key={at}>{part.text}</code> : part.text;
      })}
    </>
  );
}

/** A mark, over a bar that shows the share that was right. */
export function Mark({ mark }: { mark: SheetScore | undefined }): JSX.Element {
  if (!mark) return <span class="muted small">Not set</span>;
  if (mark.score == null) return <span class="tag missing">Not handed in</span>;
  return (
    <span class="row">
      <span class="mark-bar" style={{ "--share": `${(100 * mark.score) / mark.outOf}%` }}>
        <strong>{mark.score}</strong>/{mark.outOf}
      </span>
      {mark.isLate && <span class="tag late">Late</span>}
    </span>
  );
}

interface PrintProps {
  title: string;
  /** What a saved copy is called, without its ending. */
  fileName: string;
  /** Gives the HTML. It runs again when `inputs` change. */
  make: (signal: AbortSignal) => Promise<string>;
  inputs: unknown[];
  onClose: () => void;
  /** Choices about the document. */
  children?: ComponentChildren;
}

/** The engine's documents run no script, and the frame would not let them. */
export function PrintDialog({
  title,
  fileName,
  make,
  inputs,
  onClose,
  children,
}: PrintProps): JSX.Element {
  const { value: html, problem, isBusy } = useAwaited(make, inputs);
  const frame = useRef<HTMLIFrameElement>(null);
  const isReady = html !== undefined && !isBusy;
  return (
    <Dialog title={title} isWide onClose={onClose}>
      <div class="row wrap">
        <button
          type="button"
          class="button primary"
          disabled={!isReady}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          <Printer aria-hidden="true" /> Print
        </button>
        <button
          type="button"
          class="button"
          disabled={!isReady}
          onClick={() => download(`${fileName}.html`, html ?? "")}
        >
          <Download aria-hidden="true" /> Save a copy
        </button>
        {children}
      </div>
      <ProblemNote problem={problem} />
      {isBusy && <Meter label="Getting it ready" />}
      {html && (
        <iframe
          ref={frame}
          class="document"
          title={title}
          sandbox="allow-same-origin allow-modals"
          srcdoc={html}
        />
      )}
    </Dialog>
  );
}

interface EraseProps {
  /** Such as "this class". */
  subject: string;
  /** What will be lost. */
  children: ComponentChildren;
  erase: () => Promise<void>;
}

export function EraseButton({ subject, children, erase }: EraseProps): JSX.Element {
  const [isAsking, setIsAsking] = useState(false);
  const erasing = useTask<void>();
  const close = (): void => setIsAsking(false);
  return (
    <>
      <button type="button" class="button quiet danger" onClick={() => setIsAsking(true)}>
        <Trash2 aria-hidden="true" /> Erase {subject}
      </button>
      {isAsking && (
        <Dialog title={`Erase ${subject}?`} onClose={close}>
          <p>{children} This cannot be undone.</p>
          <ProblemNote problem={erasing.problem} />
          <div class="row wrap">
            <button type="button" class="button" onClick={close}>
              Keep it
            </button>
            <GuardedButton class="button danger" onClick={() => erasing.run(erase)}>
              Erase for good
            </GuardedButton>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Excel reads a CSV file as UTF-8 only if it starts with a byte order mark. */
export function downloadCsv(name: string, csv: string): void {
  download(`${name}.csv`, `\ufeff${csv.replace(/^\ufeff/, "")}`);
}

export function newSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}

export function FullScreenButton(): JSX.Element | null {
  if (!document.fullscreenEnabled) return null;
  const toggle = (): Promise<void> =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <button type="button" class="button quiet icon" aria-label="Full screen" onClick={toggle}>
      <Maximize aria-hidden="true" />
    </button>
  );
}
