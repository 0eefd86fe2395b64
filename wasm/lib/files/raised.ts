/** Raised text, marked where it would otherwise change a figure: ten to the sixth must not become 106. */
export function raised(text: string, followsDigit: boolean): string {
  const isOrdinal = /^(st|nd|rd|th|e|er|re|ème|[oaºª])$/i.test(text);
  return /^[-−–+]?\d/.test(text) || (followsDigit && /^[-−–+]?\p{L}/u.test(text) && !isOrdinal) ? `^${text}` : text;
}

/** The same for lowered text. H2O needs no mark. */
export function lowered(text: string, followsDigit: boolean): string {
  return followsDigit && /^\d/.test(text) ? `_${text}` : text;
}
