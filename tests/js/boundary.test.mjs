import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";

const tg = await load();
const state = { original: "[2, 1]", current: "", phase: 0, method: "io" };
const passThrough = (extra) => new tg.SortingParser().parseGenerateAnswer({ ...state, extra }, ["[1, 2]"])[0].extra;

test("overlapping loads give one library", async () => {
  assert.deepEqual(await Promise.all([load(), load()]).then((all) => all.map((each) => each === tg)), [true, true]);
});

test("text of any length and script crosses unchanged", () => {
  for (const text of ["", "a\0b", "é", "日本😀".repeat(40_000), `${"x".repeat(65_500)}${"😀".repeat(99)}`]) {
    assert.equal(passThrough(text), text);
  }
});

test("a lone surrogate does not swallow its neighbour", () => {
  assert.equal(passThrough("a\ud800b"), "a\ufffdb");
});

test("spans count UTF-16 units", () => {
  const reply = "😀 é Output: [1, 2]";
  const answers = [];
  new tg.SortingParser({ onAnswer: (answer) => answers.push(answer) }).parseGenerateAnswer(state, ["?", reply]);
  assert.deepEqual(
    answers.map(({ textIndex, span }) => [textIndex, reply.slice(span.start, span.end)]),
    [[1, "[1, 2]"]],
  );
});

test("parts may be a Set", () => {
  const merge = { documents: ["A.", "B.", "C."], parts: new Set([2, 0]), current: "", method: "got" };
  assert.doesNotMatch(new tg.DocMergePrompter().generatePrompt(1, merge), /B\./);
  assert.deepEqual(new tg.DocMergeParser().parseGenerateAnswer(merge, ["<Merged>x</Merged>"])[0].parts, [0, 2]);
});

test("what is not data is refused, and the module works on", () => {
  const circular = {};
  circular.self = circular;
  assert.throws(() => passThrough(circular), { code: "limit_exceeded" });
  assert.throws(() => passThrough(() => 1), { code: "invalid_argument", message: /"extra" holds a function/ });
  assert.throws(() => passThrough("x".repeat(33 << 20)), { code: "limit_exceeded", message: /32 MB/ });
  assert.throws(() => new tg.SortingParser({ reading: "loose" }), { code: "invalid_argument" });
  assert.throws(() => new tg.SortingPrompter().generatePrompt(state), { message: /numBranches|state/ });
  assert.equal(passThrough(1), 1);
});

test("a reply past the limit is a note, not an error", () => {
  const notes = [];
  new tg.SortingParser({ onNote: (note) => notes.push(note) }).parseGenerateAnswer(state, [
    `[1]${" ".repeat(8 << 20)}`,
  ]);
  assert.deepEqual(
    notes.map(({ code, message }) => [code, /8 MB/.test(message)]),
    [["no_answer", true]],
  );
});
