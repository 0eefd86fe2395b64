import type { Document } from "../documents.js";
import { invalidArgument } from "../error.js";

/** `text` is the pages put together, less some white space. So a page is found by counting the other characters. */
export function pageStarts(pages: string[], text: string): number[] {
  const isSpace = (at: number): boolean => /\s/.test(text[at] ?? "");
  let at = 0;
  return pages.map((page) => {
    const start = at;
    for (let left = page.replace(/\s+/g, "").length; left > 0; at++) if (!isSpace(at)) left--;
    while (at > start && isSpace(at)) at++;
    return start;
  });
}

/** Where an offset in a document's text lies, such as "lease.pdf, page 4". Leaves out what is not known. */
export function placeIn(document: Document, offset: number): string {
  const { name = "", text, pages = [] } = typeof document === "string" ? { text: document } : (document ?? {});
  if (typeof text !== "string" || !Array.isArray(pages)) {
    throw invalidArgument("document must be a string, or { name, text, pages? }");
  }
  if (!Number.isInteger(offset) || offset < 0 || offset > text.length) {
    throw invalidArgument(`offset must be a whole number from 0 to ${text.length}`);
  }
  // The end of the text is on the last page that has any.
  const page = pages.findLastIndex((start) => start <= Math.min(offset, text.length - 1)) + 1;
  return [name, page > 0 ? `page ${page}` : ""].filter(Boolean).join(", ");
}
