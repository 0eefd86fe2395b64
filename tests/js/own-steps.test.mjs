import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { hasCode } from "./problems.mjs";

const tg = await load();
const codes = ({ notes }) => notes.map(({ code }) => code);

const meeting = {
  type: "object",
  properties: { city: { type: "string" }, year: { type: "integer", minimum: 1900 }, quote: { type: "string" } },
  required: ["city", "year"],
};

describe("named steps in code", () => {
  const define = (changes) =>
    tg.defineTask({
      name: "meeting",
      start: () => ({}),
      steps: { find: { request: (_, { input }) => ({ prompt: `Where and when? ${input}`, schema: meeting }) } },
      graph: (graph) => graph.generate({ step: "find" }),
      answer: ({ city, year }) => `${city} ${year}`,
      ...changes,
    });
  const input = "We met in Lyon in 1998.";

  test("a request has its schema in the form that all providers take, and in words", async () => {
    const run = tg.createRun({ task: define(), input });
    const [{ prompt, schema, role }] = run.pending();
    assert.deepEqual(schema, {
      type: "object",
      properties: {
        city: { type: "string" },
        year: { type: "integer" },
        quote: { anyOf: [{ type: "string" }, { type: "null" }] },
      },
      required: ["city", "year", "quote"],
      additionalProperties: false,
    });
    assert.match(prompt, /^Where and when\? We met.*JSON Schema: \{"type":"object"/s);
    assert.equal(role, undefined);
    assert.deepEqual(tg.openRun(run.save()).pending(), run.pending());

    const seen = [];
    await solve(run, { model: async (request) => seen.push(request.schema) && '{"city": "Lyon", "year": 1998}' });
    assert.deepEqual([seen, run.result().answer], [[schema], "Lyon 1998"]);
  });

  test("a reply is read by the whole schema, and the model is told what does not fit", () => {
    const run = tg.createRun({ task: define(), input });
    run.answer("generate#0", '{"city": "Lyon", "year": 98, "quote": null}');
    assert.match(run.pending()[0].prompt, /could not be used.*year/s);
    assert.ok(run.pending()[0].schema);
    run.answer("generate#1", 'Sure:\n```json\n{city: "Lyon", year: "1998",}\n```');
    assert.deepEqual([run.result().status, run.result().answer], ["done", "Lyon 1998"]);
  });

  test("read, evidence and notes", async () => {
    const task = define({
      steps: {
        find: {
          request: (_, { input }) => ({ prompt: `As JSON: ${input}`, schema: meeting }),
          read(_, { value, input, note }) {
            if (!input.includes(value.city)) throw new Error(`The text does not name ${value.city}.`);
            if (!value.quote) note("no_quote", "It gave no quote.");
            return value;
          },
        },
      },
      evidence: ({ city }, _, { input }) => ({ at: input.indexOf(city) }),
      notes: ({ year }) => (year > 2000 ? [{ code: "late", message: "Too late.", incomplete: true }] : []),
    });
    const run = tg.createRun({ task, input });
    assert.equal(run.pending()[0].prompt, `As JSON: ${input}`);
    run.answer("generate#0", '{"city": "Nice", "year": 1998}');
    assert.match(run.pending()[0].prompt, /does not name Nice/);
    run.answer("generate#1", '{"city": "Lyon", "year": 1998}');
    assert.deepEqual([run.result().status, run.result().evidence], ["done", { at: 10 }]);
    assert.deepEqual(codes(run.thoughts().at(-1)), ["no_quote"]);
    run.replace("generate#1", '{"city": "Lyon", "year": 2001}');
    assert.deepEqual([run.result().status, codes(run.result())], ["incomplete", ["late"]]);
  });

  test("a list is wrapped for the provider, and a schema with no portable form is only put in words", async () => {
    const ask = (schema) => ({ find: { request: () => ({ prompt: "Name them.", schema }) } });
    const list = define({ steps: ask({ type: "array", items: { type: "string" } }), answer: ({ current }) => current });
    assert.deepEqual(tg.createRun({ task: list, input }).pending()[0].schema.required, ["value"]);
    for (const reply of ['{"value": ["a"]}', '["a"]']) {
      assert.deepEqual((await solve({ task: list, input }, { model: async () => reply })).answer, ["a"]);
    }
    const free = define({ steps: ask({ type: "object", additionalProperties: { type: "integer" } }) });
    const [{ prompt, schema }] = tg.createRun({ task: free, input }).pending();
    assert.deepEqual([schema, prompt.includes("additionalProperties")], [undefined, true]);
  });

  test("ratings are averaged, and go to the judge", async () => {
    const task = define({
      steps: { write: { request: () => "Write." }, rate: { request: ([{ current }]) => `Rate ${current}` } },
      graph: (graph) => graph.generate({ step: "write", samples: 2 }).score({ step: "rate", samples: 2 }).keepBestN(),
      answer: ({ current }) => current,
    });
    const run = tg.createRun({ task, input });
    const model = async ({ id, role }) => (role ? assert.fail("that is for the judge") : `draft ${id.at(-1)}`);
    const judge = async ({ id, prompt }) => `${(prompt.endsWith("1") ? 7 : 2) + Number(id.at(-1))}/10`;
    assert.equal((await solve(run, { model, judge })).answer, "draft 1");
    assert.deepEqual(
      run.thoughts().map(({ score }) => score),
      [undefined, 2.5, 7.5],
    );
    await assert.rejects(solve({ task, input }, { model, judge: "gpt" }), hasCode("invalid_argument", /judge/));
  });

  test("mistakes are named before any request", () => {
    const create = (changes) => () => tg.createRun({ task: define(changes), input });
    assert.throws(create({ graph: (graph) => graph.generate({ step: "fnid" }) }), hasCode("invalid_graph", /has find/));
    assert.throws(create({ graph: (graph) => graph.generate() }), hasCode("invalid_graph", /one of its steps: find/));
    assert.throws(create({ steps: { find: {} } }), hasCode("invalid_argument", /steps\.find\.request/));
    assert.throws(create({ steps: { find: { request() {}, reed() {} } } }), hasCode("invalid_argument", /"reed"/));
    assert.throws(create({ steps: { find: { request: () => ({ text: "x" }) } } }), hasCode("task_error", /"text"/));
  });
});

describe("a judge", () => {
  const task = (settings, controls) =>
    tg.defineTask({
      name: "summary",
      start: () => ({}),
      steps: {
        write: { request: () => "Write." },
        judge: { request: ([state]) => `Is this true? ${JSON.stringify(state)}` },
        mend: { request: ([{ feedback }]) => `Mend: ${feedback}` },
      },
      selectors: {
        controls:
          controls ??
          (() => [
            { current: "true control", expected: true },
            { current: "false control", expected: false },
          ]),
      },
      graph: (graph) =>
        graph.generate({ step: "write" }).validateAndImprove({ step: "judge", repair: "mend", ...settings }),
      answer: ({ current }) => current,
    });
  const model = async ({ prompt }) => (prompt === "Mend: It drops clause 7." ? "true draft" : "false draft");
  const verdict = (verdict, reason = "") => JSON.stringify({ reason, verdict });
  const sound = async ({ prompt }) =>
    prompt.includes('"true ') ? verdict("yes") : verdict("no", "It drops clause 7.");

  test("is asked for a reason and a verdict, and the reason reaches the repair", async () => {
    const run = tg.createRun({ task: task(), input: {} });
    const result = await solve(run, { model, judge: sound });
    assert.deepEqual([result.status, result.answer], ["done", "true draft"]);
    const asked = run.requests().find(({ kind }) => kind === "validate");
    assert.deepEqual([asked.role, asked.schema.required], ["judge", ["reason", "verdict"]]);
  });

  test("that cannot tell is not asked again, and nothing is repaired or cleared", async () => {
    const run = tg.createRun({ task: task(), input: {} });
    const result = await solve(run, { model, judge: async () => verdict("unknown", "The source is missing.") });
    assert.deepEqual([result.status, codes(result), result.usage.replies], ["incomplete", ["not_checked"], 2]);
    assert.match(result.notes[0].message, /source is missing/);
    assert.equal(run.thoughts().at(-1).valid, undefined);
  });

  test("is believed if it gets the controls right, which are asked once and never show their answers", async () => {
    const run = tg.createRun({ task: task({ controls: "controls" }), input: {} });
    const result = await solve(run, { model, judge: sound });
    assert.deepEqual([result.status, result.answer, result.usage.replies], ["done", "true draft", 6]);
    assert.ok(run.requests().every(({ prompt }) => !prompt.includes("expected")));
    assert.deepEqual(tg.openRun(run.save()).result(), run.result());
    assert.equal(run.steps().filter(({ path }) => path[0].control).length, 3);
  });

  for (const [about, judge] of [
    ["always says yes", async () => verdict("yes")],
    ["always says no", async () => verdict("no")],
    [
      "gives no verdict on a control",
      async (request) => (request.prompt.includes("false control") ? "Hm." : sound(request)),
    ],
  ]) {
    test(`that ${about} is not believed`, async () => {
      const result = await solve({ task: task({ controls: "controls" }), input: {} }, { model, judge });
      assert.deepEqual([result.status, result.answer], ["incomplete", "false draft"]);
      assert.match(result.notes.find(({ code }) => code === "judge_failed").message, /missed 1 of 2 controls/);
    });
  }

  test("is not believed on controls of one kind", async () => {
    const lenient = task({ controls: "controls" }, () => [{ current: "true control", expected: true }]);
    const result = await solve({ task: lenient, input: {} }, { model, judge: async () => verdict("yes") });
    assert.deepEqual([result.status, codes(result)], ["incomplete", ["not_checked", "judge_failed"]]);
  });
});

test("a JSON task has steps, schemas, controls and evidence", async () => {
  const task = tg.defineTask({
    name: "json_steps",
    steps: {
      quote: { prompt: "Quote the place in: {{text}}", into: "quote" },
      find: { prompt: "Where and when? {{quote}}", schema: meeting },
      judge: { prompt: "Does {{text}} say {{current}}?" },
    },
    controls: {
      known: [
        { text: "Oslo, 1950", current: "Oslo", expected: true },
        { text: "Oslo, 1950", current: "Rome", expected: false },
      ],
    },
    evidence: "quote",
    graph: {
      nodes: [
        { id: "quote", op: "generate", step: "quote" },
        { id: "find", op: "generate", step: "find" },
        { id: "check", op: "validate_and_improve", step: "judge", controls: "known", tries: 0 },
      ],
    },
  });
  assert.deepEqual(task.inputKeys, ["text"]);
  const problem = { task, input: { text: "We met in Lyon in 1998." } };
  const model = async ({ schema }) => (schema ? '{"city": "Lyon", "year": 1998}' : "<Answer>in Lyon in 1998</Answer>");
  const result = await solve(problem, {
    model,
    judge: async ({ prompt }) => (prompt.includes("Rome") ? "No." : "Yes."),
  });
  assert.deepEqual(
    [result.status, result.answer, result.evidence],
    ["done", { city: "Lyon", year: 1998 }, "in Lyon in 1998"],
  );
  assert.equal((await solve(problem, { model, judge: async () => "Yes." })).status, "incomplete");
  assert.equal(tg.estimate(problem).replies, 5);
});

test("steps say where they stand in the graph", async () => {
  const run = tg.createRun({ task: "sorting", input: { numbers: [4, 3, 2, 1] }, options: { partSize: 2 } });
  run.answer("parts[1]/answer#0", "[2, 1]");
  const { step } = run.pending().at(-1);
  assert.deepEqual(run.steps().find(({ id }) => id === step).path, [
    { node: "parts", operation: "map", index: [1] },
    { node: "repair", operation: "repeat", round: 1 },
    { node: "correct", operation: "improve" },
  ]);
  const parts = run.thoughts().filter((thought) => thought.step === "split");
  assert.deepEqual(
    parts.map(({ part, state }) => [part, state]),
    [
      [0, { part: 0 }],
      [1, { part: 1 }],
    ],
  );
});
