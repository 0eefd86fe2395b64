import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { travelText } from "./problems.mjs";

const count = (text, reply) =>
  solve({ task: "keyword_counting", input: { text, subject: "things" } }, { model: async () => reply });

const cases = [
  ["word boundaries", "Niger, Nigeria and Nigerians.", ["Niger", "Nigeria"], { Niger: 1, Nigeria: 1 }],
  ["the longest first", "South Sudan borders Sudan.", ["Sudan", "South Sudan"], { Sudan: 1, "South Sudan": 1 }],
  ["a term across a line break", "the United\r\n  States", ["United States"], { "United States": 1 }],
  ["any case of a common noun", "Aspirin helps. Take aspirin.", ["Aspirin", "aspirin"], { Aspirin: 2 }],
  ["a name is not a common noun", "In Turkey we ate turkey. TURKEY!", ["Turkey"], { Turkey: 2 }],
  [
    "one title does not make a name",
    "Take aspirin, or no aspirin. See the Aspirin Table.",
    ["Aspirin"],
    { Aspirin: 3 },
  ],
  ["capitals", "Tell us about the US. Us too.", ["US"], { US: 1 }],
  ["possessives and apostrophes", "Côte d’Ivoire's coast", ["Côte d'Ivoire"], { "Côte d'Ivoire": 1 }],
  ["marks in a term", "C, C++ and .NET; not ABC.", ["C", "C++", ".NET"], { C: 1, "C++": 1, ".NET": 1 }],
  ["Chinese", "我去了中国和日本，中国很大。", ["中国", "日本"], { 中国: 2, 日本: 1 }],
  ["Latin inside Japanese", "私はPythonが好き", ["Python"], { Python: 1 }],
  ["Cyrillic", "Чай и чай, но не чайник.", ["чай"], { чай: 2 }],
  ["a term that names a prototype", "😀 a __proto__ b", ["__proto__"], JSON.parse('{"__proto__": 1}')],
];
for (const [about, text, terms, expected] of cases) {
  test(`counting: ${about}`, async () => {
    const { status, answer, evidence } = await count(text, JSON.stringify(terms));
    assert.deepEqual([status, answer], ["done", expected]);
    const plain = (words) => words.toLowerCase().replace(/\s+/g, " ").replace("’", "'");
    for (const [term, times] of Object.entries(answer)) {
      const found = evidence.positions[term].map(({ start, end }) => plain(text.slice(start, end)));
      assert.deepEqual(found, Array(times).fill(plain(term)));
    }
  });
}

test("terms are read in the forms that models give them", async () => {
  for (const reply of [
    "- tin\n- **copper** (once)",
    "tin, copper",
    "tin; copper",
    '{"soft": ["tin"], "red": ["copper"]}',
    '[["tin"], ["copper"]]',
    "Output: [tin, copper]",
    '{"tin": 9, "copper": 1}',
    '{"terms": ["tin", "copper"]}',
  ]) {
    assert.deepEqual((await count("tin, tin and copper", reply)).answer, { tin: 2, copper: 1 }, reply);
  }
  for (const reply of ["[]", "None.", "The text does not mention any metals."]) {
    const { status, answer, notes } = await count("tin", reply);
    assert.deepEqual([status, answer, notes], ["done", {}, []], reply);
  }
  for (const reply of [
    '["tin", "cop',
    "Sorry, I cannot help.",
    "Internal Server Error",
    '["Estonia"]',
    'A: ["tin"]\nB: ["gold"]',
    "The text is about a box.",
  ]) {
    assert.equal((await count("tin", reply)).status, "incomplete", reply);
  }
});

test("a term that is not in the text is dropped with a note", async () => {
  const { status, answer, notes } = await count("tin", '["tin", "gold"]');
  assert.deepEqual([status, answer, notes[0].code], ["done", { tin: 1 }, "term_dropped"]);
  assert.match(notes[0].message, /gold/);
});

test("a list with no term of the text is asked for again", async () => {
  const model = async ({ prompt }) => (prompt.includes("names none of Estonia") ? '["tin"]' : '["Estonia"]');
  const { answer, usage } = await solve({ task: "keyword_counting", input: { text: "tin" } }, { model });
  assert.deepEqual([answer, usage.replies], [{ tin: 1 }, 2]);
});

test("a term named for one part is counted in all of them", async () => {
  const text = travelText(3000);
  const problem = { task: "keyword_counting", input: { text } };
  const result = await solve(problem, { model: async ({ id }) => (id === "terms[3]#0" ? '["Peru"]' : "[]") });
  assert.ok(result.usage.replies > 10);
  assert.deepEqual(result.answer, { Peru: text.match(/Peru/g).length });
});

test("known keywords need no model", async () => {
  const input = { text: "Peru, Oman, Peru.", keywords: ["Peru", "Chad"] };
  const result = await solve({ task: "keyword_counting", input }, { model: simulatedModel() });
  assert.deepEqual([result.status, result.answer, result.usage.replies], ["done", { Peru: 2 }, 0]);
});
