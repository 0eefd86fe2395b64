import type { NamedDocument } from "../documents.js";
import { contentOf, normalisedPages } from "./content.js";
import { Context, type ReadOptions } from "./options.js";
import { pageStarts } from "./places.js";
import type { Source } from "./source.js";

/** A file's text with its name, and for a PDF with the start of each page. */
export async function readNamedDocument(source: Source, options: ReadOptions = {}): Promise<NamedDocument> {
  const context = new Context(source, options);
  const raw = (await contentOf(source, context)).text();
  const pages = normalisedPages(raw, context);
  const lines = pages
    .join("")
    .trimEnd()
    .split("\n")
    .map((line) => line.trimEnd());
  const text = lines.slice(lines.findIndex(Boolean)).join("\n");
  return { name: context.name, text, ...(Array.isArray(raw) && { pages: pageStarts(pages, text) }) };
}

/** The text of a plain text, Markdown, .docx, PDF, HTML, .eml or .xlsx file. Headings and tables come as Markdown. */
export async function readDocument(source: Source, options: ReadOptions = {}): Promise<string> {
  return (await readNamedDocument(source, options)).text;
}
