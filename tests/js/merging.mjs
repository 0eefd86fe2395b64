// What the tests of merging share.
import assert from "node:assert/strict";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";

export const merged = (text) => `<Merged>${text}</Merged>`;
export const at = (text, span) => text.slice(span.start, span.end);
export const codes = (result) => result.notes.map((note) => note.code);
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** A word of its own for each number. */
export const word = (n) =>
  [...(n * 7919 + 20000).toString(26)]
    .map((c) => String.fromCharCode(97 + Number.parseInt(c, 26)))
    .reverse()
    .join("");

export const merge = (documents, { method = "verbatim", model = simulatedModel(), judge, options, ...input } = {}) =>
  solve({ task: "doc_merge", method, input: { documents, ...input }, options }, { model, judge });

export const noModel = async () => assert.fail("No request was expected");

/** The texts of each case of a judge's prompt, without their headings. */
function casesIn(prompt) {
  const pairs = [...prompt.matchAll(/^(.*)\n<\/TextA>\n<TextB>\n(?:Under: .*\n)?(.*)\n<\/TextB>/gm)];
  const others = [...prompt.matchAll(/^(?:Statement \d+|Passage): (.*)$/gm)];
  return [...pairs, ...others].map((match) => match.slice(1));
}

/** The simulated model, which passes the controls, but with another answer wherever `decide` gives one. */
export function judgeThat(decide) {
  const faultless = simulatedModel();
  return async (request) => {
    const reply = await faultless(request);
    if (request.role !== "judge") return reply;
    const answers = JSON.parse(reply.text ?? reply);
    for (const [i, texts] of casesIn(request.prompt).entries()) answers[i + 1] = decide(...texts) ?? answers[i + 1];
    return JSON.stringify(answers);
  };
}

/** A judge that says this of one pair, and is right about the rest. */
export const judgeSaying = (relation, first, second) =>
  judgeThat((a, b) => (first.endsWith(a) && second.endsWith(b) ? relation : undefined));

export const alwaysSaying = (answer) => async (request) =>
  JSON.stringify(Object.fromEntries(request.schema.required.map((number) => [number, answer])));
