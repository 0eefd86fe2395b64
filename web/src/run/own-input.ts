// Nobody wants their own files mixed with an example's data, or asked an example's question.

import { type Draft, draftOf, formTask } from "./draft";
import { examplesOf } from "./examples";
import { hasFields } from "./inputs/fields";

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The entries that the user has changed. */
function changed<Value>(now: Record<string, Value> = {}, example: Record<string, Value> = {}): Record<string, Value> {
  return Object.fromEntries(Object.entries(now).filter(([name, value]) => !isSame(value, example[name])));
}

function hasDataOf(draft: Draft, example: Draft): boolean {
  const [items = [], ofExample] = [draft.rows?.read?.items, example.rows?.read?.items];
  if (ofExample) return items.length === ofExample.length && isSame(items, ofExample);
  return draft.documents.some(({ text }) => example.documents.some((each) => each.text === text));
}

/** If the draft has an example's documents or rows: only what the user has added or changed. */
export function withoutExample(draft: Draft): Draft {
  const example = examplesOf(formTask(draft.task))
    .map(draftOf)
    .find((each) => hasDataOf(draft, each));
  if (!example) return draft;
  return {
    ...draft,
    fields: changed(draft.fields, example.fields),
    schemas: changed(draft.schemas, example.schemas),
    documents: draft.documents.filter(({ text }) => !example.documents.some((each) => each.text === text)),
    rows: undefined,
    example: undefined,
  };
}

export function hasOwnInput({ example, fields, documents, rows, schemas = {} }: Draft): boolean {
  const texts = [...Object.values(fields), ...documents.map(({ text }) => text)];
  return !example && (texts.some(Boolean) || rows?.sourceName !== undefined || Object.values(schemas).some(hasFields));
}

export function emptied(draft: Draft): Draft {
  const { inputs, answer } = formTask(draft.task);
  // It takes several documents to make one.
  const blanks = inputs.some(({ kind }) => kind === "documents") ? (answer === "document" ? 3 : 1) : 0;
  const documents = Array.from({ length: blanks }, () => ({ name: "", text: "" }));
  return { ...draft, fields: {}, documents, rows: undefined, schemas: undefined, example: undefined };
}
