// When a task of one's own may end `done`, and what else the engine owes such a task.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { range } from "./problems.mjs";

const tg = await load();
const echo = async ({ prompt }) => prompt;
const withCode = ({ notes }, code) => notes.filter((note) => note.code === code).map(({ message }) => message);

const define = (changes) =>
  tg.defineTask({
    name: "rows",
    start: (rows) => ({ rows }),
    prompter: {
      generatePrompt: (_, { row }) => row,
      improvePrompt: ({ text, feedback }) => (feedback ? `${text}|${feedback}` : text),
      validationPrompt: ({ text }) => `Right? ${text}`,
      scorePrompt: ([{ text }]) => `Rate ${text}`,
    },
    parser: {
      parseGenerateAnswer: (_, [text]) => [{ text }],
      parseImproveAnswer: (_, [text]) => ({ text }),
      parseValidationAnswer: (_, [text]) => /yes/i.test(text),
      parseScoreAnswer: (_, [text]) => (/\d/.test(text) ? [Number(text)] : undefined),
    },
    checks: { good: ({ text }) => text.startsWith("good") || `${text} is not good.`, any: () => true },
    selectors: {
      split: ([{ rows }]) => rows.map((row) => ({ row })),
      join: (states) => [{ text: states.map(({ text }) => text).join() }],
      copyFirst: ([{ text }]) => [{ text: `${text}!` }],
      copy: (states) => states.map(({ text }) => ({ text: `${text}!` })),
      mend: (states) => states.map(({ text }) => ({ text: `good ${text}` })),
    },
    answer: (_, all) => all.map(({ text }) => text),
    ...changes,
  });
const rows = (graph) => graph.selector({ by: "split" });
const checked = (graph) => graph.generate().validateAndImprove({ check: "good", tries: 0 });
const run = (graph, input, model = echo, changes = {}) =>
  solve({ task: define({ graph, ...changes }), input }, { model });

describe("rows that fail their check", () => {
  for (const [about, graph] of [
    ["in a map", (graph) => rows(graph).map(checked)],
    ["side by side", (graph) => checked(rows(graph))],
    ["before another check that they pass", (graph) => rows(graph).map(checked).validateAndImprove({ check: "any" })],
    ["joined in code", (graph) => rows(graph).map(checked).selector({ by: "join" })],
    ["joined, and then rewritten", (graph) => rows(graph).map(checked).selector({ by: "join" }).improve()],
  ]) {
    test(`${about} are each named`, async () => {
      const result = await run(graph, ["good a", "bad b", "bad c"]);
      assert.equal(result.status, "incomplete");
      assert.match(withCode(result, "check_failed").join("\n"), /^.*bad b is not good\.\n.*bad c is not good\.$/);
      assert.deepEqual(tg.openRun(result.saved).result().notes, result.notes);
      assert.equal((await run(graph, ["good a", "good b"])).status, "done");
    });
  }

  test("do not count if the answer does not rest on them", async () => {
    const input = ["good a", "bad b"];
    for (const result of [
      await run((graph) => checked(rows(graph)), input, echo, { answer: ({ text }) => text }),
      await run((graph) => checked(rows(graph)).keepValid(), input),
      await run((graph) => checked(rows(graph)).selector({ by: "copy" }).keepBestN(), input.toReversed()),
      await run((graph) => checked(rows(graph)).selector({ by: "copyFirst" }), input),
      await run((graph) => checked(rows(graph)).selector({ by: "mend" }).validateAndImprove({ check: "good" }), input),
    ]) {
      assert.deepEqual([result.status, result.notes], ["done", []]);
    }
  });
});

describe("no verdict is not a no", () => {
  const judged = (graph) => rows(graph).generate().validateAndImprove({ tries: 0 }).keepValid();
  const judge = async ({ prompt }) => {
    if (prompt.startsWith("Right? b")) return { text: "The answer is", truncated: true };
    return prompt.startsWith("Right?") ? (prompt.endsWith("a") ? "yes" : "no") : prompt;
  };

  test("the row stays, and is named", async () => {
    const result = await run(judged, ["a", "b", "c"], judge);
    assert.deepEqual([result.status, result.answer], ["incomplete", ["a", "b"]]);
    assert.match(withCode(result, "not_checked").join(), /generate\[1\].*cut off/);
  });

  test("also where the model goes on from it, or where it is not chosen", async () => {
    for (const graph of [(graph) => judged(graph).improve(), (graph) => judged(graph).keepBestN()]) {
      assert.equal(withCode(await run(graph, ["a", "b"], judge), "not_checked").length, 1);
    }
  });

  test("nor is a check that could not be made", () => {
    const task = define({ checks: { good: async () => true }, graph: (graph) => checked(rows(graph)).keepValid() });
    const run = tg.createRun({ task, input: ["a"] });
    run.answer(run.pending()[0].id, "a");
    run.fail(run.pending()[0].id, "offline");
    assert.deepEqual([run.result().status, run.result().answer], ["incomplete", ["a"]]);
  });
});

describe("ratings that fail", () => {
  const prompts = { generate: "Write about {{topic}}.", score: "Rate {{current}}" };
  const problem = { task: tg.defineTask({ name: "rated", prompts }), input: { topic: "tides" } };

  test("leave the choice blind", async () => {
    const result = await solve(problem, { model: async () => "Error: upstream service unavailable" });
    assert.deepEqual(
      [result.status, result.usage.replies, withCode(result, "not_rated").length],
      ["incomplete", 12, 1],
    );
  });

  test("are not made of the numbers in an error, and count where nothing is chosen", async () => {
    assert.equal((await solve(problem, { model: async () => '{"error": {"code": 8}}' })).status, "incomplete");
    assert.equal((await run((graph) => rows(graph).generate().score(), ["a"])).status, "incomplete");
  });

  test("do not matter for a sample that a rated one beats, or where the node is optional", async () => {
    const model = async ({ id, prompt }) => (prompt.startsWith("Write") ? id : prompt.includes("#1") ? "Hm." : "7/10");
    assert.equal((await solve(problem, { model })).status, "done");
    const best = (optional) => (graph) => rows(graph).generate().score({ optional }).keepBestN();
    const rateA = async ({ prompt }) => (prompt === "Rate a" ? "7" : prompt.startsWith("Rate") ? "Hm." : prompt);
    assert.equal((await run(best(false), ["a", "b"], rateA)).status, "incomplete");
    assert.equal((await run(best(true), ["a", "b"], rateA)).status, "done");
  });
});

test("a judge's reason reaches the repair prompt", async () => {
  const judge = async ({ prompt }) => (prompt.startsWith("Right?") ? "It drops clause 7. No." : prompt);
  const inCode = await run((graph) => rows(graph).generate().validateAndImprove({ tries: 1 }), ["a"], judge);
  assert.deepEqual(inCode.answer, ["a|It drops clause 7."]);
  for (const improve of ["Mend {{current}}", "Mend {{current}} ({{feedback}})"]) {
    const task = tg.defineTask({
      name: "judged",
      prompts: { generate: "Write.", validate: "Right? {{current}}", improve },
    });
    const run = tg.createRun({ task, input: {} });
    await solve(run, { model: judge });
    assert.equal(
      run
        .requests()
        .find(({ kind }) => kind === "improve")
        .prompt.split("It drops clause 7.").length,
      2,
    );
  }
});

test("an input's own `feedback` keeps its blank, and the judge's reason follows", async () => {
  const prompts = { generate: "Write.", validate: "Right?", improve: "Answer {{feedback}}" };
  const run = tg.createRun({ task: tg.defineTask({ name: "support", prompts }), input: { feedback: "It is late." } });
  await solve(run, { model: async ({ role }) => (role ? '{"valid": false, "issues": ["Too rude."]}' : "Go away.") });
  assert.equal(
    run.requests().find(({ kind }) => kind === "improve").prompt,
    "Answer It is late.\n\nKnown fault: Too rude.",
  );
});

test("a JSON task's settings are not ignored in silence", async () => {
  const steps = { generate: { prompt: "Write.", into: "draft" } };
  assert.throws(() => tg.defineTask({ name: "unread", steps, read: { reader: "json" } }), /definition\.read is for/);
  const result = await solve({ task: tg.defineTask({ name: "astray", steps }), input: {} }, { model: echo });
  assert.deepEqual([result.status, withCode(result, "no_answer").length], ["incomplete", 1]);
});

test("a prompt past contextTokens, and a key that is ignored, get a note", async () => {
  const task = tg.defineTask({ name: "long", prompts: { generate: "{{text}}" }, read: { reader: "json", shema: {} } });
  const solveFor = (text) =>
    solve({ task, input: { text }, options: { contextTokens: 2000 } }, { model: async () => "[1]" });
  const [short, long] = [await solveFor("word"), await solveFor("word ".repeat(12_000))];
  assert.deepEqual([short.status, long.status], ["done", "incomplete"]);
  assert.match(withCode(short, "key_ignored").join(), /"shema"/);
  assert.match(withCode(long, "prompt_too_long").join(), /about 1200\d tokens.*2000/);
});

test("each handle keeps its own definition, and a name means the latest", async () => {
  const graph = (graph) => rows(graph).generate();
  const [a, b] = ["A", "B"].map((letter) => define({ graph, answer: () => letter }));
  const answerOf = async (task) => (await solve({ task, input: ["x"] }, { model: echo })).answer;
  assert.deepEqual([await answerOf(a), await answerOf(b), await answerOf("rows")], ["A", "B", "B"]);
  const [first] = ["A", "B"].map((generate) => tg.defineTask({ name: "twice", prompts: { generate } }));
  assert.equal(tg.createRun({ task: first, input: {} }).pending()[0].prompt, "A");
});

test("a task's code may start other runs", async () => {
  const inner = define({ name: "inner", graph: (graph) => rows(graph).generate() });
  const start = (rows) => {
    tg.createRun({ task: "sorting", input: { numbers: [2, 1] } }).dispose();
    return { rows: [...rows, tg.createRun({ task: inner, input: ["good b"] }).pending()[0].prompt] };
  };
  const result = await run((graph) => checked(rows(graph)), ["good a"], echo, {
    start,
    checks: { good: async () => true },
  });
  assert.deepEqual([result.status, result.answer], ["done", ["good a", "good b"]]);
});

describe("checks that take time count against concurrency", () => {
  for (const [about, wrap, early] of [
    ["an async function", (work) => async () => work(), 0],
    // Only its first call shows that it takes time.
    ["a function that returns a promise", (work) => () => work(), 1],
  ]) {
    test(about, async () => {
      const calls = { all: 0, open: 0, most: 0 };
      const good = wrap(async () => {
        calls.all++;
        calls.most = Math.max(calls.most, ++calls.open);
        await new Promise((resolve) => setTimeout(resolve, 1));
        return calls.open-- > 0;
      });
      const task = define({ checks: { good }, graph: (graph) => rows(graph).validateAndImprove({ check: "good" }) });
      const run = tg.createRun({ task, input: range(200).map(String) });
      assert.equal(calls.all, early);
      const { status } = await solve(run, { model: echo, concurrency: 2 });
      assert.deepEqual([status, calls.all, calls.most], ["done", 200, 2]);
    });
  }
});

describe("what many states share is saved once", () => {
  const table = (count) => range(count).map((id) => ({ id, name: `customer ${id}` }));
  for (const [about, changes] of [
    ["a parser's states", { parser: { parseGenerateAnswer: ({ rows }) => rows.map((row) => ({ row })) } }],
    [
      "a parser's whole states",
      { parser: { parseGenerateAnswer: (state) => state.rows.map((row) => ({ ...state, row })) } },
    ],
    [
      "a selector's",
      {
        selectors: { split: ([state]) => state.rows.map((row) => ({ ...state, row })) },
        graph: (graph) => rows(graph.generate()),
        parser: { parseGenerateAnswer: () => [{}] },
      },
    ],
  ]) {
    test(about, async () => {
      const task = define({
        prompter: { generatePrompt: () => "Split." },
        graph: (graph) => graph.generate(),
        answer: (_, all) => all.length,
        ...changes,
      });
      const run = tg.createRun({ task, input: table(2000) });
      assert.equal((await solve(run, { model: echo })).answer, 2000);
      const saved = run.save();
      assert.ok(saved.length < 6 * JSON.stringify(table(2000)).length, `${saved.length} bytes`);
      const opened = tg.openRun(saved);
      assert.equal(opened.save(), saved);
      assert.deepEqual(opened.thoughts().at(-1).state, { rows: table(2000), row: table(2000).at(-1) });
    });
  }
});
