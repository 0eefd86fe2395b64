import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { finish, hasCode, problemOf, range } from "./problems.mjs";

const tg = await load();
const model = simulatedModel();
const ids = (list) => list.map(({ id }) => id);
const withGraph = (nodes, numbers = [3, 1, 2]) =>
  tg.createRun({ task: "sorting", method: "tot", input: { numbers }, graph: { nodes } });

test("an unknown or repeated id, or a bad reply, is an error that changes nothing", () => {
  const run = tg.createRun(problemOf("sorting", 8, "tot"));
  run.answer("answer#0", "[1]");
  const saved = run.save();
  assert.throws(() => run.answer("answer#0", "[2]"), hasCode("already_answered"));
  assert.throws(() => run.fail("nowhere", "x"), hasCode("unknown_request", /nowhere/));
  assert.throws(() => run.answer("answer#1", 5), hasCode("invalid_argument", /reply/));
  assert.throws(() => run.answer("answer#1", { text: "", usage: { cost: -1 } }), hasCode("invalid_argument", /cost/));
  assert.deepEqual(run.pending(), run.pending());
  assert.equal(run.save(), saved);
});

test("a request is ready as soon as its own inputs are", async () => {
  const sorting = tg.createRun(problemOf("sorting", 64, "got"));
  sorting.answer("split#0", await model(sorting.pending()[0]));
  for (const request of sorting.pending().slice(10)) sorting.answer(request.id, await model(request));
  assert.ok(ids(sorting.pending()).includes("merges[2-3]/merge#0"));

  const merging = tg.createRun(problemOf("doc_merge", 2, "got"));
  merging.answer("merge#3", await model(merging.pending()[3]));
  assert.ok(ids(merging.pending()).includes("merge_score[3]#0"));
});

test("thoughts know their parents, prompt, reply, score, notes and fate", () => {
  const run = withGraph([
    { id: "try", op: "generate", samples: 4 },
    { id: "rate", op: "score", by: "errors" },
    { id: "best", op: "keep_best_n", best: "lowest" },
  ]);
  run.answer("try#0", "[1, 3]");
  run.answer("try#1", "😀 Output: [1, 2, 3,]");
  run.fail("try#2", "the line went dead");
  assert.deepEqual(
    run.thoughts().map(({ status }) => status),
    ["kept", "kept", "kept", "rejected", "waiting"],
  );
  run.answer("try#3", "x".repeat(9 << 20));

  const [input, beaten, kept, failed, huge] = run.thoughts();
  assert.deepEqual([beaten.status, beaten.kept, beaten.score, beaten.parents], ["beaten", false, 1, [input.id]]);
  assert.deepEqual([kept.kept, kept.state.current, kept.notes[0].code], [true, "[1, 2, 3]", "syntax_repaired"]);
  assert.equal(kept.reply.slice(kept.span.start, kept.span.end), "[1, 2, 3,]");
  assert.match(kept.prompt, /\[3, 1, 2\]/);
  assert.match(failed.notes[0].message, /the line went dead/);
  assert.match(huge.notes[0].message, /8 MB/);
  assert.equal(run.result().status, "done");
});

describe("operations", () => {
  test("the model validates, and a thought is improved until it passes", () => {
    const run = withGraph([
      { id: "try", op: "generate" },
      { id: "fix", op: "validate_and_improve", tries: 2 },
      { id: "valid", op: "keep_valid" },
    ]);
    for (const [kind, reply] of [
      ["generate", "[1]"],
      ["validate", "No."],
      ["improve", "[1, 2, 3]"],
      ["validate", "<Valid>yes</Valid>"],
    ]) {
      assert.deepEqual(
        run.pending().map((request) => request.kind),
        [kind],
      );
      run.answer(run.pending()[0].id, reply);
    }
    assert.deepEqual([run.result().status, run.result().answer], ["done", [1, 2, 3]]);
  });

  test("keep_valid drops what failed, and repeat is bounded", async () => {
    const run = withGraph([
      { id: "try", op: "generate" },
      { id: "again", op: "repeat", until: "right", times: 4, graph: { nodes: [{ id: "fix", op: "improve" }] } },
      { id: "valid", op: "keep_valid" },
    ]);
    await finish(run, async () => "[7]");
    assert.deepEqual([run.result().status, run.result().answer, run.result().usage.replies], ["incomplete", [], 5]);
  });

  test("the model scores thoughts together", async () => {
    const run = withGraph([
      { id: "try", op: "generate", samples: 2 },
      { id: "rate", op: "score", together: true },
      { id: "best", op: "keep_best_n" },
    ]);
    run.answer("try#0", "[2, 1]");
    run.answer("try#1", "[1, 2, 3]");
    assert.deepEqual(run.pending()[0].parents, ["try#0", "try#1"]);
    await finish(run);
    assert.deepEqual(
      run.thoughts().map(({ score }) => score),
      [undefined, 8, 10],
    );
  });

  test("reduce merges any count by a fixed tree", async () => {
    const run = tg.createRun({
      task: "sorting",
      method: "got",
      input: { numbers: range(80) },
      options: { samples: 1 },
    });
    await finish(run);
    const merges = ids(run.requests()).filter((id) => id.endsWith("/merge#0"));
    assert.deepEqual(
      merges,
      ["0-1", "0-2", "0-4", "3-4"].map((span) => `merges[${span}]/merge#0`),
    );
  });

  test("a long chain does not overflow the stack", async () => {
    const run = withGraph([
      { id: "try", op: "generate" },
      ...range(9000).map((i) => ({ id: `n${i}`, op: "keep_valid" })),
    ]);
    await finish(run);
    assert.equal(run.result().status, "done");
  });
});

test("a bad graph is refused before any request, and the error names the node", () => {
  const cases = [
    [[], /nodes is empty/],
    [[{ id: "a", op: "think" }], /node "a"\.op must be/],
    [[{ id: "a", op: "generate", sample: 2 }], /node "a" has the unknown key "sample"/],
    [[{ id: "a", op: "generate", samples: 0 }], /node "a"\.samples/],
    [
      [
        { id: "a", op: "generate", after: ["b"] },
        { id: "b", op: "improve" },
      ],
      /node "a"\.after names "b"/,
    ],
    [
      [
        { id: "a", op: "generate" },
        { id: "a", op: "improve" },
      ],
      /"a", which is already taken/,
    ],
    [
      [
        { id: "a", op: "generate" },
        { id: "b", op: "generate", after: ["input"] },
      ],
      /node "a" leads nowhere/,
    ],
    [
      [{ id: "m", op: "map", graph: { nodes: [{ id: "s", op: "score", by: "luck" }] } }],
      /node "m\/s"\.by is "luck".*errors/,
    ],
    [[{ id: "r", op: "repeat", until: "right", graph: { nodes: [] } }], /node "r"\.times is missing/],
  ];
  for (const [nodes, part] of cases) assert.throws(() => withGraph(nodes), hasCode("invalid_graph", part));
});

test("a run that passes the limit of requests stops, and keeps its replies", () => {
  const run = withGraph([
    { id: "a", op: "generate", samples: 30 },
    { id: "b", op: "generate", samples: 10_000 },
  ]);
  assert.throws(() => range(30).map((i) => run.answer(`a#${i}`, "[1]")), hasCode("limit_exceeded", /200,000/));
  assert.deepEqual([run.pending(), run.result().status, run.result().usage.replies], [[], "incomplete", 20]);
  run.dispose();
});

test("a disposed run says so", () => {
  const run = tg.createRun(problemOf("sorting", 4));
  run.dispose();
  run.dispose();
  assert.throws(() => run.pending(), hasCode("disposed"));
});
