import type { NamedDocument } from "thoughtgraph";
import { DropZone } from "../ui/DropZone";
import { FileButton } from "../ui/FileButton";
import { LongTextArea } from "../ui/LongTextArea";
import { documentsOf } from "./documents";
import { type Draft, formTask } from "./draft";
import { examplesOf } from "./examples";
import { FILE_TYPES } from "./files";
import type { ChangeDraft } from "./useDrafts";
import { useFileReading } from "./useFileReading";

/** Nobody wants their files mixed with an example's documents. */
function ownDocuments({ task, documents }: Draft): NamedDocument[] {
  const ofExamples = examplesOf(formTask(task)).flatMap(documentsOf);
  return documents.filter(({ text }) => text.trim() && !ofExamples.some((each) => each.text === text));
}

export function DocumentList({ draft, change }: { draft: Draft; change: ChangeDraft }) {
  const set = (documents: NamedDocument[]) => change((now) => ({ ...now, documents, example: undefined }));
  const edit = (index: number, part: Partial<NamedDocument>) =>
    set(draft.documents.map((old, at) => (at === index ? { ...old, ...part } : old)));

  const { read, report } = useFileReading("text", (files) =>
    change((now) => {
      if (now.task !== draft.task) return now;
      if (now.example) return { ...now, documents: files, fields: {}, example: undefined };
      return { ...now, documents: [...ownDocuments(now), ...files] };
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
            // Once the text is edited, nothing says where its pages start.
            onChange={(event) => edit(index, { text: event.target.value, pages: undefined })}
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
