import { Check, Copy, Link } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { link, rulesToQuery } from "../links.ts";
import { settledRules } from "../rules-in-force.ts";
import { Dialog } from "./Dialog.tsx";
import { Note } from "./Note.tsx";

/** Plain http has no clipboard, and another site's frame is refused it. The old way may still work. */
async function copySelection(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** Text to paste elsewhere. It stays in sight, since a browser may refuse to copy it. */
export function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  const [tried, setTried] = useState({ text: "", isCopied: false });
  const input = useRef<HTMLInputElement>(null);
  const copy = async (): Promise<void> => {
    input.current?.focus();
    input.current?.select();
    setTried({ text, isCopied: await copySelection(text) });
  };
  const isCopied = tried.text === text && tried.isCopied;
  return (
    <div class="stack tight">
      <div class="row end">
        <label class="field grow">
          {label}
          <input
            ref={input}
            readOnly
            value={text}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        <button type="button" class="button primary" onClick={copy}>
          {isCopied ? <Check aria-hidden="true" /> : <Copy aria-hidden="true" />}
          <span aria-live="polite">{isCopied ? "Copied" : "Copy"}</span>
        </button>
      </div>
      {tried.text === text && !isCopied && (
        <div role="alert">
          <Note tone="warning" title="It was not copied.">
            This browser does not let the page copy. The text is selected, so copy it yourself.
          </Note>
        </div>
      )}
    </div>
  );
}

interface Props {
  /** What the link opens, such as "this puzzle". */
  subject: string;
  path: string;
  /** What the link carries besides the rules in force. */
  query?: () => Promise<Record<string, string>> | Record<string, string>;
}

export function ShareButton({ subject, path, query }: Props): JSX.Element {
  const [address, setAddress] = useState("");
  const open = async (): Promise<void> =>
    setAddress(link(path, { ...(await query?.()), ...(await rulesToQuery(await settledRules())) }));
  return (
    <>
      <button type="button" class="button quiet" onClick={open}>
        <Link aria-hidden="true" /> Share
      </button>
      {address && (
        <Dialog title={`Share ${subject}`} onClose={() => setAddress("")}>
          <p class="muted">
            Whoever follows this link gets {subject}, with the same rules.
            {location.protocol === "file:" &&
              " They need this page in the same place as you have it, such as on a shared drive."}
          </p>
          <CopyField label="Link" text={address} />
        </Dialog>
      )}
    </>
  );
}
