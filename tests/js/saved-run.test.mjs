import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { ascending, digits, finish, hasCode, problemOf, range, seeded, travelText } from "./problems.mjs";

const tg = await load();
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** Makes mistakes, and now and then fails to answer, depending only on the request. */
function unreliable(seed) {
  const model = simulatedModel({ seed, errorRate: 0.4 });
  return async (request) => {
    const reply = await model(request);
    const luck = [...request.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, seed) % 5;
    return luck === 0 ? "Hm." : { ...reply, usage: { ...reply.usage, cost: 0.1 * luck } };
  };
}

describe("the same replies give the same saved text", () => {
  const problems = [
    problemOf("sorting", 70, "auto"),
    problemOf("sorting", 40, "got"),
    problemOf("set_intersection", 40, "got"),
    problemOf("keyword_counting", 9, "got4"),
    problemOf("keyword_counting", 5, "tot2"),
    problemOf("keyword_counting", 20, "auto"),
    problemOf("doc_merge", 3, "auto"),
    problemOf("doc_merge", 3, "got2"),
  ].map((problem) => ({ ...problem, options: { samples: 2 } }));
  for (const problem of problems) {
    test(`${problem.task} ${problem.method}`, async () => {
      for (const seed of range(4)) {
        const model = unreliable(seed);
        const inOrder = tg.createRun(problem);
        await finish(inOrder, model);
        for (const reopens of [false, true]) {
          const random = seeded(seed + (reopens ? 100 : 1));
          let run = tg.createRun(problem);
          for (let pending = run.pending(); pending.length > 0; pending = run.pending()) {
            const request = pending[random(pending.length)];
            run.answer(request.id, await model(request));
            if (reopens) run = tg.openRun(run.save());
          }
          assert.equal(run.save(), inOrder.save());
          assert.deepEqual([run.result(), run.thoughts()], [inOrder.result(), inOrder.thoughts()]);
        }
      }
    });
  }
});

test("after a reply is replaced, only what depends on it is asked again", async () => {
  const run = tg.createRun({ task: "sorting", method: "got", input: { numbers: range(64) }, options: { samples: 1 } });
  await finish(run);
  const { replies } = run.result().usage;
  const right = run.requests().find(({ id }) => id === "parts[0]/sort#0").reply;

  run.replace("parts[0]/sort#0", `Sorted: ${right}`);
  assert.deepEqual([run.pending(), run.result().status], [[], "done"]);

  run.replace("parts[0]/sort#0", "[0, 1]");
  assert.deepEqual(
    run.pending().map(({ id }) => id),
    ["merges[0-1]/merge#0"],
  );
  assert.ok(run.requests().every(({ id }) => !id.startsWith("merges[0-3]")));

  // The replies that were set aside come back with their prompts, also in a saved run.
  const reopened = tg.openRun(run.save());
  reopened.replace("parts[0]/sort#0", right);
  assert.deepEqual([reopened.result().status, reopened.result().usage.replies], ["done", replies + 3]);
});

test("a saved run holds a long text once", async () => {
  const run = tg.createRun(problemOf("keyword_counting", 40, "tot"));
  await finish(run);
  // The input, and the two distinct prompts that quote it.
  assert.equal(run.save().split(travelText(40)).length - 1, 3);
});

test("a saved run keeps its own prompts and readings when the code's have changed", async () => {
  const run = tg.createRun(problemOf("sorting", 4, "tot", { options: { samples: 2 } }));
  run.answer("answer#0", "[9]");
  const older = run.save().replace("Sort a list", "Arrange a list").replace('"text":"[9]"', '"text":"nine"');
  const opened = tg.openRun(older);
  assert.match(opened.pending()[0].prompt, /^Arrange a list/);
  assert.deepEqual([opened.thoughts()[1].reply, opened.thoughts()[1].state.current], ["nine", "[9]"]);
});

describe("format 1", () => {
  test("a finished run opens whole", () => {
    const saved = fixture("format-1-done.json");
    const run = tg.openRun(saved);
    assert.deepEqual([run.result().status, run.result().answer], ["done", { Peru: 2, Oman: 2, Sudan: 1, Fiji: 1 }]);
    assert.equal(run.requests().length, JSON.parse(saved).replies.filter((reply) => !reply.unused).length);
    assert.equal(run.save(), saved);
  });

  test("a waiting run goes on", async () => {
    const run = tg.openRun(fixture("format-1-waiting.json"));
    assert.deepEqual([run.result().status, run.result().usage.replies], ["waiting", 6]);
    for (const { id, prompt } of run.pending()) {
      const numbers = [...prompt.matchAll(/^(?:First|Second): (.*)$/gm)]
        .slice(-2)
        .flatMap((line) => JSON.parse(line[1]));
      run.answer(id, JSON.stringify(ascending(numbers)));
    }
    assert.deepEqual((await solve(run, { model: simulatedModel() })).answer, ascending(digits(20)));
  });
});

test("a damaged or newer file gets a clear error", () => {
  const saved = fixture("format-1-done.json");
  const edited = (edit) => {
    const json = JSON.parse(saved);
    edit(json);
    return JSON.stringify(json);
  };
  const cases = [
    [saved.slice(0, 900), "damaged_run", /cut short/],
    ["", "damaged_run", /damaged/],
    ['{"a": 1}', "damaged_run", /not a saved run/],
    ['[{"operation": "generate"}]', "damaged_run", /openReferenceGraph/],
    [edited((json) => Object.assign(json, { format: 3 })), "newer_format", /format 3.*Update/],
    [edited((json) => json.texts.pop()), "damaged_run", /text that is not there/],
    [edited((json) => json.replies.push(json.replies[0])), "damaged_run", /repeats/],
    [edited((json) => Object.assign(json.replies[0], { prompt: "Another." })), "damaged_run", /fits no request/],
    [edited((json) => Object.assign(json.graph.nodes[0], { op: 3 })), "damaged_run", /node "split"/],
    [edited((json) => Object.assign(json.steps.at(-1), { output: 3 })), "damaged_run", /steps\[/],
    ["[".repeat(1e6), "limit_exceeded", /128/],
  ];
  for (const [text, code, part] of cases) assert.throws(() => tg.openRun(text), hasCode(code, part));
});

test("a damaged plan or table of shared values is refused", () => {
  const edited = (name, edit) => {
    const json = JSON.parse(fixture(`format-2/${name}-waiting.json`));
    edit(json);
    return () => tg.openRun(JSON.stringify(json));
  };
  const doubling = (json) => {
    for (const _ of range(60)) json.shared.push([{ $: json.shared.length - 1 }, { $: json.shared.length - 1 }]);
  };
  const deepening = (json) => {
    for (const _ of range(300)) json.shared.push([{ $: json.shared.length - 1 }]);
  };
  for (const [open, part] of [
    [edited("sorting", (json) => Object.assign(json, { plan: [[[0, 999]]] })), /plan\[0\]\[0\]\[1\]/],
    [edited("ranking", (json) => Object.assign(json.plan, { windowSize: 0 })), /plan\.windowSize/],
    [edited("keyword_counting", (json) => Object.assign(json.plan, { parts: [[9, 2]] })), /plan\.parts/],
    [edited("sorting", (json) => json.shared.unshift([{ $: 0 }])), /not there/],
    [edited("sorting", doubling), /256 MB/],
    [edited("sorting", deepening), /too deeply/],
  ]) {
    assert.throws(open, hasCode("damaged_run", part));
  }
  assert.throws(() => tg.createRun({ ...problemOf("sorting", 4), plan: [] }), hasCode("invalid_argument", /"plan"/));
});

test("a run exports to the reference's format, which opens for viewing", async () => {
  const run = tg.createRun(problemOf("sorting", 32, "got"));
  await finish(run);
  const exported = run.exportReferenceGraph();
  const entries = JSON.parse(exported);
  const bestOf = (first, samples, scored = samples) => [`${first} ${samples}`, `score ${scored}`, "keep_best_n 1"];
  assert.deepEqual(
    entries.slice(0, -1).map(({ operation, thoughts }) => `${operation} ${thoughts.length}`),
    [
      "generate 2",
      ...bestOf("generate", 5),
      ...bestOf("generate", 5),
      ...bestOf("aggregate", 10),
      ...bestOf("generate", 10, 11),
      "ground_truth_evaluator 1",
    ],
  );
  assert.deepEqual([entries.at(-2).scores, entries.at(-2).problem_solved], [[0], [true]]);
  assert.equal(entries.at(-1).prompt_tokens, run.result().usage.promptTokens);

  const { thoughts, usage } = tg.openReferenceGraph(exported);
  assert.deepEqual([thoughts.at(-1).solved, thoughts.at(-1).state.current], [true, entries.at(-2).thoughts[0].current]);
  assert.equal(usage.completionTokens, run.result().usage.completionTokens);
  assert.throws(() => tg.openReferenceGraph('[{"operation": "score"}]'), hasCode("damaged_run", /thoughts/));
});
