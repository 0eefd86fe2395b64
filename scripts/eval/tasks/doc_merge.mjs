import { load } from "thoughtgraph";
import { coverageFaults } from "../merges/coverage.mjs";
import { compareConflicts, factsOf, faultOfLabels, reportedConflicts, says } from "../merges/labels.mjs";
import { strayedSentences } from "../merges/own-words.mjs";
import { readingsOf } from "../merges/readings.mjs";

/** @typedef {import("thoughtgraph").Tasks["doc_merge"]} Merge */
/** @typedef {import("../merges/labels.mjs").Labels} Labels */

const tg = await load();

/** @param {Merge["input"]} input */
const sourcesOf = ({ documents }) =>
  documents.map((each, index) => (typeof each === "string" ? { name: `Document ${index + 1}`, text: each } : each));

/** @param {Record<string, string[]>} findings By kind. */
const inWords = (findings) =>
  Object.entries(findings)
    .filter(([, found]) => found.length > 0)
    .map(([kind, found]) => `${kind}: ${found.map((text) => `"${text}"`).join(", ")}`);

/**
 * @param {Labels} labels
 * @param {string[]} readings Of the answer.
 * @param {readonly { text: string }[]} dropped
 */
function missingFacts(labels, readings, dropped) {
  const missing = factsOf(labels).filter((fact) => !readings.some((reading) => says(fact, reading)));
  const wasDropped = missing.filter((fact) => dropped.some(({ text }) => says(fact, text)));
  return { "missed facts": missing.filter((fact) => !wasDropped.includes(fact)), "dropped facts": wasDropped };
}

/** @type {import("../task.mjs").Task<Merge["input"], Merge["answer"], Labels | undefined>} */
export default {
  figure: "faults",
  meaning:
    "labelled facts and conflicts that the answer lacks; for verbatim, also sentences that vanished or are foreign.\n" +
    "A faithful merge has no fault but missed conflicts. A fact is a pattern, which new words can miss: read the answer.\n" +
    "lost and invented are for rows with no labels. They come from the project's own check, which favours auto",
  maxTokens: 4096,
  empty: "",

  checkLabel: ({ input, expected }) => expected && faultOfLabels(expected, sourcesOf(input)),

  plainPrompt: (input) =>
    sourcesOf(input)
      .map(({ name, text }) => `${name}:\n${text}\n\n`)
      .join("") +
    `Merge the ${input.kind ?? "documents"} above into one document. Keep all their information, and say nothing twice. ` +
    "Where they disagree, write [Conflict: one version | another version]. " +
    (input.instruction ? `${input.instruction}\n` : "") +
    "Reply with only the merged document.",

  readPlain: (reply) => tg.readTagged(reply, "Merged").value,

  grade(answer, { input, expected }, run) {
    const sources = sourcesOf(input);
    const [names, texts] = [sources.map(({ name }) => name), sources.map(({ text }) => text)];
    const readings = readingsOf(answer, names);
    /** @type {Merge["evidence"] | undefined} */
    const evidence = run?.evidence;
    const dropped = evidence?.dropped ?? [];
    const strayed = run?.method === "verbatim" && strayedSentences(texts, readings, dropped);
    const losses = {
      ...(expected ? missingFacts(expected, readings, dropped) : coverageFaults(input, answer)),
      ...(strayed && { "vanished sentences": strayed.vanished, "foreign sentences": strayed.foreign }),
    };
    const conflicts = expected && compareConflicts(reportedConflicts(answer, sources, evidence), expected);
    const faults = { ...losses, ...(conflicts && { "missed conflicts": conflicts.missed.map(sideBySide) }) };
    const spurious = conflicts?.spurious.map(sideBySide) ?? [];
    const isFaithful = Object.values(losses).flat().length === 0;
    return {
      errors: Object.values(faults).flat().length,
      kinds: Object.fromEntries(Object.entries(faults).map(([kind, found]) => [kind, found.length])),
      faults: inWords({ ...faults, "false conflicts": spurious }),
      counts: {
        "labelled facts": expected && factsOf(expected).length,
        "labelled conflicts": expected?.conflicts?.length,
        "false conflicts": expected?.conflicts && spurious.length,
        "passages dropped": evidence && dropped.length,
        "  by a judge": evidence && dropped.filter(({ by }) => by === "judge").length,
        "faithful merges": Number(isFaithful),
        "  but incomplete": run && Number(isFaithful && run.status === "incomplete"),
        "words of the sources": wordCount(texts.join(" ")),
        "words of the answers": wordCount(answer),
      },
    };
  },
};

/** @param {string[]} versions */
const sideBySide = (versions) => versions.map((version) => version.slice(0, 70)).join(" / ");

/** @param {string} text */
const wordCount = (text) => text.match(/\S+/g)?.length ?? 0;
