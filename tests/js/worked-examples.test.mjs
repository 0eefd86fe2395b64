// A wrong example would teach the model a mistake, so each is recomputed here from the prompt files.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../src/tasks/", import.meta.url);
const ascending = (list) => list.toSorted((a, b) => a - b);
const line = (example, label) => JSON.parse(example.match(new RegExp(`^${label}[^:\\n]*: (.*)$`, "m"))[1]);
const text = (example) => example.match(/<Text>\n(.*)\n<\/Text>/s)[1];
const pieces = (example) =>
  [...example.matchAll(/^Piece \d: (\[.*?\]) \w+ (\[.*\])$/gm)].map((match) =>
    match.slice(1).map((x) => JSON.parse(x)),
  );

const TERMS = "Estonia Finland Malta tin copper Rwanda Tanzania Denmark Laos Thailand Cambodia".split(" ");
const termsIn = (passage) => passage.match(/\w+/g).filter((word) => TERMS.includes(word));

function tally(entries) {
  const counts = {};
  for (const [term, count] of entries) counts[term] = (counts[term] ?? 0) + count;
  return counts;
}

function sorted(example) {
  for (const [piece, result] of pieces(example)) assert.deepEqual(result, ascending(piece));
  return ascending(line(example, "Input"));
}

function shared(example) {
  const inA = (list) => list.filter((x) => line(example, "Set A").includes(x));
  for (const [piece, result] of pieces(example)) assert.deepEqual(result, inA(piece));
  return inA(line(example, "Set B"));
}

function counted(example) {
  for (const [, number, terms] of example.matchAll(/^Sentence (\d): (.*)$/gm)) {
    assert.equal(terms, termsIn(text(example).split(". ")[number - 1]).join(", ") || "none");
  }
  return tally(termsIn(text(example)).map((term) => [term, 1]));
}

const both = (example) => [line(example, "First"), line(example, "Second")];
const added = (example) => tally(both(example).flatMap(Object.entries));

function cutText(example) {
  const output = line(example, "Output");
  assert.equal(Object.values(output).join(" "), text(example));
  assert.equal(Object.keys(output).length, line(example, "Pieces"));
  return output;
}

function ranked(example) {
  const sign = { "heaviest first": -1, "earliest first": 1 }[example.match(/^Criterion: (.*)$/m)[1]];
  const items = [...example.matchAll(/^\[(\d)\] \D*(\d+)/gm)];
  return items.toSorted((a, b) => sign * (a[2] - b[2])).map((item) => Number(item[1]));
}

const solvers = {
  "ranking/rank": ranked,
  "ranking/correct": ranked,
  "ranking/combine": ranked,
  "shared/split_list": (example) => {
    const [count, size] = example
      .match(/Pieces: (\d+) lists of up to (\d+)/)
      .slice(1)
      .map(Number);
    const part = (_, i) => [`List ${i + 1}`, line(example, "Input").slice(i * size, (i + 1) * size)];
    assert.equal(count, Math.ceil(line(example, "Input").length / size));
    return Object.fromEntries(Array.from({ length: count }, part));
  },
  "sorting/sort": sorted,
  "sorting/sort_in_steps": sorted,
  "sorting/correct": sorted,
  "sorting/merge": (example) => {
    assert.equal(line(example, "Total"), both(example).flat().length);
    return ascending(both(example).flat());
  },
  "set_intersection/intersect": shared,
  "set_intersection/intersect_in_steps": shared,
  "set_intersection/correct": shared,
  "set_intersection/join": (example) => [...new Set(both(example).flat())],
  "keyword_counting/list_terms": (example) =>
    text(example)
      .match(/Estonia|Finland|Costa Rica|tin\b|copper/g)
      .filter((term, i, all) => all.indexOf(term) === i),
  "keyword_counting/count": counted,
  "keyword_counting/count_in_steps": counted,
  "keyword_counting/correct": counted,
  "keyword_counting/add": added,
  "keyword_counting/correct_sum": added,
  "keyword_counting/split_paragraphs": cutText,
  "keyword_counting/split_sentences": cutText,
};

for (const file of readdirSync(root, { recursive: true }).filter((path) => path.endsWith(".txt"))) {
  const name = file.replace(/[\\/]prompts[\\/]/, "/").replace(".txt", "");
  const wording = readFileSync(new URL(file, root), "utf8");
  const examples = wording.split("\n\n").filter((block) => /^Output: \S/m.test(block));
  if (examples.length === 0 && !solvers[name]) continue;

  test(`the examples in ${name} are right, and come before all that varies`, () => {
    assert.ok(solvers[name] && examples.length > 0, "each prompt with examples has a solver here");
    for (const example of examples) {
      assert.deepEqual(line(example, "Output"), solvers[name](example));
      for (const [, size, list] of example.matchAll(/\((\d+) numbers\): (.*)/g))
        assert.equal(JSON.parse(list).length, +size);
      assert.ok(wording.indexOf(example) + example.length < wording.indexOf("{{"));
    }
  });
}
