import { type ClipboardEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { InputDescription } from "thoughtgraph";
import { DropZone } from "../../ui/DropZone";
import { Field } from "../../ui/Field";
import { FileButton } from "../../ui/FileButton";
import { LongTextArea } from "../../ui/LongTextArea";
import { Notice } from "../../ui/Notice";
import { type Draft, textIn } from "../draft";
import { FILE_TYPES } from "../files";
import { withoutExample } from "../own-input";
import type { ChangeDraft } from "../useDrafts";
import { useStrayDrops } from "../useStrayDrops";
import { RowsReading } from "./RowsReading";
import { readRows } from "./read-rows";
import { afterTyping, NO_ROWS, type RowsDraft } from "./rows";

/** A text area takes seconds to lay out much more than this, so a longer paste is held as a file. */
const LONGEST_PASTE = 200_000;

interface Props {
  input: InputDescription;
  draft: Draft;
  change: ChangeDraft;
}

/** The control for an input of the kind `rows`. */
export function RowsInput({ input, draft, change }: Props) {
  const { rows = NO_ROWS } = draft;
  const text = textIn(draft, input.name);
  const box = useRef<HTMLDivElement>(null);
  const [unread, setUnread] = useState(0);

  useEffect(() => {
    if (!rows.isStale) return;
    void readRows(rows, text).then((read) => change((now) => (now.rows === rows ? { ...now, rows: read } : now)));
  }, [rows, text, change]);

  // Typed text stays in the draft behind a file, but a file or a long paste does not.
  const loss =
    rows.sourceName === undefined ? undefined : `${rows.sourceName || "The table"} is no longer in the form.`;
  const setSource = (source: Partial<RowsDraft>) =>
    change((now) => {
      const own = withoutExample(now);
      return {
        ...own,
        notKept: undefined,
        rows: { ...NO_ROWS, shown: own.rows?.shown, shownOf: own.rows?.shownOf, isStale: true, ...source },
      };
    }, loss);

  function open([file, ...others]: File[]) {
    setUnread(others.length);
    if (file) setSource({ file, sourceName: file.name });
  }

  useStrayDrops(box, open);

  function typeInstead() {
    setUnread(0);
    flushSync(() => setSource({}));
    box.current?.querySelector("textarea")?.focus();
  }

  function type(typed: string) {
    change((now) => ({
      ...now,
      fields: { ...now.fields, [input.name]: typed },
      rows: afterTyping(now.rows ?? NO_ROWS, text, typed),
      example: undefined,
    }));
  }

  function paste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted.length <= LONGEST_PASTE) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd, readOnly } = event.currentTarget;
    const parts = readOnly ? [pasted] : [value.slice(0, selectionStart), pasted, value.slice(selectionEnd)];
    open([new File(parts, "Pasted text")]);
  }

  return (
    <DropZone className="stack" onFiles={open}>
      <div className="drop-hint">
        <span>Drop an Excel, CSV, JSON or text file</span>
        <FileButton accept={FILE_TYPES.items} onFiles={open}>
          Choose a file
        </FileButton>
      </div>
      <div className="rows-input" ref={box}>
        {rows.sourceName === undefined ? (
          <Field label={input.label}>
            {(id) => (
              <LongTextArea
                id={id}
                placeholder={input.hint ?? "One to a line, or paste a table"}
                value={text}
                onChange={({ target }) => type(target.value)}
                onPaste={paste}
              />
            )}
          </Field>
        ) : (
          <div className="row spread">
            <p className="label">{[input.label, rows.sourceName].filter(Boolean).join(": ")}</p>
            <button type="button" className="link" onClick={typeInstead}>
              Type or paste instead
            </button>
          </div>
        )}
        {unread > 0 && rows.file && <Notice tone="warning">Only the first of the {unread + 1} files is used.</Notice>}
        {rows.isStale && rows.file && (
          <p className="hint" role="status">
            Reading {rows.sourceName}…
          </p>
        )}
        <RowsReading
          rows={rows}
          unit={input.unit ?? "item"}
          onSettings={(settings) =>
            change((now) => ({ ...now, rows: { ...rows, settings, isStale: true }, example: undefined }))
          }
        />
      </div>
    </DropZone>
  );
}
