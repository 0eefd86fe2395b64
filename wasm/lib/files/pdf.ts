// unpdf is held at 1.7, because later versions need Node 22.
// Only its build of PDF.js is used: its main module names a package that may be absent, which fails a webpack build.
import { getDocument, type PDFPageProxy } from "unpdf/pdfjs";
import { type Context, listed } from "./options.js";

type Piece = Extract<Awaited<ReturnType<PDFPageProxy["getTextContent"]>>["items"][number], { str: string }>;

interface Annotation {
  fieldName?: string;
  fieldValue?: unknown;
  contentsObj?: { str: string };
}

interface Line {
  text: string;
  y: number;
  size: number;
  right: number;
}

function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, hasEOL } of pieces) {
    const [, , shear, scale, x, y]: number[] = transform;
    const fontSize = Math.hypot(shear, scale);
    if (str.trim() && !line) {
      line = { text: "", y, size: fontSize, right: 0 };
      lines.push(line);
    }
    if (line) {
      const isRaised = fontSize < line.size * 0.85 && y > line.y + line.size * 0.2 && /^[-−]?\d/.test(str);
      line.text += isRaised ? `^${str}` : str;
      if (str.trim()) line.right = Math.max(line.right, x + width);
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

/** A PDF has only lines. A wider gap than usual ends a paragraph, and a long line that fills the width was wrapped. */
function pageText(pieces: Piece[]): string {
  const lines = linesOf(pieces);
  const margin = lines.reduce((most, line) => Math.max(most, line.right), 0);
  const gaps = lines.map((line, i) => (i === 0 ? 0 : (lines[i - 1].y - line.y) / line.size));
  const steps = gaps.filter((gap) => gap > 0.8).sort((a, b) => a - b);
  const usual = Math.min(steps[Math.floor(steps.length / 4)] ?? 1.2, 2.4);
  const before = (line: Line, i: number): string => {
    if (i === 0) return "";
    if (gaps[i] > usual * 1.25 || gaps[i] < 0) return "\n\n";
    const above = lines[i - 1];
    const startsEntry = /^([-•*]|\(?\w{1,3}[.)]|\d[\d.]*\d\.?)\s/.test(line.text) && /[.:;]\s*$/.test(above.text);
    if (above.text.length < 50 || above.right < margin * 0.85 || startsEntry || /^[-•]\s/.test(line.text)) return "\n";
    return /\p{L}-$/u.test(above.text) ? "" : " ";
  };
  return lines.map((line, i) => before(line, i) + line.text.trim()).join("");
}

async function extract(bytes: Uint8Array): Promise<{ pages: string[]; annotations: Annotation[] }> {
  const loading = getDocument({ data: bytes, isEvalSupported: false, useSystemFonts: true, verbosity: 0 });
  try {
    const pdf = await loading.promise;
    const pages: string[] = [];
    const annotations: Annotation[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push(pageText((await page.getTextContent()).items.filter((item) => "str" in item)));
      for (const annotation of await page.getAnnotations()) annotations.push(annotation);
    }
    return { pages, annotations };
  } finally {
    await loading.destroy();
  }
}

export async function pdfText(bytes: Uint8Array, context: Context): Promise<string> {
  const { pages, annotations } = await extract(bytes).catch((error: unknown) => {
    throw error instanceof Error && error.name === "PasswordException"
      ? context.failure("encrypted_file", "is protected by a password. Save a copy without one", error)
      : context.failure("damaged_file", "is a damaged PDF. Download or export it again", error);
  });
  // A scan may carry its page number as text.
  const blank = pages.flatMap((page, i) => (/^(page )?[\s\d/-]{0,7}$/i.test(page) ? [i + 1] : []));
  if (blank.length === pages.length) {
    throw context.failure(
      "scanned_pdf",
      "has no text, so it is probably a scan. Run text recognition (OCR) on it first",
    );
  }
  if (blank.length > 0) context.passOver(`These pages have no text, and may be scans: ${listed(blank)}.`);
  if (annotations.some(({ contentsObj }) => contentsObj?.str)) context.passOver("Comments were not read.");
  const filled = annotations.filter(({ fieldValue }) => String(fieldValue ?? "") !== "");
  const fields = [...new Set(filled.map(({ fieldName, fieldValue }) => `${fieldName}: ${fieldValue}`))];
  if (fields.length > 0) context.assume("What was filled in the form's fields was put at the end.");
  return [...pages, fields.join("\n")].filter(Boolean).join("\n\n");
}
