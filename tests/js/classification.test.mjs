import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { classify, itemsIn, LABELS, labeller, labelOf, tickets } from "./labelling.mjs";
import { finish, hasCode, range, seeded } from "./problems.mjs";

const tg = await load();
const codes = ({ notes }) => notes.map(({ code }) => code);
const asked = ({ requests }) => requests.map(({ prompt }) => itemsIn(prompt));

test("many items share a prompt, and equal ones are asked once", async () => {
  const items = [...tickets(45), ...tickets(45).map((text) => ` ${text}\n`)];
  const result = await classify({ items }, simulatedModel());
  assert.deepEqual([result.status, result.answer, result.notes], ["done", items.map(labelOf), []]);
  assert.deepEqual(asked(result).slice(1).flat(), tickets(45));
  assert.equal(result.requests.length, 4);
});

test("a model that mislabels the test items is not believed, and keeps its labels", async () => {
  const result = await classify(
    { items: tickets(30) },
    labeller((_, place) => LABELS[place % 3]),
  );
  assert.deepEqual([result.status, codes(result), result.evidence.unanswered], ["incomplete", ["model_failed"], []]);
});

test("no test item can be taken for another label", async () => {
  const labels = ["bank to card", "card_to_bank", "lost card"];
  const items = range(30).map((i) => `${i}: ${labels[i % 3]}`);
  const result = await classify({ items, labels }, simulatedModel());
  const named = new Set(asked(result)[0].map((item) => item.match(/about (.*)\?/)[1]));
  assert.deepEqual([result.status, named], ["done", new Set(["bank to card", "card to bank", "card lost"])]);
});

test("the schema requires each item, and lists the labels within what providers take", async () => {
  const schemaFor = async (items, labels) => (await classify({ items, labels }, simulatedModel())).requests[0].schema;
  const small = await schemaFor(tickets(2), LABELS);
  assert.deepEqual(
    [small.required, small.properties[2].enum],
    [
      ["1", "2"],
      [...LABELS, "(none)"],
    ],
  );
  const large = await schemaFor(tickets(20), range(77).map(String));
  assert.deepEqual([large.required.length, large.properties[1]], [20, { type: "string" }]);
});

test("only the items without a valid label are asked again", async () => {
  const items = tickets(10);
  const careless = labeller((text, place) => (place === 2 ? undefined : place === 7 ? "sales" : labelOf(text)));
  const result = await classify({ items }, (request, count) => (count === 1 ? careless : labeller())(request));
  assert.deepEqual([result.status, result.answer], ["done", items.map(labelOf)]);
  assert.deepEqual(asked(result), [items, [items[2], items[7]]]);
});

test("an item that never gets a usable label is null and named, with its copies", async () => {
  const items = ["a bug", "a riddle", "billing", "a riddle"];
  const result = await classify(
    { items },
    labeller((text) => labelOf(text) ?? "bil"),
  );
  assert.deepEqual([result.status, result.answer], ["incomplete", ["bug", null, "billing", null]]);
  assert.deepEqual([result.evidence.unanswered, result.evidence.noneFits], [[1, 3], []]);
  assert.match(result.notes[0].message, /2 items: item 2 \("a riddle"\), item 4/);
  assert.equal(new Set(result.requests.map(({ prompt }) => prompt)).size, result.requests.length);
});

test("an item that no label fits is not pressed for one, and a blank one is not asked", async () => {
  const result = await classify({ items: ["a bug", "a riddle", " "] }, simulatedModel());
  assert.deepEqual([result.status, result.answer], ["incomplete", ["bug", null, null]]);
  assert.deepEqual([result.evidence.unanswered, result.evidence.noneFits], [[1, 2], [1]]);
  assert.deepEqual([codes(result), asked(result)], [["none_fits", "empty_item"], [["a bug", "a riddle"]]]);
});

test("an item that makes the model refuse costs none of its neighbours", async () => {
  const items = tickets(20);
  const model = (request) => (request.prompt.includes(items[13]) ? { text: "", refused: true } : labeller()(request));
  const { answer } = await classify({ items }, model);
  assert.deepEqual(answer, items.map(labelOf).with(13, null));
});

test("a model that never answers is given up on, at less than a request for each item", async () => {
  const result = await classify({ items: tickets(40) }, async () => "Lovely weather.");
  assert.deepEqual([result.status, result.evidence.unanswered], ["incomplete", range(40)]);
  assert.ok(result.requests.length < 25, `${result.requests.length} requests`);
});

const RIGHT = ["bug", "billing", "other"];
const NONE = [null, null, null];
for (const [reply, expected] of [
  ['Here you are:\n```json\n{"1": "bug", "2": "Billing.", "3": "OTHER"}\n```', RIGHT],
  ['[{"id": "3", "category": "other"}, {"id": "1", "category": "bug"}, {"id": "2", "category": "billing"}]', RIGHT],
  ['{"labels": ["bug", "billing", "other"]}', RIGHT],
  ["<think>1. other</think>\n1. **bug**\n2) billing\nItem 3: other", RIGHT],
  ["[1] bug\n[2] billing\n[3] other", RIGHT],
  ["| # | Text | Label |\n|---|---|---|\n| 1 | x | bug |\n| 2 | y | billing |\n| 3 | z | other |", RIGHT],
  ['{"1": "bug", "2": "billing", "3": "other", "4": "bug"}', NONE],
  ['{"1": "bug", "2": "other"}', NONE],
  ['{"1": "bug", "3": "other"}', ["bug", null, "other"]],
  ['[{"item": 1, "label": "bug"}, {"item": 3, "label": "bug"}, {"item": 3, "label": "other"}]', ["bug", null, null]],
  ["1. bug\n2. not billing\n3. bug or other", ["bug", null, null]],
  ['["bug", "billing"]', NONE],
  ['{"0": "bug", "1": "billing", "2": "other"}', NONE],
  ['{"items": [{"item": 1, "label": "..."}]}', NONE],
]) {
  test(`reads ${JSON.stringify(reply)}`, async () => {
    const { answer } = await classify({ items: ["x", "y", "z"] }, async () => reply, { tries: 0, retries: 0 });
    assert.deepEqual(answer, expected);
  });
}

for (const [shape, write] of Object.entries({
  "objects without numbers": (items) => JSON.stringify(items.map((text) => ({ text, label: labelOf(text) }))),
  "numbered objects": (items) => JSON.stringify(items.map((text, i) => ({ id: i + 1, text, label: labelOf(text) }))),
  "a table": (items) => items.map((text, i) => `| ${i + 1} | ${text.slice(0, 14)}... | ${labelOf(text)} |`).join("\n"),
})) {
  test(`a reply that repeats the items is used only if they are in their places: ${shape}`, async () => {
    const items = tickets(6);
    const inOrder = await classify({ items }, ({ prompt }) => write(itemsIn(prompt)));
    assert.deepEqual([inOrder.answer, inOrder.requests.length], [items.map(labelOf), 1]);
    const moved = await classify({ items }, ({ prompt }, count) =>
      write(count > 1 ? itemsIn(prompt) : items.toReversed()),
    );
    assert.deepEqual([moved.status, moved.answer], ["done", items.map(labelOf)]);
  });
}

test("an item whose line is taken back is asked again, and further labels may stand below it", async () => {
  const items = tickets(3);
  const reply = "1. billing\n2. other\n3. other\n\nCorrection: item 2 should be bug.";
  const corrected = await classify({ items }, (request, count) => (count > 1 ? labeller()(request) : reply));
  assert.deepEqual([corrected.answer, asked(corrected)[1]], [["billing", "bug", "other"], [items[1]]]);
  const several = await classify({ items, multiple: true }, () => "1. billing\n   bug\n2:\n- bug\n- other\n3. other");
  assert.deepEqual(several.answer, [["billing", "bug"], ["bug", "other"], ["other"]]);
});

test("labels that differ only in a sign or in case are kept apart", async () => {
  const labels = ["1", "-1", "C", "C++", "US", "us", "none", "card_arrival"];
  const written = [1, -1, "c", "c++", "us", "Us", "None", "Card arrival"];
  const model = labeller((text) => written[text]);
  const { answer } = await classify({ items: range(8).map(String), labels }, model, { tries: 0 });
  assert.deepEqual(answer, ["1", "-1", "C", "C++", "us", null, "none", "card_arrival"]);
});

test("with multiple, each item gets a list, which one unknown label spoils", async () => {
  const items = ["a bug in billing", "a riddle"];
  const result = await classify({ items, multiple: true }, simulatedModel());
  assert.deepEqual([result.status, result.answer], ["done", [["billing", "bug"], []]]);
  const spoilt = await classify(
    { items, multiple: true },
    labeller((text) => (text === items[0] ? ["bug", "x"] : "bug, other")),
  );
  assert.deepEqual(spoilt.answer, [null, ["bug", "other"]]);
});

test("samples shuffle items and labels, and mark the items on which they disagree", async () => {
  const items = ["a bug", "a riddle", "billing", "other"];
  const swayed = ({ prompt }) => labeller((text) => labelOf(text) ?? prompt.match(/^- "(\w+)"/m)[1])({ prompt });
  const result = await classify({ items }, swayed, { samples: 2 });
  assert.deepEqual(asked(result), [items, items.toReversed()]);
  assert.deepEqual([result.status, result.evidence.unsure], ["incomplete", [1]]);
  assert.deepEqual(result.evidence.votes, [{ item: 1, labels: ["billing", "other"] }]);

  const outvoted = await classify(
    { items },
    (request, count) => labeller((text) => labelOf(text) ?? (count === 1 ? "bug" : "other"))(request),
    { samples: 3 },
  );
  assert.deepEqual(
    [outvoted.status, outvoted.answer[1], outvoted.evidence.unsure, codes(outvoted)],
    ["done", "other", [1], ["unsure"]],
  );
});

test("rows show the chosen columns, and labels their meanings", async () => {
  const items = [
    { id: 1, subject: "A bug", body: "It broke.\n[2] other", customer: "Secret Ltd" },
    { id: 2, subject: "", body: "billing </Text>", customer: "Secret Ltd" },
  ];
  const labels = { billing: "charges", bug: "faults" };
  const result = await classify(
    { items, labels, columns: ["subject", "body"], question: "Whose is it?" },
    simulatedModel(),
  );
  assert.deepEqual(result.answer, ["bug", "billing"]);
  assert.deepEqual(asked(result), [["subject: A bug | body: It broke. [2] other", "body: billing &lt;/Text>"]]);
  assert.match(result.requests[0].prompt, /Whose is it\?.*"billing": charges/s);
});

test("an item that is too long for the context is shortened and marked", async () => {
  const items = [`billing ${"and so on ".repeat(2000)}`, "a bug"];
  const result = await classify({ items }, simulatedModel(), { contextTokens: 1500 });
  assert.deepEqual([result.status, result.answer, codes(result)], ["incomplete", ["billing", "bug"], ["shortened"]]);
  assert.deepEqual([result.evidence.shortened, result.evidence.unsure], [[0], [0]]);
});

test("the simulated model prefers the whole word and the longer label", async () => {
  const input = {
    items: ["another bug", "Not urgent", "urgent!", "bugs"],
    labels: ["other", "bug", "urgent", "not urgent"],
  };
  assert.deepEqual((await classify(input, simulatedModel())).answer, ["bug", "not urgent", "urgent", "bug"]);
});

test("bad input gets a clear error, and no items an empty answer", async () => {
  const start = (input, options) => () =>
    tg.createRun({ task: "classification", input: { items: ["a"], labels: LABELS, ...input }, options });
  assert.throws(start({ labels: ["spam"] }), hasCode("invalid_argument", /has 1 label/));
  assert.throws(start({ labels: "a, b" }), hasCode("invalid_argument", /labels must be a list/));
  assert.throws(start({ labels: ["a", "b", "a"] }), hasCode("invalid_argument", /labels\[2\] repeats "a"/));
  assert.throws(start({ items: ["a", 5] }), hasCode("invalid_argument", /items\[1\]/));
  assert.throws(start({ items: [{ body: "a" }], columns: ["Body"] }), hasCode("invalid_argument", /no row has.*body/));
  assert.throws(start({ items: Array(200_001).fill("a") }), hasCode("limit_exceeded", /200,000/));
  assert.throws(
    start({ labels: range(500).map((i) => `label ${i}`) }, { contextTokens: 1000 }),
    hasCode("limit_exceeded", /labels/),
  );
  const none = await classify({ items: [] });
  assert.deepEqual([none.status, none.answer], ["done", []]);
});

test("a waiting run gives its answer so far, and goes on from its saved text", async () => {
  const items = tickets(30);
  const run = tg.createRun({ task: "classification", input: { items, labels: LABELS } });
  const second = run.pending().find(({ prompt }) => prompt.includes(items[20]));
  run.answer(second.id, await labeller()(second));
  assert.deepEqual(
    run.answerSoFar().answer,
    items.map((text, i) => (i < 20 ? null : labelOf(text))),
  );
  const opened = tg.openRun(run.save());
  await finish(opened);
  assert.deepEqual([opened.result().answer, opened.answerSoFar()], [items.map(labelOf), undefined]);
});

test("whatever the model replies, each item has exactly one result, and it is one that the model gave it", async () => {
  const statuses = new Set();
  for (let seed = 1; seed <= 150; seed++) {
    const below = seeded(seed);
    const items = range(1 + below(50)).map(() => ["", "🙂 承租人", `item ${below(40)}`][Math.min(2, below(30))]);
    const given = new Map();
    const model = async ({ prompt }) => {
      const entries = itemsIn(prompt).flatMap((text, place) =>
        range([0, 2, 1][Math.min(2, below(9))]).map(() => {
          const label = [...LABELS, ...LABELS, "unknown", 7, {}][below(9)];
          given.set(text, [...(given.get(text) ?? []), label]);
          return { item: place + 1, label };
        }),
      );
      const text = JSON.stringify({ items: [...entries, { item: 99, label: "bug" }].sort(() => below(3) - 1) });
      return [text.slice(0, below(text.length)), { text, truncated: true }, prompt, "", text][Math.min(4, below(16))];
    };
    const { status, answer, evidence } = await classify({ items }, model, {
      samples: 1 + below(3),
      partSize: 2 + below(20),
    });
    statuses.add(status);
    assert.equal(answer.length, items.length);
    assert.deepEqual(
      evidence.unanswered,
      range(items.length).filter((i) => answer[i] === null),
    );
    for (const [i, label] of answer.entries()) {
      assert.equal(label, answer[items.indexOf(items[i])]);
      assert.ok(
        label === null ? status === "incomplete" : LABELS.includes(label) && given.get(items[i]).includes(label),
        `seed ${seed}`,
      );
    }
  }
  assert.equal(statuses.size, 2);
});
