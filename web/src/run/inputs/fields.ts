// The fields of a table as the editor holds them, and the way to their JSON Schema and back.
import { attempt } from "../../../../common/attempt";
import { firstRepeated, listText, namesIn } from "../../../../common/list-text";
import { jsonFrom } from "../typed-values";

export const FIELD_TYPES = {
  text: { title: "Text", schema: { type: "string" } },
  number: { title: "Number", schema: { type: "number" } },
  integer: { title: "Whole number", schema: { type: "integer" } },
  date: { title: "Date", schema: { type: "string", format: "date" } },
  boolean: { title: "Yes or no", schema: { type: "boolean" } },
  choice: { title: "Choice", schema: { type: "string" } },
};

export interface FieldDraft {
  name: string;
  type: keyof typeof FIELD_TYPES;
  /** As typed. */
  choices: string;
  isList: boolean;
  description: string;
}

/** A schema that the editor cannot show whole is JSON text. */
export type SchemaDraft = FieldDraft[] | string;

export const BLANK_FIELD: FieldDraft = { name: "", type: "text", choices: "", isList: false, description: "" };

const isFilled = ({ name, description, choices }: FieldDraft) => Boolean((name + description + choices).trim());

export const hasFields = (draft: SchemaDraft = []): boolean =>
  typeof draft === "string" ? draft.trim() !== "" : draft.some(isFilled);

export const fieldNames = (fields: FieldDraft[]): string[] => fields.filter(isFilled).map(({ name }) => name.trim());

function propertyOf({ type, choices, isList, description }: FieldDraft): object {
  const one = { ...FIELD_TYPES[type].schema, ...(type === "choice" && { enum: [...new Set(namesIn(choices))] }) };
  return {
    ...(isList ? { type: "array", items: one } : one),
    ...(description.trim() && { description: description.trim() }),
  };
}

/** Throws what the user must put right. */
export function schemaFrom(draft: SchemaDraft, label: string): unknown {
  if (typeof draft === "string") return jsonFrom(draft, `“${label}”`);
  const nameless = draft.findIndex((field) => isFilled(field) && !field.name.trim());
  if (nameless >= 0) throw new Error(`${label}: give field ${nameless + 1} a name.`);
  const repeated = firstRepeated(fieldNames(draft));
  if (repeated) throw new Error(`${label}: two are named “${repeated}”.`);
  const fields = draft.filter(isFilled);
  const open = fields.find(({ type, choices }) => type === "choice" && namesIn(choices).length === 0);
  if (open) throw new Error(`${label}: give the choices for “${open.name.trim()}”.`);
  return { type: "object", properties: Object.fromEntries(fields.map((each) => [each.name.trim(), propertyOf(each)])) };
}

function fieldOf(name: string, property: unknown): FieldDraft {
  const { items, description } = Object(property);
  const { type, format, enum: choices } = Object(items ?? property);
  const named = ["number", "integer", "boolean"].includes(type) ? type : "text";
  return {
    name,
    type: choices ? "choice" : format === "date" ? "date" : named,
    choices: listText(choices, false, ", "),
    isList: items !== undefined,
    description: typeof description === "string" ? description : "",
  };
}

/** The same text for values that differ only in the order of their keys. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, each) =>
    typeof each === "object" && each && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

/** The editor's fields, if they give the same schema back. `order` is that of their names. */
export function schemaDraftOf(schema: unknown, order: string[] = []): SchemaDraft {
  if (schema === undefined) return [];
  const fields = Object.entries(Object(Object(schema).properties))
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([name, property]) => fieldOf(name, property));
  const back = attempt(() => schemaFrom(fields, ""));
  const fitsLines = !fields.some(({ name, description }) => /[\n\r]/.test(name + description));
  return fitsLines && back.ok && sortedJson(back.value) === sortedJson(schema)
    ? fields
    : JSON.stringify(schema, null, 2);
}
