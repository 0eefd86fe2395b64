import { load } from "thoughtgraph";

/** @typedef {import("thoughtgraph").Tasks["doc_merge"]} Merge */

const tg = await load();

/**
 * The coverage check is public only as a run's evidence, so this is a run whose model gives the merge.
 * @param {Merge["input"]} input
 * @param {string} merged
 * @returns Nothing if the run takes it for no merge, as it does an empty text or a refusal.
 */
function coverageOf(input, merged) {
  const run = tg.createRun({ task: "doc_merge", input, method: "io" });
  const rating = "<Redundancy>5</Redundancy> <Retained>5</Retained>";
  for (const reply of [`<Merged>\n${merged}\n</Merged>`, rating]) {
    for (const { id } of run.pending()) run.answer(id, reply);
  }
  const { evidence } = run.result();
  run.dispose();
  return evidence;
}

/** @type {import("../task.mjs").Task<Merge["input"], Merge["answer"]>} */
export default {
  figure: "coverage faults",
  meaning:
    "figures, dates, names and clauses lost, and figures and dates invented.\n" +
    "This is the project's own coverage check, and no label. auto works against the same check, which favours it.\n" +
    "It says nothing about repetition or style",
  maxTokens: 4096,
  empty: "",

  plainPrompt: ({ documents, kind = "documents" }) =>
    documents.map((text, index) => `Document ${index + 1}:\n${text}\n\n`).join("") +
    `Merge the ${kind} above into one document. Keep all their information, and say nothing twice. ` +
    "Reply with only the merged document.",

  readPlain: (reply) => tg.readTagged(reply, "Merged").value,

  grade(answer, { input }) {
    const coverage = coverageOf(input, answer) ?? coverageOf(input, "Nothing");
    if (!coverage) throw new Error("A merge could not be graded: its run gave no coverage");
    const { lost, unsupported } = coverage;
    const kinds = Object.entries({ lost, invented: unsupported });
    return {
      errors: lost.length + unsupported.length,
      kinds: { lost: lost.length, invented: unsupported.length },
      faults: kinds
        .filter(([, found]) => found.length > 0)
        .map(([kind, found]) => `${kind} ${found.map(({ text }) => JSON.stringify(text)).join(", ")}`),
    };
  },
};
