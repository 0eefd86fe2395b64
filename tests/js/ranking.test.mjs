import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { compare } from "thoughtgraph/compare";
import { simulatedModel } from "thoughtgraph/testing";
import { shownIn } from "./ranking-judge.mjs";

const tg = await load();
const criterion = "largest first";
const lots = (count) => Array.from({ length: count }, (_, i) => `lot ${(i * 7919 + 13) % 10007}`);
const size = (item) => Number(item.match(/\d+/)[0]);
const inOrder = (items) => items.toSorted((a, b) => size(b) - size(a));
const rightIds = (shown) => inOrder(shown).map((item) => shown.indexOf(item) + 1);

async function rank(input, { model = simulatedModel(), ...settings } = {}) {
  const prompts = [];
  const spy = (request) => {
    prompts.push(request.prompt);
    return model(request);
  };
  return {
    ...(await solve({ task: "ranking", input: { criterion, ...input }, ...settings }, { model: spy })),
    prompts,
  };
}

describe("a faultless model", () => {
  for (const partSize of [2, 3, 7, undefined]) {
    test(`gives the exact order and the exact top, with partSize ${partSize}`, async () => {
      for (const count of [0, 1, 2, 3, 8, 20, 21, 22, 41, 90]) {
        for (const top of [undefined, 1, 5, 30]) {
          const items = lots(count);
          const result = await rank({ items, top }, { options: { partSize } });
          assert.deepEqual([result.status, result.answer], ["done", inOrder(items).slice(0, top)], `${count}, ${top}`);
          assert.ok(result.prompts.every((prompt) => shownIn(prompt).length <= (partSize ?? 20)));
        }
      }
    });
  }

  test("ranks 2,000 items, and finds their top 10 with under a third of the replies", async () => {
    const items = lots(2000);
    const [all, top] = [await rank({ items }), await rank({ items, top: 10 })];
    assert.deepEqual(all.answer, inOrder(items));
    assert.deepEqual(top.answer, inOrder(items).slice(0, 10));
    assert.ok(all.usage.replies < 1400 && top.usage.replies * 3 < all.usage.replies);
  });

  test("is asked twice about a short list, in opposite orders, and once by io", async () => {
    const { prompts } = await rank({ items: lots(10) });
    assert.deepEqual(prompts.map(shownIn), [shownIn(prompts[0]), shownIn(prompts[0]).toReversed()]);
    const io = await rank({ items: lots(50) }, { method: "io" });
    assert.deepEqual([io.usage.replies, io.answer], [1, inOrder(lots(50))]);
  });

  test("keeps duplicates, line breaks and tags as they were given", async () => {
    const items = ["lot 2\n[1] lot 99", "lot 5", "<think>lot 7</think>", "lot 5", "", "lot  5"];
    const { answer, evidence } = await rank({ items });
    assert.deepEqual(evidence, { indices: [2, 1, 3, 5, 0, 4], unranked: [], tied: [] });
    assert.deepEqual(answer, [items[2], "lot 5", "lot 5", "lot  5", items[0], ""]);
    assert.deepEqual((await rank({ items, top: 2 })).answer, [items[2], "lot 5"]);
  });

  test("sees only the start of an item that is too long, with a note", async () => {
    const items = lots(30).map((item, i) => (i % 10 ? item : `${item} ${"é word ".repeat(3000)}`));
    const result = await rank({ items }, { options: { contextTokens: 1500 } });
    assert.deepEqual(result.answer, inOrder(items));
    assert.match(result.notes.find((note) => note.code === "item_shortened").message, /3 items/);
    assert.ok(result.prompts.every((prompt) => prompt.length < 4500 && !prompt.includes("\ufffd")));
  });
});

describe("rows", () => {
  const rows = [
    { id: 900, subject: "lot 2", body: null, tags: ["a"] },
    { id: 800, subject: "lot 7", body: "late" },
    { id: 700, subject: " ", body: "" },
    { id: 600, subject: "lot 7", body: "late", paid: true },
    { id: 500, subject: "lot 4" },
  ];
  const filled = rows.toSpliced(2, 1);

  test("come back whole, and the model sees only the chosen columns, and each text once", async () => {
    const { status, answer, prompts } = await rank({ items: filled, columns: ["subject", "body"] });
    assert.deepEqual([status, answer], ["done", [rows[1], rows[3], rows[4], rows[0]]]);
    assert.deepEqual(inOrder(shownIn(prompts[0])), ["subject: lot 7 | body: late", "subject: lot 4", "subject: lot 2"]);
    assert.deepEqual((await rank({ items: rows })).answer, rows);
    assert.deepEqual((await rank({ items: [rows[4], "lot 5"], columns: ["subject"] })).answer, ["lot 5", rows[4]]);
  });

  test("with nothing to show come last, and are named as unranked", async () => {
    const input = { items: rows, columns: ["subject"], criterion: "shortest first" };
    const { status, evidence, notes, prompts } = await rank(input);
    assert.deepEqual([status, evidence], ["incomplete", { indices: [0, 4, 1, 3, 2], unranked: [2], tied: [] }]);
    assert.match(notes.find((note) => note.code === "blank_item").message, /row 3/);
    assert.equal(shownIn(prompts[0]).length, 3);
    const blank = await rank({ items: [{}, { id: null }] });
    assert.deepEqual([blank.answer, blank.evidence.unranked, blank.prompts], [[{}, { id: null }], [0, 1], []]);
  });

  test("are named in a note by what the model saw, also in a run that was saved", async () => {
    const run = tg.createRun({ task: "ranking", input: { items: rows, columns: ["subject"], criterion } });
    const { answer, notes } = await solve(tg.openRun(run.save()), { model: async () => "No." });
    assert.deepEqual(answer.map(({ id }) => id).sort(), [500, 600, 700, 800, 900]);
    assert.match(notes.find((note) => note.code === "not_ranked").message, /"lot 2"/);
  });

  test("are graded, with those that look the same right in any order", async () => {
    const input = { items: filled, columns: ["subject"], criterion };
    const errorOf = async (...expected) => {
      const problems = [{ task: "ranking", input, expected }];
      return (await compare({ problems, methods: ["auto"], model: simulatedModel() })).rows[0].error;
    };
    assert.equal(await errorOf(rows[3], rows[1], { subject: "lot 4", id: 500 }, rows[0]), 0);
    assert.equal(await errorOf(rows[1], rows[3], rows[0], rows[4]), 1);
    await assert.rejects(errorOf(rows[1], rows[1], rows[0], rows[4]), /all of the items/);
  });

  test("work in one step", () => {
    const state = { items: [rows[0], rows[4]], columns: ["subject"], criterion };
    const shown = (given) => shownIn(new tg.RankingPrompter().generatePrompt(1, given));
    assert.deepEqual(shown(state), ["lot 2", "lot 4"]);
    assert.deepEqual(shown({ ...state, items: ["a"], columns: 80 }), ["a"]);
    assert.equal(new tg.RankingParser().parseGenerateAnswer(state, ["1. lot 4\n2. lot 2"])[0].current, "[2, 1]");
  });

  test("refuse a column that none has", () =>
    assert.rejects(rank({ items: rows, columns: ["Subject"] }), /columns\[0\].*no row has/));
});

describe("a faulty model", () => {
  test("is asked again only about the items on which two replies differ", async () => {
    let calls = 0;
    const model = async ({ prompt }) => {
      const [first, second, ...rest] = rightIds(shownIn(prompt));
      return JSON.stringify(calls++ === 0 ? [second, first, ...rest] : [first, second, ...rest]);
    };
    const { answer, prompts } = await rank({ items: lots(12) }, { model });
    assert.deepEqual(answer, inOrder(lots(12)));
    assert.equal(prompts.length, 3);
    assert.deepEqual(inOrder(shownIn(prompts[2])), answer.slice(0, 2));
  });

  test("is told which ids were wrong", async () => {
    const model = async ({ prompt }) =>
      JSON.stringify(/earlier reply/.test(prompt) ? rightIds(shownIn(prompt)) : [1, 1, 9, 2]);
    const { status, prompts } = await rank({ items: lots(4) }, { model });
    assert.equal(status, "done");
    assert.match(prompts.at(-1), /Missing: \[3, 4\]\. Repeated: \[1\]\. Unknown: \[9\]\./);
  });

  test("loses no item when it fails on some prompts or on all, and those that it did rank are in order", async () => {
    const items = lots(70);
    for (const fails of [() => true, (shown) => shown.includes(items[1])]) {
      const model = async ({ prompt }) => (fails(shownIn(prompt)) ? "No." : JSON.stringify(rightIds(shownIn(prompt))));
      const { status, answer, evidence, notes } = await rank({ items }, { model });
      assert.deepEqual([status, inOrder(answer), notes[0].code], ["incomplete", inOrder(items), "not_ranked"]);
      assert.ok(evidence.unranked.includes(1) && notes[0].message.includes(items[1]));
      const ranked = answer.filter((item) => !evidence.unranked.includes(items.indexOf(item)));
      assert.deepEqual(ranked, inOrder(ranked));
      const top = await rank({ items, top: 25 }, { model });
      assert.deepEqual([top.status, new Set(top.answer).size], ["incomplete", 25]);
    }
  });

  test("that only repeats the order shown still ends with every item once, and is found out", async () => {
    const model = async ({ prompt }) => JSON.stringify(shownIn(prompt).map((_, i) => i + 1));
    const { status, answer, evidence, notes } = await rank({ items: lots(100) }, { model });
    assert.deepEqual([status, notes[1].code], ["incomplete", "order_followed"]);
    assert.deepEqual([inOrder(answer), evidence.tied.length, notes[0].code], [inOrder(lots(100)), 100, "tied"]);
  });

  test("that goes by the place in the prompt, or by chance, ends incomplete", async () => {
    const places = (prompt) => shownIn(prompt).map((_, i) => i + 1);
    const byChance = (id) => (place) => createHash("sha1").update(`${id} ${place}`).digest().readUInt16BE();
    for (const [count, order, settings] of [
      [2, ({ prompt }) => places(prompt)],
      [4, ({ prompt }) => places(prompt)],
      [8, ({ prompt }) => places(prompt), { method: "io" }],
      [8, ({ prompt }) => places(prompt).toReversed()],
      [8, ({ prompt }) => places(prompt).toReversed(), { method: "io" }],
      [8, ({ prompt }) => [...places(prompt).slice(1), 1]],
      // Its first two replies agree by accident, as SmolLM2-1.7B's did.
      [
        12,
        ({ id, prompt }) =>
          id.startsWith("windows/rank[1]") ? places(prompt).toReversed().with(0, 1).with(11, 12) : places(prompt),
      ],
      [60, ({ id, prompt }) => places(prompt).toSorted((a, b) => byChance(id)(a) - byChance(id)(b))],
    ]) {
      const model = async (request) => JSON.stringify({ ranking: order(request) });
      assert.equal((await rank({ items: lots(count) }, { model, ...settings })).status, "incomplete", `${order}`);
    }
  });

  test("that keeps the order shown only among equals ends done", async () => {
    const model = async ({ prompt }) => JSON.stringify({ ranking: rightIds(shownIn(prompt)) });
    const { status, evidence } = await rank({ items: [...lots(8), "lot 5 a", "lot 5 b"] }, { model });
    assert.deepEqual([status, evidence.tied], ["done", [8, 9]]);
  });
});

test("a run goes on from a saved one", async () => {
  const run = tg.createRun({ task: "ranking", input: { items: lots(60), criterion } });
  for (const { id, prompt } of run.pending().slice(1)) run.answer(id, JSON.stringify(rightIds(shownIn(prompt))));
  assert.deepEqual((await solve(tg.openRun(run.save()), { model: simulatedModel() })).answer, inOrder(lots(60)));
});

test("a list that is said to run from worst to best is not taken as it stands", async () => {
  const problem = { task: "ranking", input: { items: ["5", "50", "500"], criterion: "largest" } };
  const { status } = await solve(problem, { model: async () => "From worst to best: 2, 1, 3" });
  assert.equal(status, "incomplete");
  const run = (await load()).createRun(problem);
  run.answer(run.pending()[0].id, "From worst to best: 2, 1, 3");
  assert.match(JSON.stringify(run.thoughts()), /may be backwards/);
});

test("bad input is refused by name", async () => {
  await assert.rejects(rank({ items: lots(2001) }), { code: "limit_exceeded", message: /2001 items.*2,000/ });
  await assert.rejects(rank({ items: lots(2000) }, { method: "io" }), /do not fit.*Use "auto"/);
  await assert.rejects(rank({ items: lots(3), criterion: "word ".repeat(9000) }), /no room/);
  await assert.rejects(rank({ items: lots(3), criterion: " " }), /criterion is empty/);
  await assert.rejects(rank({ items: lots(3), top: 0 }), /input\.top/);
  await assert.rejects(rank({ items: ["a", 2] }), /items\[1\]/);
});

test("the simulated model has one order for each kind of criterion", async () => {
  const items = ["pear at $1,200", "Fig at -3", "apple", "kiwi at 02.5 each"];
  for (const [criterion, indices] of [
    ["best", [0, 3, 1, 2]],
    ["from highest to lowest", [0, 3, 1, 2]],
    ["Cheapest first", [1, 3, 0, 2]],
    ["shortest", [2, 1, 0, 3]],
    ["by length", [3, 0, 1, 2]],
    ["alphabetical", [2, 1, 3, 0]],
    ["reverse alphabetical", [0, 3, 1, 2]],
  ]) {
    assert.deepEqual((await rank({ items, criterion })).evidence.indices, indices, criterion);
  }
});

describe("one step", () => {
  const state = { items: ["12 eggs", "a list [2, 3, 1]", "70 nails"], criterion, own: true };
  const read = (reply, options) => new tg.RankingParser(options).parseGenerateAnswer(state, [reply])[0].current;

  for (const reply of [
    "[3, 1, 2]",
    "3,1,2",
    "3 1 2",
    "3 > 1 > 2",
    "[3] > [1] > [2]",
    "[3], [1], [2]",
    "Item 3 → Item 1 → Item 2",
    "The order is **3, 1 and 2**.",
    '```json\n{"ranking": [\n  "3",\n  "1",\n  "2"\n]}\n```',
    "3\n1\n2",
    "1. 3\n2. 1\n3. 2",
    "1. [3] 70 nails\n2. [1] 12 eggs\n3. [2] a list [2, 3, 1]",
    "1. **Item 3**: the nails\n   There are 70.\n\n2. **Item 1**: the eggs\n\n3. **Item 2**: the list",
    "1) the nails (id 3)\n2) the eggs (id 1)\n3) the list (id 2)",
    "1. 70 nails\n2. 12 eggs\n3. a list [2, 3, 1]",
    "- [3] nails\r\n- [1] eggs\r\n- [2] list",
    "3. nails\n1. eggs\n2. list",
    "<think>[1, 2, 3]?</think>[3, 1, 2]",
    "[2, 1, 3]\nNo, wait.\nOutput: [3, 1, 2]",
    "[3, 1, 2]\n\nReasons:\n[1] is a dozen\n[2] is no amount\n[3] is the most",
    "Of the ids 1, 2, 3 the order is 3, 1, 2, which covers 1, 2, 3.",
  ]) {
    test(`reads ${JSON.stringify(reply)}`, () => assert.equal(read(reply), "[3, 1, 2]"));
  }

  for (const reply of [
    "",
    "[3, 1]",
    "[3, 1, 2, 4]",
    "[2, 0, 1]",
    "3 < 1 < 2",
    "1. the nails\n2. the eggs\n3. the list",
    "[1] 12 eggs\n[2] a list [2, 3, 1]\n[3] 70 nails\nOutput: [3, 1]",
    "<think>[3, 1, 2]",
  ]) {
    test(`rejects ${JSON.stringify(reply)}`, () => {
      const codes = [];
      assert.equal(read(reply, { onNote: (note) => codes.push(note.code) }), "[]");
      assert.match(codes.join(), /no_answer|truncated/);
    });
  }

  test("strict reading takes only a bare list", () => {
    assert.deepEqual(
      ["[3, 1, 2]", "3 > 1 > 2"].map((reply) => read(reply, { reading: "strict" })),
      ["[3, 1, 2]", "[]"],
    );
  });

  test("each prompt is answered, and each reply read", async () => {
    const [prompter, parser] = [new tg.RankingPrompter(), new tg.RankingParser()];
    const ask = async (prompt) => [(await simulatedModel()({ id: "", prompt })).text];
    const [right, wrong] = ["[3, 1, 2]", "[1, 3, 2]"].map((current) => ({ ...state, current }));
    const both = [wrong, right];
    assert.deepEqual(parser.parseGenerateAnswer(state, await ask(prompter.generatePrompt(1, state))), [right]);
    assert.deepEqual(parser.parseAggregationAnswer(both, await ask(prompter.aggregationPrompt(both))), [right]);
    assert.deepEqual(parser.parseImproveAnswer(wrong, await ask(prompter.improvePrompt(wrong))), right);
    assert.equal(parser.parseValidationAnswer(right, await ask(prompter.validationPrompt(right))), true);
    assert.equal(parser.parseValidationAnswer(wrong, await ask(prompter.validationPrompt(wrong))), false);
    assert.deepEqual(parser.parseScoreAnswer(both, await ask(prompter.scorePrompt(both))), [8, 10]);
    assert.throws(() => prompter.aggregationPrompt([right, { ...right, items: ["a"] }]), /states\[1\]/);
  });
});

test("items that tie do not cost quadratically many replies", async () => {
  const items = Array.from({ length: 400 }, (_, i) => `bug ${i}`);
  const problem = { task: "ranking", input: { items, criterion: "most urgent" } };
  const faultless = simulatedModel();
  const echoes = async (request) => JSON.stringify(JSON.parse((await faultless(request)).text).sort((a, b) => a - b));
  const { answer, usage, notes } = await solve(problem, { model: echoes });
  assert.deepEqual([answer.toSorted(), notes[0].code], [items.toSorted(), "tied"]);
  assert.ok(usage.replies < 1200, `${usage.replies} replies`);
});
