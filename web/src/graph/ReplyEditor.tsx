import { useId, useState } from "react";
import { messageOf } from "../../../common/attempt";
import { fingerprint } from "../store/fingerprint";
import { keepTypedReply } from "../store/typed-replies";
import { Notice } from "../ui/Notice";
import { draftOf, type ReplyEditing } from "./editing";

interface Props {
  editing: ReplyEditing;
  requestId: string;
  prompt: string;
  reply: string;
  onClose(): void;
}

/** A text area freezes the page on much more than this. */
const EDITABLE_LENGTH = 200_000;

/** Its draft lasts until it is used or cancelled. */
export function ReplyEditor({ editing, requestId, prompt, reply, onClose }: Props) {
  const id = useId();
  const tooLong = reply.length > EDITABLE_LENGTH;
  const [draft] = useState(() => draftOf(editing, { id: requestId, prompt }));
  const [text, setText] = useState(draft ?? (tooLong ? "" : reply));
  const [error, setError] = useState("");
  const [isSaving, setIsSaving] = useState(false);
  const isUsable = text.trim() !== "" && text !== reply;

  function type(next: string) {
    setText(next);
    keepTypedReply(editing.runId, requestId, next === reply ? undefined : { text: next, prompt: fingerprint(prompt) });
  }

  function close() {
    keepTypedReply(editing.runId, requestId, undefined);
    onClose();
  }

  async function save() {
    if (isSaving || !isUsable) return;
    setIsSaving(true);
    await editing.replace(requestId, text).then(close, (thrown) => setError(messageOf(thrown)));
    setIsSaving(false);
  }

  return (
    <>
      <textarea
        className="mono"
        aria-label="Edited reply"
        aria-describedby={id}
        // biome-ignore lint/a11y/noAutofocus: it opens at the user's request, unless it comes back with a draft
        autoFocus={draft === undefined}
        spellCheck={false}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => {
          // Escape would close the inspector in the middle of typing.
          if (event.key === "Escape") event.stopPropagation();
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void save();
        }}
      />
      <p id={id} className="hint">
        {tooLong && "This reply is too long to edit here, so write a new one. "}
        Only the prompts that change are asked again.
      </p>
      {error && <Notice tone="error">{error}</Notice>}
      <div className="row">
        <button type="button" className="primary" disabled={!isUsable} onClick={save}>
          Use this reply
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </>
  );
}
