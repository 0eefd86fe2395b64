// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what is looked for
const TERMINAL_COLOUR = /\x1b\[[\d;]{0,20}m/g;

/** With one kind of line end and one spelling of each accent. */
export function normalised(raw: string): string {
  return raw
    .replace(TERMINAL_COLOUR, "")
    .replaceAll("\0", "")
    .replaceAll("\ufeff", "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFC");
}

/** Data that was copied from a web page has spaces of many kinds. */
export function withPlainSpaces(text: string): string {
  return text.replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
}

export function tidyCell(text: string): string {
  return /[^ -~]/.test(text) ? withPlainSpaces(normalised(text)).trim() : text.trim();
}
