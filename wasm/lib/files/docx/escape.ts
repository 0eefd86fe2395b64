// Text gets a backslash only where Markdown would misread it, since models and people read it unrendered too.

/** XML can hold neither of these, so they can set our own markup apart from the document's text. */
const [OPEN, CLOSE] = ["\ufffe", "\uffff"];

/** Marks Markdown that `escapeInline` is to leave as it is. */
export const markup = (text: string): string => OPEN + text + CLOSE;

const RISKY = new RegExp(
  [
    `!?${OPEN}[^${CLOSE}]*${CLOSE}[(:]?`,
    `https?://[^\\s<${OPEN}]+`,
    "\\*+|_+|~+|`+",
    `\\\\(?=[!-/:-@[-\`{-~\\n${OPEN}])`,
    "\\[(?=\\^)|\\](?=\\()",
    "<(?=[a-zA-Z/!?])",
    "&(?=#?\\w{1,32};)",
  ].join("|"),
  "g",
);

const backslashed = (text: string): string => text.replace(/./g, "\\$&");

/** The last place where a run of this sign could end emphasis or code. */
function lastCloser(text: string, sign: string): number {
  for (let at = text.lastIndexOf(sign); at > 0; at = text.lastIndexOf(sign, at - 1)) {
    if (text[at - 1] !== sign && (sign === "`" || /\S/.test(text[at - 1]))) return at;
  }
  return -1;
}

function unwrap(found: string, at: number): string {
  const [before, inside, after] = found.split(/[\ufffe\uffff]/);
  const wouldJoin = inside.endsWith("]") && (after === "(" || at === 0);
  return backslashed(before) + inside + (wouldJoin ? backslashed(after) : after);
}

export function escapeInline(text: string): string {
  const closers: Record<string, number> = {};
  const firstBacktick = text.indexOf("`");
  return text.replace(RISKY, (found: string, at: number) => {
    const [sign, end] = [found[0], at + found.length];
    if (found.includes(OPEN)) return unwrap(found, at);
    if (sign === "h") return found;
    if (!"*_~`".includes(sign)) return `\\${found}`;
    closers[sign] ??= lastCloser(text, sign);
    // An escaped backtick can still close code, so the last one needs its backslash as well.
    if (sign === "`") return closers[sign] > firstBacktick ? backslashed(found) : found;
    const isInWord = sign === "_" && /[\p{L}\p{N}]/u.test(text[at - 1] ?? "");
    return /\S/.test(text[end] ?? "") && !isInWord && closers[sign] > end ? backslashed(found) : found;
  });
}

/** Keeps a line from starting a heading, list, quotation, rule, table, fence or link definition. */
export function escapeLineStart(line: string): string {
  if (/^\d{1,9}[.)](\s|$)/.test(line)) return line.replace(/[.)]/, "\\$&");
  if (/^(```|~~~)/.test(line)) return line.replace(/^(`+|~+)/, backslashed);
  const isRule = /^([-=:|\s]+|[*\s]+|[_\s]+)$/.test(line) && line[0] !== ":";
  return isRule || /^(#{1,6}(\s|$)|[-+*](\s|$)|>|:-+:?\s*(\||$)|\[(?!\^)[^\]]*\]:)/.test(line) ? `\\${line}` : line;
}

/** Undoes `escapeInline`. A bar keeps its backslash, which a table's cell needs. */
export const unescaped = (text: string): string => text.replace(/\\([\\*_~`[\]<&(:!])/g, "$1");
