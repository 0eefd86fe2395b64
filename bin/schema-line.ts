// The fields of a table on one line: "party (list), rent (number), term: how long it lasts".
import type { JsonSchema } from "thoughtgraph";
import { entriesIn, firstRepeated } from "../common/list-text.js";
import { UsageError } from "./exit.js";

const TYPES = new Map<string, JsonSchema>([
  ["text", { type: "string" }],
  ["number", { type: "number" }],
  ["integer", { type: "integer" }],
  ["date", { type: "string", format: "date" }],
  ["yes/no", { type: "boolean" }],
  ["boolean", { type: "boolean" }],
]);

function typeNamed(words: string): JsonSchema | undefined {
  const [, isList, rest = "text"] = /^(list)(?: of (.*))?$/i.exec(words) ?? [];
  if (isList) {
    const items = typeNamed(rest) ?? typeNamed(rest.replace(/s$/, ""));
    return items && { type: "array", items };
  }
  if (words.includes("|")) return { type: "string", enum: words.split("|").map((choice) => choice.trim()) };
  return TYPES.get(words.toLowerCase());
}

function fieldOf(written: string, description: string): [string, JsonSchema] {
  const [, name = written, words = "text"] = /^(.*?)\s*\(([^()]*)\)$/.exec(written) ?? [];
  const type = typeNamed(words.trim());
  if (!type || !name || /^[^)]*\([^)]*$/.test(name)) {
    throw new UsageError(
      `--schema: "${written}" is no field. After a name, brackets give its type: (number), (integer), (date), ` +
        "(yes/no), (shop|flat), (list) or (list of dates). A description follows a colon.",
    );
  }
  const lastWords = /\(([^()]*)\)$/.exec(description)?.[1];
  if (name === written && lastWords && typeNamed(lastWords))
    throw new UsageError(`--schema: a type comes before the colon, as in "${name} (${lastWords}): …".`);
  return [name, { ...type, ...(description && { description }) }];
}

/** JSON is taken for a JSON Schema. */
export function schemaIn(text: string): JsonSchema {
  if (text.trimStart().startsWith("{")) {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new UsageError(`--schema starts like JSON, but is not: ${(error as Error).message}`);
    }
  }
  const fields = entriesIn(text, true).map(({ name, meaning }) => fieldOf(name, meaning));
  const repeated = firstRepeated(fields.map(([name]) => name));
  if (repeated) throw new UsageError(`--schema has the field "${repeated}" twice.`);
  return { type: "object", properties: Object.fromEntries(fields) };
}
