import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { travelText } from "./problems.mjs";

const tg = await load();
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
    '{"error": {"message": "busy", "details": []}}',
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

test("a known term that the text lacks is named in the evidence and a note, with any method", async () => {
  for (const method of ["auto", "io"]) {
    const count = (...keywords) =>
      solve({ task: "keyword_counting", method, input: { text: "Peru.", keywords } }, { model: simulatedModel() });
    const { status, answer, evidence, notes } = await count("Chad", "Peru");
    assert.deepEqual([status, answer, evidence.absent], ["done", { Peru: 1 }, ["Chad"]]);
    assert.deepEqual(
      notes.map(({ code }) => code),
      ["term_absent"],
    );
    assert.match(notes[0].message, /"Chad"/);
    assert.deepEqual(Object.keys((await count("Peru")).evidence), ["positions"]);
  }
});

describe("case", () => {
  const text = "She was given Tylenol at noon. Later tylenol was repeated.";
  const countWith = (matchCase, more) =>
    solve({ task: "keyword_counting", input: { text, matchCase, ...more } }, { model: async () => '["Tylenol"]' });

  test("a mention that is left out for it is reported, and matchCase decides", async () => {
    for (const more of [{}, { keywords: ["Tylenol"] }]) {
      for (const matchCase of [undefined, true]) {
        const { status, answer, evidence, notes } = await countWith(matchCase, more);
        assert.deepEqual(
          [status, answer, evidence.otherCase],
          ["done", { Tylenol: 1 }, { Tylenol: [{ start: 37, end: 44 }] }],
        );
        assert.match(notes[0].message, /1 mention of "Tylenol" such as "tylenol"/);
      }
      const { answer, notes } = await countWith(false, more);
      assert.deepEqual([answer, notes], [{ Tylenol: 2 }, []]);
    }
  });

  test("with matchCase, two cases are two terms", async () => {
    assert.deepEqual((await countWith(true, { keywords: ["Tylenol", "tylenol"] })).answer, { Tylenol: 1, tylenol: 1 });
    await assert.rejects(countWith("yes"), /matchCase must be true or false/);
  });
});

describe("recall", () => {
  const names = "Peru Oman Fiji Chad Togo Mali Laos Cuba Iran Iraq Nepal Chile".split(" ");
  const shownIn = (prompt) => prompt.match(/^<Text>\n(.*)\n<\/Text>/s)[1];
  /** Names the first few that it meets, and perhaps a guess. */
  const stopsAfter =
    (most, ...guesses) =>
    async ({ prompt, schema }) => {
      const found = shownIn(prompt).match(new RegExp(`(Papua New )?Guinea|${names.join("|")}`, "g")) ?? [];
      return JSON.stringify({ [schema.required[0]]: [...[...new Set(found)].slice(0, most), ...guesses] });
    };
  const countIn = async (text, model, options) => {
    const run = tg.createRun({ task: "keyword_counting", input: { text }, options });
    return { ...(await solve(run, { model })), shown: run.requests().map(({ prompt }) => shownIn(prompt)) };
  };

  test("a further pass shows only the words around an unexplained name, without the known ones", async () => {
    const text = "We saw Peru, Oman and Fiji. The sea was calm. Then we saw Peru again, and then the coast of Chad.";
    const { status, answer, shown } = await countIn(text, stopsAfter(3, "Sweden"));
    assert.deepEqual([status, answer], ["done", { Peru: 2, Oman: 1, Fiji: 1, Chad: 1 }]);
    assert.deepEqual(shown.toSorted(), [text, "the coast of Chad"]);
  });

  test("a known term does not hide a longer one, nor does a line break", async () => {
    const { answer } = await countIn("We saw Peru, Oman and Guinea. Then we saw Papua New Guinea.", stopsAfter(3));
    assert.deepEqual(answer, { Peru: 1, Oman: 1, Guinea: 1, "Papua New Guinea": 1 });
    const wrapped = "After many days at sea we came at last to South\nSudan and rested there for a week. ".repeat(30);
    const { shown } = await countIn(wrapped, async () => "[]");
    assert.ok(shown.length > 4 && shown.every((part) => !part.endsWith("South")));
  });

  test("no excerpt or part shows half a name", async () => {
    const { shown } = await countIn(
      "Peru, Chile and Oman sent teams to New Mexico. The camp in New Mexico run by Smith.",
      stopsAfter(9),
    );
    assert.ok(shown.length > 1 && shown.every((passage) => !/(?<!New )Mexico/.test(passage)), shown.join("|"));
    const parts = (
      await countIn("They walked for hours down Martin Luther King Jr. Boulevard that day. ".repeat(40), stopsAfter(0))
    ).shown;
    assert.ok(parts.length > 4 && parts.every((part) => !part.startsWith("Boulevard")));
  });

  test("passes that still find terms when they run out end incomplete", async () => {
    const { status, notes } = await countIn(`We saw ${names.join(", ")}.`, stopsAfter(2), { tries: 2 });
    assert.deepEqual([status, notes[0].code], ["incomplete", "terms_overlooked"]);
  });

  test("a model that is seen to overlook most terms ends incomplete", async () => {
    const forgetful = async (request) => (request.id === "terms[0]#0" ? stopsAfter(9)(request) : "[]");
    const { status, notes } = await countIn(`We saw Peru and Oman on our way. `.repeat(60), forgetful);
    assert.equal(status, "incomplete");
    assert.match(notes[0].message, /overlooked \d+ of the \d+ terms/);
  });

  test("terms that are made up for a part without any cost no retry, unless there are no others", async () => {
    const text = `We saw Peru. ${"The sea was calm for days on end, and we slept. ".repeat(30)}`;
    const result = await countIn(text, stopsAfter(9, "Sweden"));
    assert.deepEqual([result.status, result.answer, result.notes[0].code], ["done", { Peru: 1 }, "term_dropped"]);
    assert.ok(result.shown.length < 6);
    assert.equal((await countIn(text, async () => '["Sweden"]')).status, "incomplete");
  });

  test("partSize sets the sentences in a part", async () => {
    const partsWith = (partSize) =>
      tg.createRun({ task: "keyword_counting", input: { text: travelText(400) }, options: { partSize } }).pending()
        .length;
    assert.deepEqual([partsWith(4), partsWith(40)], [100, 10]);
  });
});
