import { load } from "thoughtgraph";

/** @typedef {import("thoughtgraph").Tasks["doc_merge"]["input"]} Input */

const tg = await load();

/**
 * The coverage check is public only as a run's evidence, so this is a run whose model gives the merge.
 * @param {Input} input
 * @param {string} merged
 * @returns Nothing if the run takes it for no merge, as it does an empty text or a refusal.
 */
function coverageOf({ documents, kind }, merged) {
  const run = tg.createRun({ task: "doc_merge", input: { documents, kind }, method: "io" });
  const rating = "<Redundancy>5</Redundancy> <Retained>5</Retained>";
  for (const reply of [`<Merged>\n${merged}\n</Merged>`, rating]) {
    for (const { id } of run.pending()) run.answer(id, reply);
  }
  const { evidence } = run.result();
  run.dispose();
  return evidence;
}

/**
 * What the package's own check finds, for a row with no labels.
 * @param {Input} input
 * @param {string} answer
 */
export function coverageFaults(input, answer) {
  const coverage = coverageOf(input, answer) ?? coverageOf(input, "Nothing");
  if (!coverage) throw new Error("A merge could not be graded: its run gave no coverage");
  return { lost: coverage.lost.map(({ text }) => text), invented: coverage.unsupported.map(({ text }) => text) };
}
