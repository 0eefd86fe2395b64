// unpdf is held at 1.7, because later versions need Node 22.
// Only its build of PDF.js is used: its main module names a package that may be absent, which fails a webpack build.
import { AnnotationMode, getDocument, OPS, type PDFDocumentProxy } from "unpdf/pdfjs";
import { PackagedData } from "./character-maps.js";
import { fontsOf } from "./fonts.js";
import { Typesetter } from "./glyphs.js";
import { addMissingBuiltIns } from "./polyfill.js";
import { type Sheet, sheetsOf } from "./spans.js";

export interface Annotation {
  fieldName?: string;
  fieldValue?: unknown;
  contentsObj?: { str: string };
}

export interface Page {
  /** One for each direction in which text runs, the fullest first. */
  sheets: Sheet[];
  annotations: Annotation[];
  isDamaged?: boolean;
  hasUndecodedText?: boolean;
  hasHiddenText?: boolean;
}

type Layers = Awaited<ReturnType<PDFDocumentProxy["getOptionalContentConfig"]>>;

/**
 * Follows the page's drawing operators. PDF.js's own `getTextContent` drops the text of a broken font in silence,
 * does not say which characters it guessed, and gives no position for each.
 */
async function readPage(pdf: PDFDocumentProxy, number: number, layers: Layers): Promise<Page> {
  const page = await pdf.getPage(number);
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const fonts = await fontsOf(page, argsArray.filter((_, i) => fnArray[i] === OPS.dependency).flat());
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const typesetter = new Typesetter(transform, fonts, (layer) => layers.isVisible(layer));
  for (const [i, operator] of fnArray.entries()) typesetter.follow(operator, argsArray[i]);
  const annotations = await page.getAnnotations();
  page.cleanup();
  const glyphs = typesetter.glyphs.filter(({ x, y, size }) => x > -size && x <= width && y >= 0 && y < height + size);
  return {
    sheets: sheetsOf(glyphs, width, height),
    annotations,
    // PDF.js stops at an error without a word, which leaves a text object open.
    isDamaged: fnArray.lastIndexOf(OPS.beginText) > fnArray.lastIndexOf(OPS.endText),
    hasUndecodedText: typesetter.hasBrokenFont || glyphs.some((glyph) => glyph.isDoubtful),
    hasHiddenText: typesetter.hasHiddenText || typesetter.glyphs.length > glyphs.length,
  };
}

export async function readPages(bytes: Uint8Array): Promise<Page[]> {
  addMissingBuiltIns();
  const loading = getDocument({
    data: bytes,
    BinaryDataFactory: PackagedData,
    useWorkerFetch: false,
    isEvalSupported: false,
    // Nothing is drawn, so no image is decoded and no font is added to the caller's web page.
    maxImageSize: 0,
    disableFontFace: true,
    useSystemFonts: false,
    fontExtraProperties: true,
    verbosity: 0,
  });
  try {
    const pdf = await loading.promise;
    const layers = await pdf.getOptionalContentConfig();
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push(await readPage(pdf, number, layers).catch(() => ({ sheets: [], annotations: [], isDamaged: true })));
    }
    return pages;
  } finally {
    await loading.destroy();
  }
}
