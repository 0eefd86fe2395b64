// Reads conflict markers without the package, so that a fault in it cannot hide here too.

const opening = "[Conflict:";

/** @param {string} text */
export const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * Without what a writer may change freely: line breaks, emphasis, and the shape of quotes.
 * @param {string} text
 */
export const plain = (text) =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[*\\]/g, "").replace(/\s+/g, " ").trim();

/**
 * @param {string} text
 * @returns {{ start: number, end: number }[]}
 */
export function markersIn(text) {
  const markers = [];
  for (let start = text.indexOf(opening), end = 0; start >= 0; start = text.indexOf(opening, end)) {
    end = start + 1;
    for (let depth = 1; depth > 0 && end < text.length; end++) {
      depth += Number(text[end] === "[") - Number(text[end] === "]");
    }
    markers.push({ start, end });
  }
  return markers;
}

/**
 * The text with the first version of every conflict in place of its marker, then with the second, and so on.
 * @param {string} text
 * @param {string[]} names The documents'.
 */
export function readingsOf(text, names) {
  const name = `(?:${[...names.map(literal), "doc(?:ument)? ?\\d+"].join("|")})`;
  const credit = new RegExp(`^\\s*${name}(?:(?:, | and )${name})*(?: and \\d+ more)?:`, "i");
  const markers = markersIn(text).map(({ start, end }) => {
    const versions = text.slice(start + opening.length, end - 1).split(/\\?\|/);
    return { start, end, versions: versions.map((version) => version.replace(credit, "").trim()) };
  });
  const count = Math.max(1, ...markers.map(({ versions }) => versions.length));
  return Array.from({ length: count }, (_, index) => {
    let reading = "";
    let from = 0;
    for (const { start, end, versions } of markers) {
      reading += text.slice(from, start) + (versions[index] ?? versions[0]);
      from = end;
    }
    return reading + text.slice(from);
  });
}
