import { markersIn, plain, readingsOf } from "./readings.mjs";

/**
 * A merge's `expected`. Each string is a regular expression that ignores case.
 * @typedef {object} Labels
 * @property {string[]} facts What the answer must say.
 * @property {string[][]} [conflicts] The two sides of each conflict that must be reported. Without it, none is graded.
 * @property {string[]} [debatable] A conflict that matches one of these is neither asked for nor false.
 */

/** @typedef {{ name: string, text: string }} Source */

/**
 * @param {string} pattern
 * @param {string} text
 */
export const says = (pattern, text) => new RegExp(pattern, "i").test(plain(text));

/** @param {Labels} labels */
export const factsOf = ({ facts, conflicts = [] }) => [...facts, ...conflicts.flat()];

/**
 * @param {any} labels
 * @param {Source[]} sources
 * @returns What is wrong with them.
 */
export function faultOfLabels(labels, sources) {
  const { facts, conflicts = [], debatable = [] } = labels;
  /** @param {unknown} list */
  const areStrings = (list) => Array.isArray(list) && list.every((each) => typeof each === "string");
  const arePairs = Array.isArray(conflicts) && conflicts.every((sides) => areStrings(sides) && sides.length === 2);
  if (!areStrings(facts) || !areStrings(debatable) || !arePairs) {
    return 'expected must be like {"facts": ["30 days"], "conflicts": [["Ohio", "Texas"]]}';
  }
  try {
    const absent = [...factsOf(labels), ...debatable].find((fact) => !sources.some(({ text }) => says(fact, text)));
    return absent && `no document matches the label /${absent}/`;
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/**
 * A marker may hold a single word, so a label needs the words around it.
 * @param {string} text
 * @param {{ start: number, end: number }} span
 */
function withContext(text, { start, end }) {
  const reach = 80;
  const before = text.slice(Math.max(0, start - reach), start).split(/\n|[.!?] /);
  const after = /[.!?]\]?$/.test(text.slice(start, end)) ? "" : text.slice(end, end + reach).split(/\n|[.!?] /)[0];
  return before.at(-1) + text.slice(start, end) + after;
}

/**
 * The versions of each conflict that a reader is told of: a run's evidence, or else the answer's markers.
 * @param {string} answer
 * @param {Source[]} sources
 * @param {import("thoughtgraph").Coverage | undefined} evidence
 * @returns {string[][]}
 */
export function reportedConflicts(answer, sources, evidence) {
  if (evidence) {
    return evidence.conflicts.map(({ versions }) =>
      versions.map(({ source, span, text }) => (span ? withContext(sources[source].text, span) : text)),
    );
  }
  const names = sources.map(({ name }) => name);
  return markersIn(answer).map((marker) => readingsOf(withContext(answer, marker), names));
}

/**
 * @param {string[][]} reported
 * @param {Labels} labels
 */
export function compareConflicts(reported, { conflicts, debatable = [] }) {
  if (!conflicts) return { missed: [], spurious: [] };
  /** @type {(versions: string[], sides: string[]) => boolean} */
  const holds = (versions, [one, other]) =>
    versions.some((first, i) => says(one, first) && versions.some((second, j) => i !== j && says(other, second)));
  return {
    missed: conflicts.filter((sides) => !reported.some((versions) => holds(versions, sides))),
    spurious: reported.filter(
      (versions) =>
        !conflicts.some((sides) => holds(versions, sides)) &&
        !debatable.some((pattern) => versions.some((version) => says(pattern, version))),
    ),
  };
}
