// Guesses at a text's tokens. An adapter knows no tokenizer, and must work without loading the core.

const PIECE = /[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{M}\p{N}]+/gu;
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** What the best tokenizers need. They seldom join words, numbers and runs of punctuation. */
export function fewestTokens(text: string): number {
  let count = 0;
  for (const [piece] of text.matchAll(PIECE)) {
    const isAsciiOrSign = piece.charCodeAt(0) < 0x80 || !/^\p{L}/u.test(piece);
    const perCharacter = EAST_ASIAN.test(piece) ? 0.4 : isAsciiOrSign ? 0 : 0.2;
    count += Math.max(1, piece.length * perCharacter);
  }
  return Math.floor(count);
}

/** Digits, punctuation and line breaks are a token each. `byte` is for each UTF-8 byte outside ASCII. */
function weigh(text: string, cost: { letter: number; byte: number }): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const lowerCase = code | 0x20;
    if (code >= 0x80) count += cost.byte * (code < 0x800 ? 2 : 3);
    else if (lowerCase >= 0x61 && lowerCase <= 0x7a) count += cost.letter;
    else if (code !== 0x20) count++;
  }
  return Math.ceil(count);
}

export const likelyTokens = (text: string): number => weigh(text, { letter: 0.28, byte: 0.33 });

/** What a tokenizer needs that does not know the language, and spells other scripts in bytes. */
export const mostTokens = (text: string): number => weigh(text, { letter: 0.6, byte: 1.1 });
