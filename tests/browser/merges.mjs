// Finished merges, opened in the page.

import { simulatedModel } from "thoughtgraph/testing";
import { region } from "./actions.mjs";
import { openSaved, runOf } from "./staged-runs.mjs";

const lease = (...clauses) => ["# Lease", ...clauses].join("\n\n");
export const RENT = "1. The tenant pays a rent of $900 a month.";
export const notice = (days) => `2. Either party may end the lease with ${days} days of written notice.`;
export const PETS = "3. Pets need the consent of the landlord.";
export const HEATING = "7. The heating is repaired within 48 hours.";

const first = lease(RENT, notice(60), PETS);
/** Two drafts that disagree on the notice. The first has its second clause on page 2. */
export const DRAFTS = [
  { name: "a.pdf", text: first, pages: [0, first.indexOf("2. Either")] },
  { name: "b.docx", text: lease(RENT, notice(30), PETS, HEATING) },
];

export const verbatim = (documents, more) =>
  runOf({ task: "doc_merge", method: "verbatim", input: { documents, ...more } }, { model: simulatedModel() });

/** A merge that the model wrote as `text`, in one reply that nothing rates or repairs. */
export const written = (documents, text) =>
  runOf(
    { task: "doc_merge", method: "io", input: { documents }, graph: { nodes: [{ id: "merge", op: "generate" }] } },
    { model: async () => `<Merged>\n${text}\n</Merged>` },
  );

export const mergedText = (page) => page.getByRole("article", { name: "Merged document" });
export const passages = (page) => region(page, "Source passages");

export async function openMerge(playground, t, run, options) {
  const page = await openSaved(playground, t, run.save(), options);
  await mergedText(page).waitFor();
  return page;
}
