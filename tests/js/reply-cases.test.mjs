import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load } from "thoughtgraph";
import { readCases } from "./cases.mjs";

const tg = await load();
const parsers = {
  sorting: tg.SortingParser,
  set_intersection: tg.SetIntersectionParser,
  keyword_counting: tg.KeywordCountingParser,
  doc_merge: tg.DocMergeParser,
  ranking: tg.RankingParser,
};

/** The state that a row's reply answers. It gives the parser no hint but the row's `input`. */
function stateFor({ task, step, input = [] }, part = "List 1") {
  if (task === "ranking") return { items: input, criterion: "most urgent", current: "" };
  const isFirst = step === "generate" || step === "split";
  const state = { current: "", phase: isFirst ? 0 : 2, method: step === "generate" ? "io" : "got" };
  if (task === "doc_merge") return { ...state, documents: ["A.", "B."], parts: [], current: isFirst ? "" : "A. B." };
  if (task === "keyword_counting") {
    const later = { current: "{}", sub_text: "", aggr1: "{}", aggr2: "{}" };
    return { ...state, original: "", method: step === "generate" ? "io" : "got4", ...(!isFirst && later) };
  }
  const lists = task === "sorting" ? { original: `[${input.join(", ")}]` } : { set1: "[]", set2: "[]" };
  const later = { current: "[]", part, [task === "sorting" ? "unsorted_sublist" : "subset"]: "[]" };
  return { ...state, ...lists, ...(!isFirst && later) };
}

function readReply(row, onNote) {
  const parser = new parsers[row.task]({ onNote });
  const state = stateFor(row);
  const texts = [row.text];
  const current = (result) => (row.task === "doc_merge" ? result.current : JSON.parse(result.current));
  const part = (result) => [result.part, result.sub_text ?? JSON.parse(result.subset ?? result.unsorted_sublist)];
  const steps = {
    score: () => parser.parseScoreAnswer([state], texts)[0],
    validate: () => parser.parseValidationAnswer(state, texts),
    improve: () => current(parser.parseImproveAnswer(state, texts)),
    split: () => Object.fromEntries(parser.parseGenerateAnswer(state, texts).map(part)),
    generate: () => current(parser.parseGenerateAnswer(state, texts)[0]),
    aggregate: () => current(parser.parseAggregationAnswer([state, stateFor(row, "List 2")], texts)[0]),
  };
  return steps[row.step]();
}

const rounded = (value) => (typeof value === "number" ? +value.toFixed(9) : value);

for (const table of ["tolerant.jsonl", "replies.jsonl", "chat.jsonl"]) {
  describe(table, () => {
    for (const [index, row] of readCases(table).entries()) {
      test(`line ${index + 1}: ${row.about}`, () => {
        const codes = [];
        const got = readReply(row, (note) => codes.push(note.code));
        const isUnanswered = codes.includes("no_answer") || codes.includes("truncated");
        assert.deepEqual(isUnanswered ? null : rounded(got), rounded(row.expected));
      });
    }
  });
}

describe("readers.jsonl", () => {
  const readers = {
    schema: ({ text, options }) => tg.readSchema(text, options.schema),
    judgement: ({ text }) => tg.readJudgement(text),
    json: ({ text }) => tg.readJson(text),
  };
  for (const [index, row] of readCases("readers.jsonl").entries()) {
    if (!readers[row.reader]) continue;
    test(`line ${index + 1}: ${row.about}`, () =>
      assert.deepEqual(readers[row.reader](row).value ?? null, row.expected));
  }
});
