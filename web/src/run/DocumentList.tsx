import { DropZone } from "../ui/DropZone";
import { FileButton } from "../ui/FileButton";
import { LongTextArea } from "../ui/LongTextArea";
import type { Document, Draft } from "./draft";
import { FILE_TYPES } from "./files";
import type { ChangeDraft } from "./useDrafts";
import { useFileReading } from "./useFileReading";

export function DocumentList({ draft, change }: { draft: Draft; change: ChangeDraft }) {
  const set = (documents: Document[]) => change((now) => ({ ...now, documents, example: undefined }));
  const edit = (index: number, part: Partial<Document>) =>
    set(draft.documents.map((old, at) => (at === index ? { ...old, ...part } : old)));

  const { read, report } = useFileReading("text", (files) =>
    change((now) => {
      if (now.task !== draft.task) return now;
      // Nobody wants their files mixed with the example.
      if (now.example) return { ...now, documents: files, fields: {}, example: undefined };
      return { ...now, documents: [...now.documents.filter(({ text }) => text.trim()), ...files] };
    }),
  );

  return (
    <DropZone className="stack" onFiles={read}>
      <div className="drop-hint">
        <span>Drop Word, PDF, Excel, mail, web or text files</span>
        <FileButton accept={FILE_TYPES.text} multiple onFiles={read}>
          Choose files
        </FileButton>
      </div>
      {report}
      {draft.documents.map(({ name, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a document has no identity but its place
        <div className="document" key={index}>
          <div>
            <input
              aria-label={`Name of document ${index + 1}`}
              placeholder={`Document ${index + 1}`}
              value={name}
              onChange={(event) => edit(index, { name: event.target.value })}
            />
            <button
              type="button"
              className="quiet"
              aria-label={`Remove document ${index + 1}`}
              onClick={() => set(draft.documents.filter((_, at) => at !== index))}
            >
              ×
            </button>
          </div>
          <LongTextArea
            aria-label={`Text of document ${index + 1}`}
            placeholder="Type or paste its text"
            value={text}
            onChange={(event) => edit(index, { text: event.target.value })}
          />
        </div>
      ))}
      <div className="row">
        <button type="button" onClick={() => set([...draft.documents, { name: "", text: "" }])}>
          Add a document
        </button>
      </div>
    </DropZone>
  );
}
