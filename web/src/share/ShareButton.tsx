import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type Attempt, messageOf } from "../../../common/attempt";
import type { NamedProblem } from "../run/examples";
import { CopyButton } from "../ui/CopyButton";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { shareLink } from "./link";

/** Chat and mail programs begin to cut links at about this length. */
const LONG_LINK = 8000;

export function ShareButton({ named }: { named?: NamedProblem }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [link, setLink] = useState<Attempt<string>>();

  async function open() {
    if (!named) return;
    const made = await shareLink(named).then(
      (value): Attempt<string> => ({ ok: true, value }),
      (error): Attempt<string> => ({ ok: false, message: messageOf(error) }),
    );
    // Or the dialog would open on the link to an earlier problem.
    flushSync(() => setLink(made));
    dialog.current?.showModal();
  }

  return (
    <>
      <button type="button" disabled={!named} onClick={open}>
        Share
      </button>
      <dialog ref={dialog} aria-label="Share this problem">
        <form method="dialog" className="stack">
          <h2>Share this problem</h2>
          <p className="hint">
            Anyone with the link can read the whole input. It holds no replies, key or endpoint, and opening it starts
            nothing.
          </p>
          {link?.ok === false && <Notice tone="error">{link.message}</Notice>}
          {link?.ok && (
            <Field label="Link">
              {(id) => <input id={id} readOnly value={link.value} onFocus={(event) => event.target.select()} />}
            </Field>
          )}
          {link?.ok && link.value.length > LONG_LINK && (
            <Notice tone="warning">Some programs cut a link this long. An exported run travels more safely.</Notice>
          )}
          <div className="row">
            {link?.ok && <CopyButton text={link.value} label="Copy link" />}
            <button type="submit">Close</button>
          </div>
        </form>
      </dialog>
    </>
  );
}
