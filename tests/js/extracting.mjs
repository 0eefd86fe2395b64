import assert from "node:assert/strict";
import { solve } from "thoughtgraph";
import { range } from "./problems.mjs";

export const TEXT = { type: "string" };
export const NUMBER = { type: "number" };
export const DATE = { type: "string", format: "date" };
export const schemaOf = (properties) => ({ type: "object", properties });

export const textIn = (prompt) => prompt.match(/<Text>\n(.*)\n<\/Text>/s)[1];
export const isChoice = ({ role }) => role === "judge";

/** Paragraphs that state nothing. */
export const filler = (count, from = 0) =>
  range(count)
    .map((i) => `Paragraph ${from + i} of the preamble recites that both sides have met and talked at some length.`)
    .join("\n\n");

/** The result, with the requests that it took. What must hold of any result is checked. */
export async function extract(input, model, options = undefined) {
  const requests = [];
  const watched = async (request) => {
    requests.push(request);
    const reply = await model(request, requests.length);
    return typeof reply === "string" || typeof reply.text === "string" ? reply : JSON.stringify(reply);
  };
  const result = await solve({ task: "extraction", input, options }, { model: watched, concurrency: 1 });
  checkEvidence(input, result);
  return { ...result, requests };
}

function checkEvidence({ documents, each }, { status, answer, evidence, notes }) {
  assert.ok(evidence, JSON.stringify(notes));
  const versions = evidence.conflicts.flatMap((conflict) => conflict.versions);
  for (const { source, span, quote } of [...evidence.cells, ...versions, ...(each ? evidence.rows : [])]) {
    assert.equal((documents[source].text ?? documents[source]).slice(span.start, span.end), quote);
    assert.notEqual(quote.trim(), "");
  }
  assert.equal(evidence.rows.length, answer.length);
  if (!each) assert.equal(answer.length, documents.length);
  for (const [row, values] of answer.entries()) {
    for (const [field, value] of Object.entries(values)) {
      const isHere = (entry) => entry.row === row && entry.field === field;
      const count = [value ?? []].flat().length;
      assert.equal(evidence.cells.filter(isHere).length, count);
      assert.ok(evidence.gaps.filter(isHere).length === 1 || (count > 0 && !evidence.gaps.some(isHere)));
    }
  }
  if (evidence.unread.length > 0 || evidence.gaps.some(({ reason }) => reason !== "absent"))
    assert.equal(status, "incomplete");
}
