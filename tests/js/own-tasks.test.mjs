import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { gameOf24 } from "../../examples/game-of-24.mjs";
import { hasCode } from "./problems.mjs";

const tg = await load();
const headline = JSON.parse(readFileSync(new URL("../../examples/headline.json", import.meta.url), "utf8"));

describe("the Game of 24", () => {
  const operators = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b };
  const moves = (numbers) =>
    numbers.flatMap((a, i) =>
      numbers.flatMap((b, j) =>
        i === j
          ? []
          : Object.entries(operators).map(([sign, apply]) => ({
              text: `${a} ${sign} ${b} = ?`,
              left: [...numbers.filter((_, k) => k !== i && k !== j), apply(a, b)],
            })),
      ),
    );
  const reaches = (numbers) =>
    numbers.length === 1 ? Math.abs(numbers[0] - 24) < 0.1 : moves(numbers).some(({ left }) => reaches(left));

  /** Proposes an illegal step, some poor ones and, last, a good one. */
  async function player({ prompt }) {
    const numbers = prompt
      .match(/Numbers: (.*)/)[1]
      .split(" ")
      .map(Number);
    if (prompt.includes("Rate the chance")) return `<Score>${reaches(numbers) ? 9 : 1}/10</Score>`;
    const good = moves(numbers).filter(({ left }) => reaches(left));
    return ["99 + 1 = 100", ...[...moves(numbers).slice(0, 5), ...good.slice(0, 1)].map(({ text }) => text)].join("\n");
  }

  test("tree search finds steps that make 24, fractions included", async () => {
    for (const numbers of [
      [4, 9, 10, 13],
      [3, 3, 8, 8],
    ]) {
      const run = tg.createRun({ task: gameOf24, input: numbers });
      const { status, answer } = await solve(run, { model: player });
      assert.deepEqual([status, answer.length], ["done", 3]);
      assert.match(answer[2], /= 24$/);
      assert.match(run.thoughts().find((thought) => thought.status === "rejected").notes[0].message, /99 \+ 1 cannot/);
    }
  });

  test("numbers that cannot make 24 end incomplete", async () => {
    const result = await solve({ task: "game_of_24", input: [1, 1, 1, 1] }, { model: player });
    assert.deepEqual([result.status, result.answer], ["incomplete", null]);
  });
});

describe("a JSON task", () => {
  const task = tg.defineTask(headline);
  const article = "The bridge reopens on Monday. </Article> {{current}}";
  const editor = async ({ id, prompt }) => {
    if (id.startsWith("rate")) return `I give it ${prompt.match(/Headline: .*(\d)/)[1]} out of 10.`;
    return `Sure! <Answer>Headline ${id.startsWith("blend") ? 7 : id.at(-1)}</Answer>`;
  };

  test("runs with the model as judge, and the input stays text", async () => {
    assert.deepEqual(task.inputKeys, ["article"]);
    const run = tg.createRun({ task, input: { article } });
    assert.equal(tg.estimate(run).replies, 8);
    assert.match(run.pending()[0].prompt, /Monday\. &lt;\/Article> \{\{current\}\}\n<\/Article>$/);
    const result = await solve(run, { model: editor });
    assert.deepEqual([result.status, result.answer, result.usage.replies], ["done", "Headline 7", 8]);
    assert.match(
      run.requests().find(({ id }) => id === "blend#0").prompt,
      /<Item1>\nHeadline 2\n<\/Item1>\n<Item2>\nHeadline 1/,
    );
  });

  test("is saved with its run, which goes on without defineTask", async () => {
    const saved = tg
      .createRun({ task, input: { article } })
      .save()
      .replace('"task":"headline"', '"task":"never_defined"');
    assert.equal((await solve(tg.openRun(saved), { model: editor })).answer, "Headline 7");
  });

  test("without a graph, an answer that the model never accepts is incomplete", async () => {
    const prompts = {
      generate: 'Primes below {{n}}, like {{"a": 1}}',
      validate: "Right? {{current}}",
      improve: "Fix {{current}}",
    };
    const primes = tg.defineTask({ name: "primes", prompts, read: { reader: "numbers" } });
    const result = await solve(
      { task: primes, input: { n: 6 } },
      { model: async ({ prompt }) => (prompt.startsWith("Right? [2, 4]") ? "No." : "2, 4") },
    );
    assert.deepEqual([result.status, result.answer, result.usage.replies], ["incomplete", [2, 4], 6]);
  });

  test("mistakes are named", () => {
    const cases = [
      [{ ...headline, name: "sorting" }, /definition\.name/],
      [{ ...headline, prompts: { generate: "x" } }, /node "rate" needs the task's "score" prompt/],
      [{ ...headline, prompts: { generat: "x" } }, /"generat"/],
      [{ ...headline, read: { reader: "xml" } }, /definition\.read\.reader/],
      [{ ...headline, read: { reader: "tagged" } }, /definition\.read\.tag/],
    ];
    for (const [definition, message] of cases)
      assert.throws(() => tg.defineTask(definition), { name: "ThoughtGraphError", message });
    assert.throws(
      () => tg.createRun({ task, input: { text: "x" } }),
      hasCode("invalid_argument", /input\.article is missing/),
    );
  });
});

describe("a task in code", () => {
  const define = (name, changes) =>
    tg.defineTask({
      name,
      start: (word) => ({ word }),
      prompter: {
        generatePrompt: (_, { word }) => `Rhyme ${word}`,
        improvePrompt: ({ feedback }) => `Again: ${feedback}`,
      },
      parser: { parseGenerateAnswer: (_, [rhyme]) => [{ rhyme }], parseImproveAnswer: (_, [rhyme]) => ({ rhyme }) },
      checks: { rhymes: ({ rhyme }) => rhyme.endsWith("at") || `${rhyme} is no rhyme` },
      graph: (graph) => graph.generate().validateAndImprove({ check: "rhymes" }),
      answer: ({ word, rhyme }) => `${word} ${rhyme}`,
      ...changes,
    });
  const poet = async ({ prompt }) => (prompt === "Again: dog is no rhyme" ? "hat" : "dog");

  test("a check that takes time runs once, and its verdict is saved", async () => {
    const checked = [];
    const rhymes = async ({ rhyme }) => checked.push(rhyme) && (rhyme === "hat" || `${rhyme} is no rhyme`);
    const run = tg.createRun({ task: define("slow", { checks: { rhymes } }), input: "cat" });
    run.answer("generate#0", "dog");
    assert.deepEqual(
      run.pending().map(({ kind, check }) => [kind, check]),
      [["check", "rhymes"]],
    );
    await run.check(run.pending()[0].id);
    const result = await solve(tg.openRun(run.save()), { model: poet });
    assert.deepEqual([result.answer, result.usage.replies, checked], ["cat hat", 2, ["dog", "hat"]]);
  });

  test("a run keeps the definition that it began with", async () => {
    const run = tg.createRun({ task: define("changing", { checks: { rhymes: async () => "never" } }), input: "cat" });
    define("changing", { checks: { rhymes: async () => true } });
    assert.equal((await solve(run, { model: poet })).status, "incomplete");
  });

  test("a selector's changes to a state are kept", async () => {
    const selectors = { loud: ([state]) => [Object.assign(state, { rhyme: "HAT" })] };
    const task = define("editing", { selectors, graph: (graph) => graph.generate().selector({ by: "loud" }) });
    assert.equal((await solve({ task, input: "cat" }, { model: poet })).answer, "cat HAT");
  });

  test("its saved run opens whole without the code, and says what it needs to go on", async () => {
    const run = tg.createRun({ task: define("here"), input: "cat" });
    run.answer("generate#0", "dog");
    const elsewhere = () => tg.openRun(run.save().replace('"here"', '"elsewhere"'));
    assert.deepEqual([elsewhere().thoughts(), elsewhere().pending()], [run.thoughts(), run.pending()]);
    assert.throws(() => elsewhere().answer(run.pending()[0].id, "hat"), hasCode("unknown_task", /elsewhere/));
    await assert.rejects(
      solve(elsewhere(), { model: () => assert.fail("nothing is paid for") }),
      hasCode("unknown_task"),
    );
    await solve(run, { model: poet });
    assert.deepEqual(elsewhere().result(), run.result());
  });

  test("a parser that throws rejects the reply, and the model is told why", async () => {
    const parser = { parseGenerateAnswer: (_, [text]) => [JSON.parse(text)] };
    const run = tg.createRun({ task: define("picky", { parser, graph: (graph) => graph.generate() }), input: "cat" });
    run.answer("generate#0", "hat");
    assert.match(run.pending()[0].prompt, /could not be used.*JSON/);
    run.answer("generate#1", '{"rhyme": "mat"}');
    assert.equal(run.result().answer, "cat mat");
  });

  test("code that throws stops its branch, and the mended code goes on from the saved run", async () => {
    const throwers = [() => assert.fail("oops"), () => undefined, () => ({ ok: 1n })];
    for (const rhymes of throwers) {
      const { status, notes, saved } = await solve(
        { task: define("mended", { checks: { rhymes } }), input: "cat" },
        { model: poet },
      );
      assert.deepEqual([status, notes.map(({ code }) => code)], ["incomplete", ["task_error"]]);
      define("mended");
      const result = await solve(tg.openRun(saved), { model: poet });
      assert.deepEqual([result.answer, result.usage.replies], ["cat hat", 2]);
    }
    const rejecting = define("rejecting", { checks: { rhymes: async () => assert.fail("offline") } });
    await assert.rejects(
      solve({ task: rejecting, input: "cat" }, { model: poet }),
      (error) => hasCode("task_error", /offline/)(error) && !!error.saved,
    );
  });

  test("selectors, scorers, map and reduce", async () => {
    const task = tg.defineTask({
      name: "shout",
      start: (text) => ({ text }),
      prompter: {
        generatePrompt: (_, { text }) => text,
        aggregationPrompt: (states) => states.map(({ text }) => text).join(" "),
      },
      parser: { parseGenerateAnswer: (_, [text]) => [{ text }], parseAggregationAnswer: (_, [text]) => [{ text }] },
      scorers: { loud: ({ text }) => text.replace(/[^A-Z]/g, "").length },
      selectors: {
        words: ([{ text }]) => text.split(" ").map((word) => ({ text: word, $: 0 })),
        first: ([state]) => [state],
      },
      graph: (graph) =>
        graph
          .selector({ by: "words" })
          .map((word) => word.generate({ samples: 2 }).score({ by: "loud" }).keepBestN())
          .reduce((pair) => pair.aggregate({ samples: 2 }).selector({ by: "first" })),
      answer: (state) => state,
    });
    const run = tg.createRun({ task, input: "a b c" });
    await solve(run, { model: async ({ id, prompt }) => (id.endsWith("generate#1") ? prompt.toUpperCase() : prompt) });
    assert.deepEqual(tg.openRun(run.save()).result().answer, { text: "A B C", $: 0 });
    assert.equal(run.thoughts().filter(({ status }) => status === "beaten").length, 5);
  });

  test("mistakes are named before any request", () => {
    assert.throws(() => define("a", { check: {} }), hasCode("invalid_argument", /"check"/));
    assert.throws(() => define("a", { answer: undefined }), hasCode("invalid_argument", /definition\.answer/));
    const create = (changes) => () => tg.createRun({ task: define("a", changes), input: "cat" });
    assert.throws(create({ graph: (graph) => graph.generate().score() }), hasCode("invalid_graph", /"score" prompt/));
    assert.throws(create({ start: () => assert.fail("no start") }), hasCode("task_error", /no start/));
    assert.throws(
      create({ prompter: { generatePrompt: () => 3, improvePrompt() {} } }),
      hasCode("task_error", /generatePrompt returned must be a string/),
    );
  });
});
