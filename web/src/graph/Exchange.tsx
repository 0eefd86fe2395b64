import { useContext, useId, useState } from "react";
import type { Note, Span } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { CopyButton } from "../ui/CopyButton";
import { LongText } from "../ui/LongText";
import { Notice } from "../ui/Notice";
import { draftOf, Editing } from "./editing";
import { ReplyEditor } from "./ReplyEditor";

interface Props {
  requestId: string;
  prompt: string;
  reply?: string;
  span?: Span;
  waiting: boolean;
  active: boolean;
  isEdited: boolean;
}

export function Notes({ notes }: { notes: readonly Note[] }) {
  return [...new Set(notes.map((note) => note.message))].map((message) => (
    <Notice key={message} tone="warning">
      {message}
    </Notice>
  ));
}

/** One request: its reply, which can be edited, and its prompt. */
export function Exchange({ requestId, prompt, reply, span, waiting, active, isEdited }: Props) {
  const offered = useContext(Editing);
  const editing = waiting ? undefined : offered;
  const [isOpen, setIsOpen] = useState(() => draftOf(editing, { id: requestId, prompt }) !== undefined);
  const [error, setError] = useState("");
  const editId = useId();

  function close() {
    setIsOpen(false);
    document.getElementById(editId)?.focus();
  }

  function undo() {
    setError("");
    close();
    editing?.restore(requestId).catch((thrown) => setError(messageOf(thrown)));
  }

  return (
    <>
      <div className="field">
        <div className="row spread">
          <span className="label">Reply {isEdited && <span className="badge">Edited</span>}</span>
          {editing && (
            <div className="row">
              {isEdited && !isOpen && (
                <button type="button" onClick={undo}>
                  Undo the edit
                </button>
              )}
              <button id={editId} type="button" aria-expanded={isOpen} onClick={() => setIsOpen(true)}>
                Edit reply
              </button>
            </div>
          )}
        </div>
        {error && <Notice tone="error">{error}</Notice>}
        {isOpen && editing ? (
          <ReplyEditor editing={editing} requestId={requestId} prompt={prompt} reply={reply ?? ""} onClose={close} />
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
