import { isStandardSchema, jsonSchemaOf } from "../../../standard-schema.js";
import { isDate } from "../rows.js";
import type { AnswerField } from "./types.js";

type Schema = { type?: unknown; format?: unknown; enum?: unknown[]; anyOf?: Schema[]; items?: Schema };

/** Any field may be without a value, so a schema that also allows `null` says nothing more. */
function withoutNull(schema: Schema = {}): Schema {
  if (schema.anyOf) return withoutNull(schema.anyOf.find(({ type }) => type !== "null"));
  return { ...schema, type: [schema.type].flat().find((type) => type !== "null") };
}

function fieldOf(name: string, given: Schema): AnswerField {
  const schema = withoutNull(given);
  const isList = schema.type === "array";
  const { type, format, enum: choices } = isList ? withoutNull(schema.items) : schema;
  if (type === "number" || type === "integer" || type === "boolean") return { name, type, isList };
  if (choices) return { name, type: "string", choices: choices.filter((each) => typeof each === "string"), isList };
  return { name, type: format === "date" ? "date" : "string", isList };
}

/** @internal The fields of a schema that the core has accepted. */
export function fieldsOf(schema: object): AnswerField[] {
  const { properties = {} } = (isStandardSchema(schema) ? jsonSchemaOf(schema, "input.schema") : schema) as {
    properties?: Record<string, Schema>;
  };
  return Object.entries(properties).map(([name, field]) => fieldOf(name, field));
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
