import { decode } from "./encoding.js";
import { formatOf } from "./formats.js";
import { Context, type ReadOptions } from "./options.js";
import { bytesOf, requireWithinLimit, type Source } from "./source.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what is looked for
const TERMINAL_COLOUR = /\x1b\[[\d;]{0,20}m/g;

async function rawText(source: Source, context: Context): Promise<string> {
  if (typeof source === "string") return source;
  const bytes = await bytesOf(source, context);
  const format = formatOf(bytes, context);
  if (format.kind === "docx") return (await import("./docx.js")).docxText(bytes, format.parts, context);
  if (format.kind === "pdf") return (await (await import("./pdf/index.js")).pdfPages(bytes, context)).join("");
  return decode(bytes, context);
}

/** The source's text, with one kind of line end and one spelling of each accent. */
export async function textOf(source: Source, context: Context): Promise<string> {
  const raw = await rawText(source, context);
  requireWithinLimit(raw.length, context);
  const text = raw
    .replace(TERMINAL_COLOUR, "")
    .replaceAll("\0", "")
    .replaceAll("\ufeff", "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFC")
    .trimEnd();
  if (text === "") throw context.failure("empty_file", "holds no text");
  return text;
}

/** The same for a list or a table, which may have been copied with its code fence or from a web page. */
export async function dataOf(source: Source, context: Context): Promise<string> {
  const text = (await textOf(source, context)).replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
  const inside = text.trimStart().match(/^```[\w-]*\n(.*)\n```$/s)?.[1];
  return inside?.trim() ? inside.trimEnd() : text;
}

/** The text of a plain text, Markdown, .docx or PDF file. A .docx comes as Markdown. */
export async function readDocument(source: Source, options: ReadOptions = {}): Promise<string> {
  const text = await textOf(source, new Context(source, options));
  const lines = text.split("\n").map((line) => line.trimEnd());
  return lines.slice(lines.findIndex(Boolean)).join("\n");
}
