// The tables whose rows are the user's items: labels and rankings.
import type { ClassificationEvidence, ClassificationInput } from "../../../classification.js";
import type { Item } from "../../../items.js";
import type { Tasks } from "../../../problems.js";
import { cellOf, inWords, valueIn } from "./cells.js";
import type { AnswerCell, CellValue, Doubt, TableResult, Uncorrected } from "./types.js";

/** The column of the items that are plain texts. */
const TEXT_COLUMN = "item";
/** The notes by which a ranking says that its order, taken as a whole, may be a guess. */
const GUESSWORK = ["order_followed", "replies_disagree"];

/** `order` has the index of each row's item. */
function itemRows(items: readonly Item[], order: number[], cellFor: (item: number, row: number) => AnswerCell) {
  const columns = new Set<string>();
  for (const item of items) {
    if (typeof item === "string") columns.add(TEXT_COLUMN);
    else for (const column of Object.keys(item)) columns.add(column);
  }
  const given = [...columns];
  const rowOf = new Int32Array(items.length).fill(-1);
  for (const [row, item] of order.entries()) rowOf[item] = row;
  return {
    given,
    documents: [],
    omissions: [],
    length: order.length,
    indexOf: (id) => (typeof id === "number" ? (rowOf[id] ?? -1) : -1),
    row(index) {
      const id = order[index];
      const item = items[id];
      const record = typeof item === "string" ? { [TEXT_COLUMN]: item } : item;
      return { id, given: given.map((column) => valueIn(record, column)), cells: [cellFor(id, index)] };
    },
  } satisfies Partial<Uncorrected>;
}

/** @internal */
export function labelsTable({ items, labels, multiple }: ClassificationInput, result: TableResult): Uncorrected {
  const answer = (result.answer ?? []) as CellValue[];
  const evidence = (result.evidence ?? {}) as Partial<ClassificationEvidence>;
  const [noneFits, shortened] = [new Set(evidence.noneFits), new Set(evidence.shortened)];
  const unsure = new Set(evidence.unsure);
  const votes = new Map(evidence.votes?.map((vote) => [vote.item, vote.labels]));

  function cellFor(item: number): AnswerCell {
    const value = answer[item] ?? null;
    const doubts: Doubt[] = [];
    if (value === null) {
      if (!noneFits.has(item) && result.status === "waiting") return cellOf(value, ["pending"]);
      doubts.push(noneFits.has(item) ? "noneFits" : "unanswered");
    }
    const said = votes.get(item)?.map((label) => (label === null ? "no label" : inWords(label)));
    // Every shortened item is listed as unsure too.
    if (said || (unsure.has(item) && !shortened.has(item))) doubts.push("unsure");
    if (shortened.has(item)) doubts.push("shortened");
    return cellOf(value, doubts, said && { unsure: `the samples said ${said.join(" / ")}` });
  }

  const choices = Array.isArray(labels) ? [...labels] : Object.keys(labels);
  return {
    ...itemRows(items as Item[], [...items.keys()], cellFor),
    fields: [{ name: "label", type: "string", choices, isList: multiple === true }],
    caveats: result.notes?.some(({ code }) => code === "model_failed") ? ["the model failed a test"] : [],
  };
}

/** @internal */
export function rankingTable({ items }: { items: readonly Item[] }, result: TableResult): Uncorrected {
  const evidence = (result.evidence ?? {}) as Partial<Tasks["ranking"]["evidence"] & { shortened: number[] }>;
  const { indices = [], unranked = [] } = evidence;
  const lists = (["unranked", "tied", "shortened"] as const).map((doubt) => [doubt, new Set(evidence[doubt])] as const);
  const doubtsOf = (item: number) => lists.flatMap(([doubt, listed]) => (listed.has(item) ? doubt : []));

  const caveats: string[] = [];
  if (result.notes?.some(({ code }) => GUESSWORK.includes(code))) caveats.push("the order may be a guess");
  const placed = new Set(indices);
  const leftOut = unranked.filter((item) => !placed.has(item)).length;
  if (leftOut > 0) caveats.push(`${leftOut} unranked ${leftOut === 1 ? "item" : "items"} may belong among these`);
  return {
    ...itemRows(items, indices, (item, row) => cellOf(row + 1, doubtsOf(item))),
    fields: [{ name: "rank", type: "integer", isList: false }],
    caveats,
  };
}
