import { escapeInline, markup } from "./escape.js";
import type { Look } from "./styles.js";

/** A stretch of a paragraph's text. */
export interface Piece {
  text: string;
  /** `raised` and `lowered` text was only moved, which may be no more than layout. */
  script?: "super" | "sub" | "raised" | "lowered";
  href?: string;
}

/** The raised endings of 1st, 2e, 3º and Mme. */
const ENDING = /^(st|nd|rd|th|[eè]re?s?|i?[eè]mes?|nde|d?e|es|[oa]s?|[ºªr])[.,]?$/i;

export const checkBox = (isChecked: boolean): Piece => ({ text: markup(isChecked ? "[x]" : "[ ]") });

export function scriptOf({ alignment, position = 0 }: Look): Piece["script"] {
  if (alignment === "superscript") return "super";
  if (alignment === "subscript") return "sub";
  return position >= 4 ? "raised" : position <= -2 ? "lowered" : undefined;
}

/** Word splits text into runs anywhere, even within a number. */
function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (last && last.script === piece.script && last.href === piece.href) last.text += piece.text;
    else if (piece.text) result.push({ ...piece });
  }
  return result;
}

/** Ten to the sixth must not become 106, while H2O and 1st need no sign. */
function scripted({ text, script }: Piece, before: string, after: string): string {
  const core = text.trim();
  if (!script || !/[\p{L}\d]/u.test(core)) return text;
  const followsFigure = /\d/.test(before) && text.startsWith(core);
  const meetsFigure = /\d$/.test(text) && /^\d/.test(after);
  const isPower = /\d/.test(core) || ((followsFigure || core.length === 1) && !ENDING.test(core));
  const isShortSuffix = core.length <= 4 && /\S/.test(before) && text.startsWith(core);
  const needsSign = {
    super: isPower,
    raised: isPower && (isShortSuffix || followsFigure),
    sub: followsFigure || meetsFigure,
    lowered: followsFigure && isShortSuffix,
  };
  if (!needsSign[script]) return text;
  const isPlain = /^[-−+]?(\d+([.]\d+)?|\p{L})$|^\(.*\)$/u.test(core) && !meetsFigure;
  return text.replace(
    core,
    () => (script === "super" || script === "raised" ? "^" : "_") + (isPlain ? core : `(${core})`),
  );
}

function linked(text: string, href: string | undefined): string {
  const core = text.trim();
  if (!href || !core || href === core) return text;
  const address = href.replace(/[\s()<>\\|]/g, (sign) => (/[()]/.test(sign) ? `\\${sign}` : encodeURIComponent(sign)));
  const label = core.replace(/\ufffe[^\uffff]*\uffff|[[\]]/g, (found) =>
    found.length > 1 ? found : markup(`\\${found}`),
  );
  return text.replace(core, () => markup("[") + label.replaceAll("\n", " ") + markup(`](${address})`));
}

function isNumerator([top, bar, bottom]: Piece[]): boolean {
  return top.script === "super" && /^\d+$/.test(top.text) && /^[/⁄]$/.test(bar?.text) && bottom?.script === "sub";
}

export function inlineMarkdown(pieces: Piece[]): string {
  const flat = joined(pieces).map((piece, i, all) => {
    if (!piece.script) return piece;
    const before = all[i - 1]?.text.slice(-1) ?? "";
    if (isNumerator(all.slice(i, i + 3)))
      return { text: (/\d/.test(before) ? " " : "") + piece.text, href: piece.href };
    return { text: scripted(piece, before, all[i + 1]?.text ?? ""), href: piece.href };
  });
  const parts = joined(flat).map(({ text, href }) => linked(text, href));
  return escapeInline(parts.join(""));
}
