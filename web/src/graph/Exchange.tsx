import { useId, useState } from "react";
import type { Note, Span } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { CopyButton } from "../ui/CopyButton";
import { LongText } from "../ui/LongText";
import { Notice } from "../ui/Notice";

interface Props {
  requestId: string;
  prompt: string;
  reply?: string;
  span?: Span;
  waiting: boolean;
  active: boolean;
  onReplace?: (requestId: string, text: string) => Promise<void>;
}

/** A text area freezes the page on much more than this. */
const EDITABLE_LENGTH = 200_000;

export function Notes({ notes }: { notes: readonly Note[] }) {
  return [...new Set(notes.map((note) => note.message))].map((message) => (
    <Notice key={message} tone="warning">
      {message}
    </Notice>
  ));
}

function ReplyEditor({
  reply,
  onSave,
  onClose,
}: {
  reply: string;
  onSave(text: string): Promise<void>;
  onClose(): void;
}) {
  const id = useId();
  const tooLong = reply.length > EDITABLE_LENGTH;
  const [text, setText] = useState(tooLong ? "" : reply);
  const [error, setError] = useState("");
  const [isSaving, setIsSaving] = useState(false);

  async function save() {
    if (isSaving) return;
    setIsSaving(true);
    await onSave(text).then(onClose, (thrown) => setError(messageOf(thrown)));
    setIsSaving(false);
  }

  return (
    <>
      <textarea
        className="mono"
        aria-label="Edited reply"
        aria-describedby={id}
        // biome-ignore lint/a11y/noAutofocus: it opens at the user's request
        autoFocus
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          // Escape would close the inspector, and lose the draft.
          if (event.key === "Escape") event.stopPropagation();
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && text.trim()) void save();
        }}
      />
      <p id={id} className="hint">
        {tooLong && "This reply is too long to edit here, so write a new one. "}
        Only the prompts that change are asked again.
      </p>
      {error && <Notice tone="error">{error}</Notice>}
      <div className="row">
        <button type="button" className="primary" disabled={!text.trim() || text === reply} onClick={save}>
          Use this reply
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </>
  );
}

/** One request: its reply, which can be edited, and its prompt. */
export function Exchange({ requestId, prompt, reply, span, waiting, active, onReplace }: Props) {
  const [editing, setEditing] = useState(false);
  const editId = useId();

  function close() {
    setEditing(false);
    document.getElementById(editId)?.focus();
  }

  return (
    <>
      <div className="field">
        <div className="row spread">
          <span className="label">Reply</span>
          {onReplace && !waiting && (
            <button id={editId} type="button" aria-expanded={editing} onClick={() => setEditing(true)}>
              Edit reply
            </button>
          )}
        </div>
        {editing && onReplace && !waiting ? (
          <ReplyEditor reply={reply ?? ""} onSave={(text) => onReplace(requestId, text)} onClose={close} />
        ) : reply ? (
          <LongText label="Raw reply" text={reply} highlights={span ? [span] : []} />
        ) : (
          <p className="hint">{waiting ? (active ? "The model is writing it." : "Not here yet.") : "None came."}</p>
        )}
      </div>
      <div className="field">
        <div className="row spread">
          <span className="label">Prompt</span>
          <CopyButton text={prompt} label="Copy" />
        </div>
        <LongText label="Prompt sent" text={prompt} />
      </div>
    </>
  );
}
