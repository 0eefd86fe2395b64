// The steps of `got` for sorting, in plain JavaScript, for peers to run. Ids, prompts and scores are thoughtgraph's.
// A part is { first, last, input, sorted }, where `first` and `last` count the pieces of the split that it covers.
import { readFileSync } from "node:fs";

function template(path) {
  const text = readFileSync(new URL(`../../../src/tasks/${path}.txt`, import.meta.url), "utf8");
  const pieces = text.trimEnd().split(/\{\{(\w+)\}\}/);
  return (blanks) => pieces.reduce((prompt, piece, index) => prompt + (index % 2 ? blanks[piece] : piece));
}

const splitPrompt = template("shared/prompts/split_list");
const sortPrompt = template("sorting/prompts/sort");
const mergePrompt = template("sorting/prompts/merge");
const correctPrompt = template("sorting/prompts/correct");

const shown = (numbers) => `[${numbers.join(", ")}]`;
const inputLine = (numbers) => `Input (${numbers.length} numbers): ${shown(numbers)}`;
const readList = (reply) => JSON.parse(reply.slice(reply.lastIndexOf("["), reply.lastIndexOf("]") + 1));

/** Numbers that are missing, extra, or followed by a smaller one. */
function errors(input, sorted) {
  const surplus = new Map();
  for (const number of input) surplus.set(number, (surplus.get(number) ?? 0) - 1);
  for (const number of sorted) surplus.set(number, (surplus.get(number) ?? 0) + 1);
  let count = 0;
  for (const difference of surplus.values()) count += Math.abs(difference);
  for (let i = 1; i < sorted.length; i++) if (sorted[i - 1] > sorted[i]) count++;
  return count;
}

async function bestOf(model, step, samples, prompt, input, incumbents = []) {
  const replies = await Promise.all(Array.from({ length: samples }, (_, i) => model({ id: `${step}#${i}`, prompt })));
  const candidates = [...incumbents, ...replies.map(readList)];
  const scores = candidates.map((candidate) => errors(input, candidate));
  return candidates[scores.indexOf(Math.min(...scores))];
}

export async function split(model, numbers) {
  const prompt = splitPrompt({ input: inputLine(numbers), parts: `${numbers.length / 16} lists`, size: 16 });
  const pieces = Object.values(JSON.parse(await model({ id: "split#0", prompt })));
  return pieces.map((input, index) => ({ first: index, last: index, input }));
}

export async function sortPart(model, part) {
  const prompt = sortPrompt({ input: inputLine(part.input) });
  return { ...part, sorted: await bestOf(model, `parts[${part.first}]/sort`, 5, prompt, part.input) };
}

export async function mergeParts(model, left, right, isRoot) {
  const place = `merges[${left.first}-${right.last}]`;
  const input = [...left.input, ...right.input];
  const total = left.sorted.length + right.sorted.length;
  const merging = mergePrompt({ first: shown(left.sorted), second: shown(right.sorted), total });
  const merged = await bestOf(model, `${place}/merge`, 10, merging, input);
  const correcting = correctPrompt({ case: `${inputLine(input)}\nAttempt: ${shown(merged)}`, feedback: "" });
  const sorted = await bestOf(model, `${place}/refine`, isRoot ? 10 : 5, correcting, input, [merged]);
  return { first: left.first, last: right.last, input, sorted };
}

/** The whole tree, in which a merge waits only for its own two halves. */
export async function sortAsTree(steps, numbers) {
  const parts = await steps.split(numbers);
  const sorted = async (some) => {
    if (some.length === 1) return steps.sortPart(some[0]);
    const halves = await Promise.all([some.slice(0, some.length / 2), some.slice(some.length / 2)].map(sorted));
    return steps.mergeParts(...halves, some === parts);
  };
  return (await sorted(parts)).sorted;
}

/** With no library, and so with no record of the run. */
export function sortWithPromises(numbers, model) {
  const steps = {
    split: (all) => split(model, all),
    sortPart: (part) => sortPart(model, part),
    mergeParts: (...args) => mergeParts(model, ...args),
  };
  return sortAsTree(steps, numbers);
}

/** As the paper's code runs: one prompt at a time, with all its samples together. */
export async function sortInSequence(numbers, model) {
  const queue = [];
  for (const part of await split(model, numbers)) queue.push(await sortPart(model, part));
  while (queue.length > 1) queue.push(await mergeParts(model, queue.shift(), queue.shift(), queue.length === 0));
  return queue[0].sorted;
}
