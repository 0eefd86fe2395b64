// What the requests of `auto` carry, and how their replies are taken.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { problemOf } from "./problems.mjs";

const tg = await load();
const faultless = simulatedModel();
const problems = [
  problemOf("sorting", 40),
  problemOf("set_intersection", 40),
  problemOf("keyword_counting", 20),
  { task: "ranking", input: { items: ["lot 3", "lot 9", "lot 1", "lot 5"], criterion: "largest first" } },
];

for (const problem of problems) {
  describe(problem.task, () => {
    const inShape = (dress) => async (request) =>
      dress(`{"${request.schema.required[0]}": ${(await faultless(request)).text}}`, request);

    test("each request has a closed schema, whose key its prompt names", async () => {
      const run = tg.createRun(problem);
      await solve(run, { model: simulatedModel({ errorRate: 0.5 }) });
      for (const { prompt, schema } of run.requests()) {
        assert.deepEqual(
          [schema.type, schema.additionalProperties, schema.required],
          ["object", false, Object.keys(schema.properties)],
        );
        assert.ok(prompt.includes(`{"${schema.required[0]}": [`));
      }
    });

    test("a reply in that shape means what a bare list does", async () => {
      const { answer } = await solve(problem, { model: faultless });
      for (const [reading, dress] of [
        ["tolerant", (json) => json],
        ["strict", (json) => json],
        ["tolerant", (json) => `<think>[0]?</think>Here it is:\n\`\`\`json\n${json}\n\`\`\`\nAnything else?`],
        ["tolerant", (json, { prompt }) => `${prompt}\n${json}`],
      ]) {
        const result = await solve({ ...problem, reading }, { model: inShape(dress) });
        assert.deepEqual([result.status, result.answer], ["done", answer]);
      }
    });

    test("an echo, or a list that stops short, is no answer", async () => {
      for (const dress of [
        (_, { prompt }) => prompt,
        (_, { prompt }) => prompt.split("\n").at(-1),
        (json) => json.slice(0, -2),
      ]) {
        assert.equal((await solve(problem, { model: inShape(dress) })).status, "incomplete", `${dress}`);
      }
    });
  });
}

test("free text and the paper's methods carry no schema, and their ratings are for the judge", async () => {
  for (const problem of [problemOf("doc_merge", 2), problemOf("doc_merge", 2, "io"), problemOf("sorting", 32, "got")]) {
    const run = tg.createRun(problem);
    await solve(run, { model: faultless });
    for (const { schema, role, kind } of run.requests())
      assert.deepEqual([schema, role], [undefined, kind === "score" ? "judge" : undefined]);
  }
});

describe("a reply that loops", () => {
  /** Streams a piece up to 10,000 times. */
  const streaming =
    (piece, seen) =>
    async ({ onText, signal }) => {
      let count = 0;
      for (; count < 10_000 && !signal.aborted; count++) onText(piece);
      seen.push(count);
      signal.throwIfAborted();
      return piece.repeat(count);
    };

  test("is stopped, kept as cut off, and asked for again", async () => {
    for (const piece of ['"Peru", "Oman", ', "\n", `${"The text names Peru, as was said. ".repeat(9)}And so: `]) {
      const seen = [];
      const model = (request) => (request.id.endsWith("#0") ? streaming(piece, seen) : faultless)(request);
      const run = tg.createRun({ task: "keyword_counting", input: { text: "Peru" } });
      const { status, usage } = await solve(run, { model });
      assert.deepEqual([status, usage.replies, seen.length], ["done", 2, 1]);
      assert.ok(seen[0] * piece.length < 2500, `${seen[0]} pieces`);
      assert.deepEqual(
        [run.requests()[0].reply, run.requests()[0].notes[0].code],
        [piece.repeat(seen[0]), "truncated"],
      );
    }
  });

  test("is not waited for, even if the model ignores the signal", async () => {
    const model = ({ onText }) => new Promise(() => Array.from({ length: 500 }, () => onText("and again ")));
    const { status, usage } = await solve(problemOf("sorting", 4), { model });
    assert.deepEqual([status, usage.replies], ["incomplete", 3]);
  });

  test("a reply that repeats no more than its prompt does is none", async () => {
    const model = async ({ onText, ...request }) => {
      const { text } = await faultless(request);
      for (const letter of text) onText(letter);
      return text;
    };
    const problem = { task: "sorting", method: "io", input: { numbers: Array(2000).fill(7) } };
    assert.equal((await solve(problem, { model })).status, "done");
  });
});
