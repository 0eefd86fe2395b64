// Makes a second version of a text by seeded edits, and so knows what a merge of the two must say.
import { createHash } from "node:crypto";
import { Failure } from "../../lib/process.mjs";
import { literal, plain } from "../merges/readings.mjs";

/** @typedef {keyof ReturnType<typeof rewritings> | "added" | "removed" | "moved" | "renumbered"} Edit */

const addedClauses = [
  "Audit. Each party may inspect the other's security records once in each calendar year, on 15 business days' notice.",
  "Publicity. Neither party may use the other's logo in advertising without a signed release.",
  "Data Incidents. A party that learns of a leak shall report it by telephone within 48 hours.",
];

const synonyms = /** @type {Record<string, string>} */ ({
  "prior to": "before",
  "in the event that": "if",
  "pursuant to": "under",
  "with respect to": "regarding",
});

const clauseNumber = /^\d+\. /;

/**
 * What each edit within a line looks for, and what it puts there.
 * @param {string[]} parties Two names.
 * @satisfies {(parties: string[]) => Record<string, [RegExp, (found: string) => string]>}
 */
const rewritings = ([one, other]) => ({
  figure: [
    /\b(?:one|two|three|five|thirty|sixty|forty-five)(?: \(\d+\))? (?:years?|months|days)\b/,
    (/** @type {string} */ found) =>
      found.replace(/^.* (\w+?)s?$/, found.includes("(") ? "seven (7) $1s" : "seven $1s"),
  ],
  negation: [
    /\b(?:shall|will|may) not\b(?! be (?:deemed|construed))/,
    (/** @type {string} */ found) => found.slice(0, -4),
  ],
  duty: [/\b(?:shall|will)(?= (?:be entitled|[a-z]{5,})\b)/, () => "may"],
  party: [new RegExp(`\\b${one}(?= (?:shall|will|may|agrees) )`), () => other],
  reworded: [
    new RegExp(`\\b(?:${Object.keys(synonyms).join("|")})\\b`),
    (/** @type {string} */ found) => synonyms[found],
  ],
});

/**
 * @param {string} text
 * @param {{ edits: Edit[], parties: string[], seed: number }} plan Each edit takes a line that no other has touched.
 * @returns {{ text: string, labels: Required<import("../merges/labels.mjs").Labels> }}
 */
export function revise(text, { edits, parties, seed }) {
  const lines = text.split("\n");
  const labels = { facts: /** @type {string[]} */ ([]), conflicts: /** @type {string[][]} */ ([]), debatable: [] };
  const touched = new Set();
  const added = [...addedClauses];

  /** @type {(edit: Edit, fits: (line: string, at: number) => boolean) => number} */
  function choose(edit, fits) {
    const places = [...lines.keys()].filter((at) => !touched.has(at) && fits(lines[at], at));
    if (places.length === 0) throw new Failure(`No line is left for the edit "${edit}" with the seed ${seed}.`);
    const draw = createHash("sha256").update(`${seed} ${touched.size}`).digest().readUInt32BE();
    const at = places[draw % places.length];
    touched.add(at);
    return at;
  }
  /** @type {(line: string, at: number) => boolean} A numbered clause with nothing under it. */
  const standsAlone = (line, at) => clauseNumber.test(line) && clauseNumber.test(lines[at + 2] ?? "");

  for (const edit of edits) {
    if (edit === "renumbered") continue;
    if (edit === "added") {
      const [at, clause] = [choose(edit, standsAlone), String(added.shift())];
      lines[at] += `\n\n${Number.parseInt(lines[at], 10) + 1}. ${clause}`;
      labels.facts.push(literal(clause.split(" ").slice(-5).join(" ").slice(0, -1)));
    } else if (edit === "removed" || edit === "moved") {
      const at = choose(edit, standsAlone);
      if (edit === "moved")
        lines[choose(edit, (line, to) => standsAlone(line, to) && to !== at - 2)] += `\n\n${lines[at]}`;
      lines[at] = "";
    } else {
      const [pattern, replacement] = rewritings(parties)[edit];
      const at = choose(edit, (line) => pattern.test(line));
      const { 0: found, index } = /** @type {RegExpExecArray} */ (pattern.exec(lines[at]));
      const [before, after] = [lines[at].slice(0, index), lines[at].slice(index + found.length)];
      lines[at] = before + replacement(found) + after;
      if (edit !== "reworded")
        labels.conflicts.push([found, replacement(found)].map((words) => between(before, words, after)));
    }
  }
  labels.facts.push(...phrasesOf(text));

  let revised = lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (edits.includes("renumbered")) {
    let number = Number.parseInt(text, 10) || 1;
    revised = revised.replace(new RegExp(clauseNumber, "gm"), () => `${number++}. `);
  }
  return { text: revised, labels };
}

/**
 * A pattern for some words with up to three of their sentence on each side.
 * @param {string} before
 * @param {string} words
 * @param {string} after
 */
function between(before, words, after) {
  const left = before.match(/(?:\b[\p{L}’']+,? ){0,3}$/u)?.[0];
  const right = after.match(/^(?:,? [\p{L}’']+){0,3}/u)?.[0];
  return literal(plain(`${left}${words}${right}`));
}

/**
 * For each line that has one, a run of words that stands nowhere else and that no edit changes.
 * @param {string} text
 */
function phrasesOf(text) {
  const whole = plain(text).toLowerCase();
  const editable = /\b(shall|will|prior|event|pursuant|respect|three|five|thirty|sixty)\b/;
  return text.split("\n").flatMap((line) => {
    const runs = [...line.matchAll(/(?<= )(?:[a-z]{2,} ){3}[a-z]{4,}\b/g)].map(([run]) => run);
    const own = runs.filter((run) => !editable.test(run) && whole.indexOf(run) === whole.lastIndexOf(run));
    return own.length > 0 ? [own[own.length >> 1]] : [];
  });
}
