import { type Context, listed } from "../options.js";
import { type Page, readPages } from "./content.js";
import { isPartlyDamaged } from "./damage.js";
import { UNDECODED } from "./fonts.js";
import { type Row, textOf } from "./geometry.js";
import { pageTexts } from "./paragraphs.js";
import { runningText } from "./running-text.js";

const DAMAGED = "is a damaged PDF. Download or export it again";

/** The numbers of the pages that pass a test, for a note. Empty if there are none. */
function pagesWhere(pages: Page[], test: (page: Page, index: number) => boolean | undefined): string {
  const ranges: [number, number][] = [];
  for (const [i, page] of pages.entries()) {
    if (!test(page, i)) continue;
    const range = ranges.at(-1);
    if (range?.[1] === i) range[1]++;
    else ranges.push([i + 1, i + 1]);
  }
  return ranges.map(([from, to]) => (from === to ? from : `${from}${to - from > 1 ? " to " : ", "}${to}`)).join(", ");
}

/** Puts the values of a form's fields after the last page that has text. */
function addForm(texts: string[], pages: Page[], context: Context): void {
  const filled = pages.flatMap((page) => page.annotations).filter(({ fieldValue }) => String(fieldValue ?? "") !== "");
  const fields = [...new Set(filled.map(({ fieldName, fieldValue }) => `${fieldName}: ${fieldValue}`))];
  if (fields.length === 0) return;
  context.assume("What was filled in the form's fields was put at the end.");
  texts[texts.findLastIndex(Boolean)] += `\n\n${fields.join("\n")}`;
}

function noteRunningText(running: Map<Row, string>, context: Context): void {
  const numbered = new Set([...running].flatMap(([row, text]) => (text === textOf(row) ? [] : text)));
  const texts = [...new Set(running.values())];
  const worded = texts.filter((text) => !numbered.has(text) || /[\p{L}\p{N}]/u.test(text));
  if (worded.length < texts.length) context.passOver("Page numbers were set aside.");
  if (worded.length === 0) return;
  const quotes = worded.map((text) => `"${text}"`).join(", ");
  const key = worded.some((text) => numbered.has(text)) ? " # stands for the page's number." : "";
  context.passOver(`Running headers and footers were set aside: ${quotes}.${key}`);
}

function failureWithoutText(pages: Page[], isDamaged: boolean, context: Context): Error {
  if (isDamaged || pages.some((page) => page.isDamaged)) return context.failure("damaged_file", DAMAGED);
  const cause = pages.some((page) => page.hasUndecodedText)
    ? "has text that could not be decoded, because its fonts do not say which letters they show"
    : "has no text, so it is probably a scan";
  return context.failure("scanned_pdf", `${cause}. Run text recognition (OCR) on it first`);
}

/** One piece for each page, empty if it has no text. A piece ends with whatever separates it from the next. */
export async function pdfPages(bytes: Uint8Array, context: Context): Promise<string[]> {
  // First, because PDF.js takes the bytes away.
  const isDamaged = isPartlyDamaged(bytes);
  const pages = await readPages(bytes).catch((error: unknown) => {
    throw error instanceof Error && error.name === "PasswordException"
      ? context.failure("encrypted_file", "is protected by a password. Save a copy without one", error)
      : context.failure("damaged_file", DAMAGED, error);
  });
  const running = runningText(pages.map((page) => page.sheets));
  const { texts, guesses } = pageTexts(
    pages.map(({ sheets }) => sheets.map(({ rows }) => rows.filter((row) => !running.has(row)))),
  );
  // A scan may carry its page number as text.
  const isBlank = texts.map((text) => /^(page )?[\s\d/-]{0,7}$/i.test(text.replaceAll(UNDECODED, "").trim()));
  if (isBlank.every(Boolean)) throw failureWithoutText(pages, isDamaged, context);

  const note = (words: string, test: Parameters<typeof pagesWhere>[1]): void => {
    const numbers = pagesWhere(pages, test);
    if (numbers) context.passOver(`${words}: ${numbers}.`);
  };
  if (isDamaged) context.passOver("Part of the file is damaged, so text may be missing or wrong.");
  note("These pages are damaged, and may lack text", (page) => page.isDamaged);
  note(
    "These pages have no text, and may be scans",
    (page, i) => isBlank[i] && !page.isDamaged && !page.hasUndecodedText,
  );
  note(
    `These pages have text that could not be decoded, and is missing, wrong or shown as ${UNDECODED}`,
    (page) => page.hasUndecodedText,
  );
  note("Text in a hidden layer or beyond the edge was left out of these pages", (page) => page.hasHiddenText);
  noteRunningText(running, context);
  if (guesses.length > 0) context.assume(`These were taken for words broken at a line's end: ${listed(guesses)}.`);
  if (pages.some((page) => page.annotations.some(({ contentsObj }) => contentsObj?.str))) {
    context.passOver("Comments were not read.");
  }
  addForm(texts, pages, context);
  return texts;
}
