// Pages and mail from Word write "µ" as an "m" in the font Symbol.
import { codePoint } from "dingbat-to-unicode";

/** The first font of a CSS list, if it draws symbols in place of letters. */
export function symbolFontIn(families: string): string | undefined {
  return families.split(",")[0].match(/(?:^|\d\S* )\s*["']?(symbol|webdings|wingdings(?: [23])?)["']?\s*$/i)?.[1];
}

export function drawnIn(font: string, text: string): string {
  return text.replace(
    /[!-~\xa1-\xff\uf021-\uf0ff]/g,
    (character) => codePoint(font, character.charCodeAt(0) & 0xff)?.string ?? character,
  );
}
