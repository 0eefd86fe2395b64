import { contentOf, normalisedPages } from "./content.js";
import { withPlainSpaces } from "./normalise.js";
import type { Context } from "./options.js";
import type { Sheet } from "./sheet.js";
import { chooseSheet } from "./sheet-choice.js";
import type { Source } from "./source.js";

/** A table, where the format has cells of its own. Otherwise text, which may have been copied with its code fence. */
export async function dataOf(source: Source, mustBeTable: boolean, context: Context): Promise<Sheet | string> {
  const content = await contentOf(source, context);
  const sheets = content.sheets?.(mustBeTable || context.options.sheet !== undefined) ?? [];
  if (sheets.length > 0) return chooseSheet(sheets, context).read();
  const text = withPlainSpaces(
    normalisedPages(content.data?.(mustBeTable) ?? content.text(), context).join(""),
  ).trimEnd();
  const inside = text.trimStart().match(/^```[\w-]*\n(.*)\n```$/s)?.[1];
  return inside?.trim() ? inside.trimEnd() : text;
}

/** Undefined for text that is not JSON, for which its reader is not loaded. */
export async function jsonSheet(text: string, context: Context): Promise<Sheet | undefined> {
  const isNamed = context.hasExtension("json", "jsonl", "ndjson");
  if (!isNamed && !/^\s*[[{]/.test(text)) return undefined;
  return (await import("./json.js")).sheetOfJson(text, isNamed, context);
}
