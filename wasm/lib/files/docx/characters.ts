import { codePoint } from "dingbat-to-unicode";
import type { Omissions } from "./omissions.js";
import type { Look } from "./styles.js";

const SYMBOL_FONT = /^(symbol|webdings|wingdings( [23])?)$/i;
const UNMAPPED_FONT = /^(mt extra|marlett|(itc )?zapf ?dingbats|monotype sorts|bookshelf symbol \d)$/i;
/** Windows-1252 from 0x80 on, since a symbol may be stored as the letter that has its byte. */
const HIGH_BYTES = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
/** Word moves a symbol font's bytes to this block of private characters. */
const PRIVATE_START = 0xf000;

const isSymbolFont = (font = ""): boolean => SYMBOL_FONT.test(font) || UNMAPPED_FONT.test(font);

/** What a font draws for a character: "m" in Symbol is "μ". */
export function drawnBy(font: string | undefined, character: string, omissions: Omissions): string {
  const code = character.charCodeAt(0);
  const isPrivate = code >> 8 === PRIVATE_START >> 8;
  if (!isPrivate && !isSymbolFont(font)) return character;
  const high = HIGH_BYTES.indexOf(character);
  const byte = isPrivate ? code - PRIVATE_START : high >= 0 ? 0x80 + high : code;
  if (byte > 0xff) return character;
  if (byte <= 0x20 || character === "\xa0") return " ";
  const drawn = font && SYMBOL_FONT.test(font) ? codePoint(font, byte)?.string : undefined;
  if (!drawn) omissions.add("symbol");
  return drawn ?? "\ufffd";
}

function capitals(text: string, language = ""): string {
  // The capital of a unit's µ would read as the M of "mega", and Word leaves ß alone.
  const locale = /^(tr|az)\b/.test(language) ? "tr" : "en";
  return text.replace(
    /(μ(?!\p{Script=Greek})(?<!\p{Script=Greek}μ)|[µß])|./gsu,
    (letter, kept) => kept ?? letter.toLocaleUpperCase(locale),
  );
}

/** The characters that a person sees where this text is stored. */
export function shownCharacters(stored: string, look: Look, omissions: Omissions): string {
  const { asciiFont, otherFont = asciiFont } = look;
  const symbolFont = isSymbolFont(asciiFont) ? asciiFont : isSymbolFont(otherFont) && otherFont;
  if (symbolFont) {
    const fontOf = (character: string) =>
      character < "\x80" ? asciiFont : character < "\uf000" ? otherFont : symbolFont;
    return stored.replace(/./gs, (character) => drawnBy(fontOf(character), character, omissions));
  }
  const text = stored
    .replaceAll("\xad", "")
    .replace(/[\uf020-\uf0ff]/g, (character) => drawnBy(asciiFont, character, omissions));
  return look.isCapitals ? capitals(text, look.language) : text;
}
