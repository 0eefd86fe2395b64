import { useState } from "react";
import type { NamedDocument } from "thoughtgraph";
import { LongTextArea } from "../ui/LongTextArea";
import { plural } from "../ui/plural";

interface Props {
  document: NamedDocument;
  number: number;
  /** Among many, a document shows its text only when asked. */
  isAmongMany: boolean;
  onChange(part: Partial<NamedDocument>): void;
  onRemove(): void;
}

export function DocumentCard({ document: { name, text, pages }, number, isAmongMany, onChange, onRemove }: Props) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  const showsText = !isAmongMany || isUnfolded || !text;
  const size = pages ? plural(pages.length, "page") : "Text";
  return (
    <div className="document">
      <div>
        <input
          aria-label={`Name of document ${number}`}
          placeholder={`Document ${number}`}
          value={name}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        {isAmongMany && text && (
          <button
            type="button"
            className="link"
            aria-label={`${size}: show document ${number}`}
            aria-expanded={isUnfolded}
            onClick={() => setIsUnfolded(!isUnfolded)}
          >
            {size}
          </button>
        )}
        <button type="button" className="quiet" aria-label={`Remove document ${number}`} onClick={onRemove}>
          ×
        </button>
      </div>
      {showsText && (
        <LongTextArea
          aria-label={`Text of document ${number}`}
          placeholder="Type or paste its text"
          value={text}
          onChange={(event) => {
            setIsUnfolded(true);
            // Once the text is edited, nothing says where its pages start.
            onChange({ text: event.target.value, pages: undefined });
          }}
        />
      )}
    </div>
  );
}
