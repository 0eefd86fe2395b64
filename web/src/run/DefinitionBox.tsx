import { useRef, useState } from "react";
import { DropZone } from "../ui/DropZone";
import { Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import type { Draft } from "./draft";
import { OWN_TASK } from "./own-task";
import type { ChangeDraft } from "./useDrafts";
import { useStrayDrops } from "./useStrayDrops";

const LARGEST_FILE = 1_000_000;

/** The JSON of the user's own task. */
export function DefinitionBox({ draft, change, isValid }: { draft: Draft; change: ChangeDraft; isValid: boolean }) {
  const [error, setError] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  useStrayDrops(box, open);

  function set(definition: string, cause?: string) {
    setError(undefined);
    change((now) => (now.task === OWN_TASK ? { ...now, definition, example: undefined } : now), cause);
  }

  async function open([file]: File[]) {
    if (!file) return;
    const text = file.size > LARGEST_FILE ? "" : await file.text().catch(() => "");
    if (text.trimStart().startsWith("{")) set(text, `${file.name} replaced your definition.`);
    else setError(`${file.name} is not a task's definition. Choose a JSON file with a “name” and “prompts”.`);
  }

  return (
    <DropZone className="stack" onFiles={open}>
      <Field
        label="Definition"
        aside={
          <FileButton className="link" label="From a file: Definition" accept=".json,.txt" onFiles={open}>
            From a file
          </FileButton>
        }
      >
        {(id) => (
          <textarea
            id={id}
            ref={box}
            className="mono definition"
            spellCheck={false}
            aria-invalid={!isValid}
            value={draft.definition}
            onChange={({ target }) => set(target.value)}
          />
        )}
      </Field>
      {error && <Notice tone="error">{error}</Notice>}
    </DropZone>
  );
}
