// A smaller run of tests/cpp/reading_properties_test.cpp. Here a fault would be a trap, and spans count UTF-16 units.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { readCases } from "./cases.mjs";

const tg = await load();

function diceFrom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, oneOf: (items) => items[below(items.length)] };
}

const spaced = (value) => JSON.stringify(value).replace(/[,:]/g, "$& ");
const kinds = {
  numbers: {
    make: (dice) => Array.from({ length: 2 + dice.below(12) }, () => (dice.below(4000) - 500) / 4),
    write: spaced,
    read: (reply) => tg.readNumbers(reply),
  },
  tagged: {
    make: (dice) => `Ana paid $${dice.below(100)} in Åland 🙂.`,
    write: (text) => `<Merged>${text}</Merged>`,
    read: (reply) => tg.readTagged(reply, "Merged"),
  },
  rating: {
    make: (dice) => dice.below(21) / 2,
    write: (rating) => `<Score>${rating}</Score>`,
    read: (reply) => tg.readRating(reply, { label: "Score" }),
  },
};

function wrapped(text, other, rows, dice) {
  for (const layer of new Set(rows.map((row) => row.layer))) {
    if (dice.below(2) === 0) continue;
    const { replace = [], around = "VALUE" } = dice.oneOf(rows.filter((row) => row.layer === layer));
    for (const [from, to] of replace) text = text.replaceAll(from, to);
    text = around.replace(/VALUE|OTHER/g, (word) => (word === "VALUE" ? text : other));
  }
  return text;
}

for (const [kind, { make, write, read }] of Object.entries(kinds)) {
  test(`${kind}: a value survives any mix of wrappings, and its span holds it`, () => {
    const rows = readCases("wrappings.jsonl").filter((row) => row.kinds?.includes(kind) ?? true);
    const dice = diceFrom(1);
    for (let round = 0; round < 300; round++) {
      const value = make(dice);
      const reply = wrapped(write(value), write(make(dice)), rows, dice);
      const found = read(reply);
      assert.deepEqual(found.value, value, reply);
      const marked = reply.slice(found.span.start, found.span.end);
      for (const item of [value].flat()) assert.ok(marked.includes(item), `${marked} in ${reply}`);
    }
  });
}

function assertResults(reply) {
  for (const read of [...Object.values(kinds).map((kind) => kind.read), (text) => tg.readJson(text)]) {
    const { value, span, notes } = read(reply);
    const saysUnanswered = notes.some(({ code }) => code === "no_answer" || code === "truncated");
    assert.equal(saysUnanswered, value == null, JSON.stringify(reply.slice(0, 500)));
    for (const { start, end } of [span, ...notes.map((note) => note.span)].filter(Boolean)) {
      assert.ok(start >= 0 && start <= end && end <= reply.length, JSON.stringify(reply.slice(0, 500)));
    }
  }
}

test("any splice of replies and stray code units gives a result", () => {
  const texts = readCases("replies.jsonl").map((row) => row.text);
  const dice = diceFrom(2);
  const piece = () =>
    dice.below(4) === 0
      ? String.fromCharCode(dice.oneOf([0, 0xd83d, 0xde42, dice.below(0x10000)]))
      : dice.oneOf(texts).slice(dice.below(20), dice.below(100));
  for (let round = 0; round < 1000; round++) assertResults(Array.from({ length: dice.below(7) }, piece).join(""));
});

test("deep nesting does not overflow the module's stack", () => {
  for (const [open, close] of [
    ["[", "]"],
    ['{"a":', "}"],
    ["\\boxed{", "}"],
    ["<Merged>", "</Merged>"],
  ]) {
    for (const depth of [127, 129, 20_000]) assertResults(`${open.repeat(depth)}1${close.repeat(depth)}`);
  }
});
