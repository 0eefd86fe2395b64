// What `verbatim` promises, checked without the package: it loses no sentence, and writes none.

/** A version in a marker stands under another's label, so labels are not compared. */
const label = /^[\s#>•*-]*(?:\(?(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)+)?/i;

/** @param {string} text */
const wordsOf = (text) => ` ${(text.match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/**
 * Cuts at line ends too, and after "Inc.". That is harmless, since each piece is looked for in a whole text.
 * @param {string} text
 */
function sentencesOf(text) {
  return [...text.matchAll(/\S.*?(?:[.!?](?=\s)|$)/gm)]
    .map(({ 0: sentence, index }) => {
      const body = sentence.replace(label, "");
      return { sentence, words: wordsOf(body), start: index + sentence.length - body.length };
    })
    .filter(({ words }) => words.trim());
}

/**
 * @param {string[]} sources
 * @param {string[]} readings Of the answer.
 * @param {readonly { source: number, span: import("thoughtgraph").Span }[]} dropped
 * @returns Sentences of the sources that are neither in the answer nor in `dropped`, and those of the answer that are
 * in no source.
 */
export function strayedSentences(sources, readings, dropped) {
  const [given, written] = [sources, readings].map((texts) => texts.map(wordsOf).join("\n"));
  const vanished = sources.flatMap((text, source) => {
    const spans = dropped.filter((passage) => passage.source === source).map(({ span }) => span);
    return sentencesOf(text).filter(
      ({ words, start }) => !written.includes(words) && !spans.some((span) => span.start <= start && start < span.end),
    );
  });
  const foreign = readings.flatMap(sentencesOf).filter(({ words }) => !given.includes(words));
  return {
    vanished: vanished.map(({ sentence }) => sentence),
    foreign: [...new Set(foreign.map(({ sentence }) => sentence))],
  };
}
