import { decode } from "./encoding.js";
import { archiveFormatOf, formatOf, textFormatOf } from "./formats.js";
import { normalised } from "./normalise.js";
import type { Context } from "./options.js";
import type { NamedSheet } from "./sheet-choice.js";
import { bytesOf, requireWithinLimit, type Source } from "./source.js";

/** What the reader of a format gives. */
export interface Content<Text = string | string[]> {
  /** The text, or that of each page. */
  text(): Text;
  /** The part of the text that may be a list or a table, if not all of it. */
  data?(mustBeTable: boolean): string;
  /** The tables of a format that has cells of its own. */
  sheets?(mustBeTable: boolean): NamedSheet[];
}

const plain = (text: string | string[]): Content => ({ text: () => text });

async function archiveContent(bytes: Uint8Array, context: Context): Promise<Content> {
  const archive = new (await import("./archive.js")).Archive(bytes, context);
  if (archiveFormatOf(archive) === "xlsx") return (await import("./xlsx/index.js")).workbookContent(archive, context);
  return (await import("./docx/index.js")).docxContent(archive, context);
}

async function pageContent(source: Uint8Array | string, context: Context): Promise<Content> {
  const html = typeof source === "string" ? source : (await import("./html/charset.js")).decodePage(source, context);
  return (await import("./html/index.js")).pageContent(html.replace(/^\ufeff/, ""), context);
}

/** Hands the source to the reader of its format, which is loaded only then. */
export async function contentOf(source: Source, context: Context): Promise<Content> {
  const input = typeof source === "string" ? source : await bytesOf(source, context);
  requireWithinLimit(input.length, context);
  if (typeof input !== "string") {
    const format = formatOf(input, context);
    if (format === "archive") return archiveContent(input, context);
    if (format === "pdf") return plain(await (await import("./pdf/index.js")).pdfPages(input, context));
  }
  const format = textFormatOf(input, context);
  if (format === "html") return pageContent(input, context);
  if (format === "mail") return (await import("./mail.js")).mailContent(input, context);
  return plain(typeof input === "string" ? input : decode(input, context));
}

/** A text that has no pages comes as one. */
export function normalisedPages(raw: string | string[], context: Context): string[] {
  const pages = [raw].flat();
  requireWithinLimit(
    pages.reduce((sum, page) => sum + page.length, 0),
    context,
  );
  const result = pages.map(normalised);
  if (!result.some((page) => page.trim())) throw context.failure("empty_file", "holds no text");
  return result;
}
