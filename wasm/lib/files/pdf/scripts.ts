// What the layout needs to know about writing systems.

/** Scripts that put no space between words, with their punctuation. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3001-\u30ff\uff01-\uff9f]/u;

export const RIGHT_TO_LEFT = /(?!\p{N})[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** A lower-case letter, or one of a script that has no capitals. */
export const STARTS_SMALL = /^[\p{Ll}\p{Lo}]/u;

export const ENDS_SENTENCE = /[.!?:;。！？：；؟]["'”’)\]」』）]*$/;

/** The dots that lead to a figure at the end of an entry, as in a table of contents. */
export const LEADER = /(?:\. ?){4}\S{1,12}$/;

/** A bullet or a clause's number: "•", "3.", "2.1", "(b)", "iv)". */
export const LABEL =
  /^(?:[-–•◦▪■●○‣*·]|[(（[]?(?:\d{1,3}|\p{L}|[ivx]{2,5}|[IVX]{2,5})[.)）\]、]|\d{1,3}(?:\.\d{1,3})+\.?(?:\(\w+\))*)(?=\s|$)/u;

export function isMostlyRightToLeft(characters: string[]): boolean {
  const count = characters.filter((character) => RIGHT_TO_LEFT.test(character)).length;
  return count > 0 && count * 2 > characters.filter((character) => /\p{L}/u.test(character)).length;
}

/** Makers differ on whether a mirrored bracket is named for its look or its meaning, so its neighbours decide. */
function withBracketsFacingIn(text: string): string {
  return text.replace(/[()[\]]/g, (bracket, at: number) => {
    const [opening, closing] = "()".includes(bracket) ? "()" : "[]";
    const isAtStart = /^\s?$/.test(text[at - 1] ?? "");
    const isAtEnd = /^[\s.,;:،]?$/.test(text[at + 1] ?? "");
    if (isAtStart === isAtEnd) return bracket;
    return isAtStart ? opening : closing;
  });
}

/** Puts characters that are listed from left to right in the order in which they are read. */
export function inReadingOrder(characters: string[], isPageRightToLeft: boolean): string {
  if (!RIGHT_TO_LEFT.test(characters.join(""))) return characters.join("");
  const kinds = characters.map((character) => {
    if (RIGHT_TO_LEFT.test(character)) return "R";
    if (/\p{L}/u.test(character)) return "L";
    if (/\p{N}/u.test(character)) return "9";
    if (/\p{Sc}/u.test(character)) return "$";
    if (/[%٪]/.test(character)) return "%";
    return /[-.,:/٫٬]/.test(character) ? "." : " ";
  });
  const turned = (from: number, to: number): string => {
    // Numbers and Latin phrases keep their own direction.
    const parts = kinds
      .slice(from, to)
      .join("")
      .matchAll(/9*L(?:[^R]*L)?(?:[ .]?9+(?:\.9+)*)?|\$?9+(?:\.9+)*[%$]?|./g);
    const texts = [...parts].map(({ 0: part, index }) => characters.slice(from + index, from + index + part.length));
    return withBracketsFacingIn(texts.reverse().flat().join(""));
  };
  if (isPageRightToLeft || isMostlyRightToLeft(characters)) return turned(0, kinds.length);
  return [...kinds.join("").matchAll(/R(?:[^L]*R)?|./g)]
    .map(({ 0: part, index }) => (part.length > 1 ? turned(index, index + part.length) : characters[index]))
    .join("");
}
