// Runs as earlier versions saved them. These files stay for good.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { ascending, digits, finish } from "./problems.mjs";

const tg = await load();
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

for (const format of [1, 2]) {
  const expected = JSON.parse(fixture(`format-${format}/expected.json`));
  for (const [task, { status, answer, replies, repliesWhenSaved }] of Object.entries(expected)) {
    describe(`${task} in format ${format}`, () => {
      test("a waiting run finishes without asking again, and then opens whole", async () => {
        const saved = fixture(`format-${format}/${task}-waiting.json`);
        const run = tg.openRun(saved);
        assert.equal(run.save(), saved);
        const answered = JSON.parse(saved).replies.map(({ id }) => id);
        const asked = [];
        const faultless = simulatedModel();
        const result = await solve(run, { model: (request) => asked.push(request.id) && faultless(request) });
        assert.deepEqual([result.status, result.answer, asked.length], [status, answer, replies - repliesWhenSaved]);
        assert.ok(!asked.some((id) => answered.includes(id)));
        assert.deepEqual(tg.openRun(run.save()).result(), result);
      });

      test("a finished run opens whole", () => {
        const saved = fixture(`format-${format}/${task}-done.json`);
        const run = tg.openRun(saved);
        const result = run.result();
        assert.deepEqual(
          [result.status, result.answer, result.usage.replies, run.save()],
          [status, answer, replies, saved],
        );
      });
    });
  }
}

describe("a merge goes on by its own sections, whatever the splitter would now make", () => {
  const withContext = (saved, tokens) => {
    const edited = saved.replace(/"contextTokens":\d+/, `"contextTokens":${tokens}`);
    assert.notEqual(edited, saved);
    return tg.openRun(edited);
  };
  for (const [format, name] of [
    [1, "doc_merge"],
    [1, "doc_merge_uneven"],
    [2, "doc_merge"],
  ]) {
    test(`${name} in format ${format}`, async () => {
      const { answer } = JSON.parse(fixture(`format-${format}/expected.json`))[name];
      for (const tokens of [2600, 50_000]) {
        const run = withContext(fixture(`format-${format}/${name}-waiting.json`), tokens);
        const result = await solve(run, { model: simulatedModel() });
        assert.deepEqual([result.status, result.answer], ["done", answer]);
      }
    });
  }
});

test("in format 1 a missing verdict led to a correction, and such a run still opens", () => {
  const result = tg.openRun(fixture("format-1/no-verdict.json")).result();
  assert.deepEqual([result.status, result.answer, result.usage.replies], ["done", "Mended.", 6]);
});

test("a graph of one's own works with the names of either format", async () => {
  const problem = { task: "sorting", input: { numbers: digits(70) } };
  const before = tg.openRun(fixture("format-1/sorting_auto-done.json")).graph();
  for (const graph of [before, tg.createRun(problem).graph()]) {
    const run = tg.createRun({ ...problem, graph });
    run.answer(run.pending()[0].id, await simulatedModel()(run.pending()[0]));
    const reopened = tg.openRun(run.save());
    await finish(reopened);
    assert.deepEqual([reopened.result().status, reopened.result().answer], ["done", ascending(digits(70))]);
  }
});
