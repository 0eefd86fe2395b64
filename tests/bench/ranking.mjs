// What ranking costs, and how right it is, with the simulated model. It says nothing about a real one.
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { noisyJudge, titles, worthOf } from "../js/ranking-judge.mjs";

const tg = await load();
const SEEDS = 5;

/** The numbers from 0 to `count` - 1, shuffled by the seed. */
function shuffled(count, seed) {
  let state = seed + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  return Array.from({ length: count }, (_, number) => [next(), number])
    .sort((a, b) => a[0] - b[0])
    .map((pair) => pair[1]);
}

async function measure(count, top, errorRate, seed) {
  const items = shuffled(count, seed).map((number) => `lot ${number}`);
  const run = tg.createRun({ task: "ranking", input: { items, criterion: "smallest first", top } });
  const model = simulatedModel({ seed, errorRate });
  let waves = 0;
  for (let pending = run.pending(); pending.length > 0; pending = run.pending(), waves++) {
    for (const request of pending) run.answer(request.id, await model(request));
  }
  const { answer, usage, status } = run.result();
  const saved = run.save().length;
  run.dispose();
  const offsets = answer.map((item, place) => Math.abs(Number(item.slice(4)) - place));
  const inPlace = offsets.filter((offset) => offset === 0).length / offsets.length;
  return { replies: usage.replies, waves, saved, inPlace, worst: Math.max(...offsets), done: status === "done" };
}

const rows = [];
for (const errorRate of [0, 0.2]) {
  for (const [count, top] of [[10], [100], [100, 10], [2000], [2000, 10]]) {
    const runs = [];
    for (let seed = 0; seed < SEEDS; seed++) runs.push(await measure(count, top, errorRate, seed));
    const mean = (key) => runs.reduce((sum, run) => sum + run[key], 0) / SEEDS;
    rows.push({
      errorRate,
      items: count,
      top: top ?? "all",
      replies: Math.round(mean("replies")),
      waves: Math.round(mean("waves")),
      "in place %": Number((100 * mean("inPlace")).toFixed(1)),
      "furthest off": Math.max(...runs.map((run) => run.worst)),
      done: runs.filter((run) => run.done).length,
      "saved kB": Math.round(mean("saved") / 1000),
    });
  }
}
console.log(`Simulated model, mean of ${SEEDS} seeds. A wave answers all pending requests at once.`);
console.table(rows);

const LISTS = 40;
const tokensOf = (usage) => usage.promptTokens + usage.completionTokens;
const meanOf = (numbers) => Number((numbers.reduce((sum, number) => sum + number) / numbers.length).toFixed(2));

async function measureTaste(count, top, seed) {
  const items = titles(count, seed);
  const problem = { task: "ranking", input: { items, criterion: "best", top } };
  const estimate = tg.estimate(problem);
  const { answer, evidence, usage } = await solve(problem, { model: noisyJudge(0.1) });
  const order = items.toSorted((a, b) => worthOf(b) - worthOf(a));
  const ratios = [usage.replies / estimate.replies, tokensOf(usage) / tokensOf(estimate)];
  return {
    estimate: estimate.replies,
    replies: usage.replies,
    "tokens / estimate": ratios[1],
    "within half": Number(ratios.every((ratio) => Math.max(ratio, 1 / ratio) <= 1.5)),
    "places off": meanOf(answer.map((item, place) => Math.abs(order.indexOf(item) - place))),
    tied: evidence.tied.length,
  };
}

const tastes = [];
for (const [count, top] of [[10], [35], [40], [40, 1], [40, 5], [40, 10], [100], [100, 10]]) {
  const runs = [];
  // The tests use the first seeds.
  for (let seed = 100; seed < 100 + LISTS; seed++) runs.push(await measureTaste(count, top, seed));
  const means = Object.keys(runs[0]).map((key) => [key, meanOf(runs.map((run) => run[key]))]);
  tastes.push({ items: count, top: top ?? "all", ...Object.fromEntries(means) });
}
console.log(`A simulated judge that wavers between near equals, mean of ${LISTS} lists.`);
console.table(tastes);
