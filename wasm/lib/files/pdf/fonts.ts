import type { PDFPageProxy } from "unpdf/pdfjs";
import { median } from "./geometry.js";

/** What is used of a font of PDF.js, which has no type for it. */
interface LoadedFont {
  name?: string;
  fontMatrix?: number[];
  vertical?: boolean;
  composite?: boolean;
  isType3Font?: boolean;
  widths?: Record<number, number>;
  toUnicode?: { _map?: (string | number | undefined)[] };
}

export interface FontGlyph {
  originalCharCode: number;
  unicode: string;
  width: number;
  isSpace: boolean;
  vmetric?: number[];
}

export interface Font {
  isVertical: boolean;
  /** From a glyph's width to text space. */
  scale: number;
  /** The height of the letters at size 1. */
  em: number;
  decode(glyph: FontGlyph): { text: string; isDoubtful: boolean };
}

export const UNDECODED = "\ufffd";

const NO_CHARACTER = /[\p{Co}\p{Cc}\p{Cs}\ufffd-\uffff]/u;
const LIGATURE_OR_SHAPED = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;
/** Word's list bullets are private-use characters of these fonts. */
const BULLETS: [RegExp, RegExp][] = [
  [/symbol/i, /^\uf0b7$/],
  [/wingdings/i, /^[\uf06c\uf06e\uf076\uf0a7\uf0d8]$/],
];

/** Some makers use Unicode as a font's codes. Such a font has a space at 32, and nothing before it. */
function seemsCodedInUnicode({ toUnicode, widths = {} }: LoadedFont): boolean {
  return !toUnicode?._map && Object.keys(widths).find((code) => code !== "0") === "32";
}

function decode(font: LoadedFont, { originalCharCode, unicode }: FontGlyph): ReturnType<Font["decode"]> {
  // Without an entry, PDF.js takes the code for the character. That is often right for a simple font's ASCII.
  const isMapped = Boolean(font.toUnicode?._map?.[originalCharCode]);
  const isTrusted = isMapped || (font.composite && seemsCodedInUnicode(font));
  if (/^\s+$/.test(unicode) && (isTrusted || (unicode === " " && !font.composite)))
    return { text: " ", isDoubtful: false };
  if (BULLETS.some(([name, bullet]) => bullet.test(unicode) && name.test(font.name ?? ""))) {
    return { text: "•", isDoubtful: false };
  }
  const isUsable = isTrusted ? !NO_CHARACTER.test(unicode) : !font.composite && /^[!-~]$/.test(unicode);
  if (!isUsable) return { text: UNDECODED, isDoubtful: true };
  return { text: unicode.replace(LIGATURE_OR_SHAPED, (form) => form.normalize("NFKC")), isDoubtful: !isMapped };
}

function fontOf(font: LoadedFont): Font {
  const scale = font.fontMatrix?.[0] ?? 0.001;
  // A Type 3 font may be drawn to any scale. A letter is about half as wide as high.
  const em = font.isType3Font ? 2 * Math.abs(scale) * median(Object.values(font.widths ?? {}).filter(Boolean)) : 1;
  const known = new Map<number, ReturnType<Font["decode"]>>();
  return {
    isVertical: Boolean(font.vertical),
    scale,
    em: em > 2.5 || (em > 0 && em < 0.4) ? em : 1,
    decode(glyph) {
      const decoded = known.get(glyph.originalCharCode) ?? decode(font, glyph);
      known.set(glyph.originalCharCode, decoded);
      return decoded;
    },
  };
}

/** The fonts among the objects that a page depends on. One that failed to load is left out. */
export async function fontsOf(page: PDFPageProxy, objectIds: string[]): Promise<Map<string, Font>> {
  const ids = [...new Set(objectIds)].filter((id) => /^g_d\d+_f\d+$/.test(id));
  // A font may arrive just after the operators. One that has not come by the next turn never will.
  if (!ids.every((id) => page.commonObjs.has(id))) await new Promise((resolve) => setTimeout(resolve));
  const fonts = new Map<string, Font>();
  for (const id of ids) {
    const loaded: LoadedFont | string | false = page.commonObjs.has(id) && page.commonObjs.get(id);
    if (typeof loaded === "object") fonts.set(id, fontOf(loaded));
  }
  return fonts;
}
