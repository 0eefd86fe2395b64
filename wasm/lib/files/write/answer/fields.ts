import { isStandardSchema, jsonSchemaOf } from "../../../standard-schema.js";
import { isDate } from "../rows.js";
import type { AnswerField } from "./types.js";

interface Schema extends Partial<Record<"anyOf" | "oneOf" | "allOf", Schema[]>> {
  $ref?: string;
  type?: unknown;
  format?: unknown;
  const?: unknown;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

/** The schema with its reference followed and "or null" taken off. A union of constants becomes an enum. */
function plain(schema: Schema = {}, root: Schema): Schema {
  const { $ref, anyOf, oneOf, allOf, ...own } = schema;
  if ($ref) {
    const keys = $ref.split("/").slice(1);
    const target = keys.reduce((within, key) => Object(within)[key.replaceAll("~1", "/").replaceAll("~0", "~")], root);
    return plain({ ...target, ...own }, root);
  }
  const branches = (anyOf ?? oneOf ?? allOf)?.filter(({ type }) => type !== "null");
  if (branches?.length === 1) return plain({ ...branches[0], ...own }, root);
  const choices = branches?.flatMap((branch) => plain(branch, root).enum ?? []);
  const type = [own.type].flat().find((each) => each !== "null");
  return { ...own, type, enum: choices ?? ("const" in own ? [own.const] : own.enum) };
}

function fieldOf(name: string, given: Schema, root: Schema): AnswerField {
  const schema = plain(given, root);
  const isList = schema.type === "array";
  const { type, format, enum: allowed } = isList ? plain(schema.items, root) : schema;
  const choices = allowed?.filter((choice) => choice !== null) as AnswerField["choices"];
  if (type === "number" || type === "integer" || type === "boolean") return { name, type, choices, isList };
  return { name, type: format === "date" ? "date" : "string", choices, isList };
}

/** @internal The fields of a schema that the core has accepted. */
export function fieldsOf(schema: object): AnswerField[] {
  const root: Schema = isStandardSchema(schema) ? jsonSchemaOf(schema, "input.schema") : schema;
  return Object.entries(plain(root, root).properties ?? {}).map(([name, field]) => fieldOf(name, field, root));
}

const TYPES: Record<AnswerField["type"], [words: string, holds: (value: unknown) => boolean]> = {
  string: ["text", (value) => typeof value === "string" && value !== ""],
  number: ["a number, such as 1250.5", Number.isFinite],
  integer: ["a whole number, such as 1250", Number.isSafeInteger],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  date: ["a date, such as 2026-03-05", (value) => typeof value === "string" && isDate(value)],
};

/** @internal Why a field cannot take a value, if it cannot. */
export function faultIn(value: unknown, { name, type, choices, isList }: AnswerField): string | undefined {
  if (value === null) return undefined;
  const [words, holds] = choices
    ? [`one of ${choices.join(", ")}`, (each: unknown) => choices.includes(each as string)]
    : TYPES[type];
  if (!isList) return holds(value) ? undefined : `“${name}” must be ${words}`;
  if (!Array.isArray(value)) return `“${name}” must be a list`;
  return value.every(holds) ? undefined : `Each value of “${name}” must be ${words}`;
}
