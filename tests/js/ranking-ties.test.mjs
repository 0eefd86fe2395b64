import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { noisyJudge, shownIn, titles, worthOf } from "./ranking-judge.mjs";

const tg = await load();
const SEEDS = [0, 1, 2, 3, 4];
const problemOf = (items, top, options) => ({ task: "ranking", input: { items, criterion: "best", top }, options });
const inOrder = (items) => items.toSorted((a, b) => worthOf(b) - worthOf(a));
const tokensOf = (usage) => usage.promptTokens + usage.completionTokens;

async function rank(problem, model) {
  const run = tg.createRun(problem);
  const result = await solve(run, { model });
  return { ...result, tieBreaks: run.requests().filter(({ id }) => id.includes("settle")) };
}

/** Knows the order of the `clear` items. The rest are equal to it, so it keeps them as shown. */
function clearOn(clear) {
  const placeOf = (item) => (clear.includes(item) ? clear.indexOf(item) : clear.length);
  return async ({ prompt }) => {
    const shown = shownIn(prompt);
    return JSON.stringify(shown.map((_, i) => i + 1).sort((a, b) => placeOf(shown[a - 1]) - placeOf(shown[b - 1])));
  };
}

describe("ties below the top", () => {
  for (const [count, top] of [
    [12, 3],
    [40, 1],
    [40, 5],
    [300, 5],
  ]) {
    test(`cost nothing, and leave the top ${top} of ${count} done`, async () => {
      for (const seed of SEEDS) {
        const items = titles(count, seed);
        const best = inOrder(items).slice(0, top);
        const { status, answer, evidence, usage, tieBreaks } = await rank(problemOf(items, top), clearOn(best));
        assert.deepEqual([status, answer, evidence.tied, tieBreaks], ["done", best, [], []]);
        // Another judge leads to other pivots, which may be a little luckier.
        assert.ok(usage.replies <= 1.2 * (await rank(problemOf(items, top), noisyJudge(0))).usage.replies);
      }
    });
  }

  test("are not mistaken for a tie for the last place of the top", async () => {
    const items = titles(12, 0);
    const [first, second, third, ...rest] = inOrder(items);
    let calls = 0;
    const model = (request) => clearOn([first, ...(calls++ % 2 ? [third, second] : [second, third]), ...rest])(request);
    const { answer, evidence, tieBreaks } = await rank(problemOf(items, 2), model);
    assert.deepEqual(inOrder(shownIn(tieBreaks[0].prompt)), [second, third]);
    assert.deepEqual([answer[0], evidence.tied], [first, [items.indexOf(answer[1])]]);
  });
});

test("one reply that puts the best item too low does not lose it", async () => {
  const items = titles(60, 0);
  const [best] = inOrder(items);
  for (const partSize of [3, 8, 20]) {
    let hasSlipped = false;
    const model = async (request) => {
      const { ranking } = JSON.parse(await noisyJudge(0)(request));
      if (hasSlipped || !shownIn(request.prompt).includes(best)) return JSON.stringify(ranking);
      hasSlipped = true;
      return JSON.stringify([ranking[1], ranking[0], ...ranking.slice(2)]);
    };
    assert.deepEqual((await rank(problemOf(items, 1, { partSize }), model)).answer, [best]);
  }
});

test("a window without a usable reply is shown again", async () => {
  const items = titles(40, 0);
  const model = (request) => (request.id.startsWith("windows[1]") ? "No." : noisyJudge(0)(request));
  const { answer, evidence } = await rank(problemOf(items), model);
  assert.deepEqual([answer, evidence.unranked], [inOrder(items), []]);
});

describe("a judge that wavers between near equals", () => {
  for (const top of [undefined, 10]) {
    test(`uses within half of the estimate, with top ${top}`, async () => {
      for (const seed of SEEDS) {
        const problem = problemOf(titles(40, seed), top);
        const estimate = tg.estimate(problem);
        const { status, usage } = await rank(problem, noisyJudge(0.1));
        const ratios = [usage.replies / estimate.replies, tokensOf(usage) / tokensOf(estimate)];
        assert.ok(status === "done" && ratios.every((ratio) => ratio <= 1.5 && 1 / ratio <= 1.5), `${ratios}`);
      }
    });
  }

  test("never gets more than one tie-break for two other replies", async () => {
    for (const count of [2, 9, 21, 33, 70, 150]) {
      for (const samples of [3, undefined]) {
        const { usage, tieBreaks } = await rank(problemOf(titles(count, 0), undefined, { samples }), noisyJudge(9));
        assert.ok(tieBreaks.length > 0 && 3 * tieBreaks.length <= usage.replies, `${count} items`);
      }
    }
  });

  test("has the items named whose votes stayed split, and no others", async () => {
    const items = titles(40, 0);
    const equals = inOrder(items).slice(20, 23);
    const { status, evidence } = await rank(problemOf(items), async ({ prompt }) => {
      const shown = shownIn(prompt);
      const worth = shown.map((item) => worthOf(equals.includes(item) ? equals[0] : item));
      return JSON.stringify(shown.map((_, i) => i + 1).sort((a, b) => worth[b - 1] - worth[a - 1]));
    });
    assert.deepEqual([status, inOrder(evidence.tied.map((index) => items[index]))], ["done", equals]);
  });
});

test("a judge that guesses ends incomplete, also where only the top is wanted", async () => {
  for (const seed of SEEDS) {
    for (const [count, top] of [[20, 3], [40, 1], [40]]) {
      assert.equal((await rank(problemOf(titles(count, seed), top), noisyJudge(1000))).status, "incomplete");
    }
  }
});

test("the estimate of a list that is already in order is no lower for that", () => {
  const items = Array.from({ length: 25 }, (_, i) => `lot ${i}`);
  // Pivots at even steps would place all of these in one round, with four replies.
  assert.equal(tg.estimate(problemOf(items)).replies, 6);
});

test("a run of format 1 that waits for a tie-break goes on by that format's rules", async () => {
  const saved = readFileSync(new URL("../fixtures/format-1-ranking-ties.json", import.meta.url), "utf8");
  const { usage, evidence } = await solve(tg.openRun(saved), { model: noisyJudge(0.3) });
  assert.deepEqual([usage.replies, evidence], [10, { indices: [7, 1, 3], unranked: [], tied: [] }]);
});
