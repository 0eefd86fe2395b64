import { useRef } from "react";
import { flushSync } from "react-dom";
import type { NamedDocument } from "thoughtgraph";
import { DropZone } from "../ui/DropZone";
import { FileButton } from "../ui/FileButton";
import { plural } from "../ui/plural";
import { DocumentCard } from "./DocumentCard";
import type { Draft } from "./draft";
import { FILE_TYPES } from "./files";
import { withoutExample } from "./own-input";
import type { ChangeDraft } from "./useDrafts";
import { useFileReading } from "./useFileReading";
import { useStrayDrops } from "./useStrayDrops";

const MOST_UNFOLDED = 5;

/** Files take the place of blank documents. One that is there already, as after a second try, is not added again. */
function withFiles(draft: Draft, files: NamedDocument[]): Draft {
  const kept = draft.documents.filter(({ text }) => text.trim());
  const texts = new Map(kept.map(({ name, text }) => [name, text]));
  return {
    ...draft,
    notKept: undefined,
    documents: [...kept, ...files.filter(({ name, text }) => texts.get(name) !== text)],
  };
}

export function DocumentList({ draft, change }: { draft: Draft; change: ChangeDraft }) {
  const { documents } = draft;
  const hint = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const set = (next: NamedDocument[], cause?: string) =>
    change((now) => ({ ...now, documents: next, example: undefined }), cause);
  const { read, report } = useFileReading("text", (files) =>
    change((now) => (now.task === draft.task ? withFiles(withoutExample(now), files) : now)),
  );
  const areMany = documents.length > MOST_UNFOLDED;

  function open(files: File[]) {
    // At once, so that the example cannot be run in the belief that it is these files.
    change(withoutExample);
    read(files);
  }

  useStrayDrops(hint, open);

  function add() {
    flushSync(() => set([...documents, { name: "", text: "" }]));
    list.current?.lastElementChild?.querySelector("textarea")?.focus();
  }

  function remove(index: number, { name, text }: NamedDocument) {
    const cause = text.trim() ? `${name.trim() || `Document ${index + 1}`} is removed.` : undefined;
    flushSync(() => set(documents.toSpliced(index, 1), cause));
    const next = list.current?.children[Math.min(index, documents.length - 2)];
    (next?.querySelector("input") ?? hint.current?.querySelector("button"))?.focus();
  }

  return (
    <DropZone className="stack" onFiles={open}>
      <div className="drop-hint" ref={hint}>
        <span>Drop Word, PDF, Excel, mail, web or text files</span>
        <FileButton accept={FILE_TYPES.text} multiple onFiles={open}>
          Choose files
        </FileButton>
      </div>
      {report}
      {documents.length > 0 && (
        <div className={areMany ? "many-documents" : "stack"} ref={list}>
          {[...documents.entries()].map(([index, document]) => (
            <DocumentCard
              key={index}
              document={document}
              number={index + 1}
              isAmongMany={areMany}
              onChange={(part) => set(documents.with(index, { ...document, ...part }))}
              onRemove={() => remove(index, document)}
            />
          ))}
        </div>
      )}
      <div className="row spread">
        <button type="button" onClick={add}>
          Add a document
        </button>
        {areMany && (
          <p className="hint">
            {plural(documents.length, "document")}{" "}
            <button type="button" className="link" onClick={() => set([], "The documents are removed.")}>
              Remove all
            </button>
          </p>
        )}
      </div>
    </DropZone>
  );
}
