import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { generateProblems } from "thoughtgraph/compare";
import { simulatedModel } from "thoughtgraph/testing";

const tg = await load();
const tasks = tg.describeTasks();

const isText = (value) => typeof value === "string" && value.trim() !== "";
const isFlag = (value) => value === true;
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isItem = (value) => isText(value) || isObject(value);
const listOf = (isValid) => (value) => Array.isArray(value) && value.length > 0 && value.every(isValid);
const optional = (isValid) => (value) => value === undefined || isValid(value);
const keyOf = (table) => (value) => Object.hasOwn(table, value);
const namesOf = (list) => list.map(({ name }) => name);

const INPUT_KINDS = {
  text: isText,
  phrase: (value) => isText(value) && !value.includes("\n"),
  items: listOf(isText),
  rows: listOf(isItem),
  columns: listOf(isText),
  labels: (value) => listOf(isText)(Object.values(value)),
  fields: (value) => listOf(isObject)(Object.values(value.properties)),
  documents: listOf((document) => isText(document.text ?? document)),
  numbers: listOf(Number.isFinite),
  choice: isText,
  integer: Number.isInteger,
  boolean: (value) => typeof value === "boolean",
};

/** For each kind of answer: its shape, and the kinds of input that a view of it reads. */
const ANSWER_KINDS = {
  document: { fits: isText, inputs: ["documents"] },
  counts: { fits: (value) => isObject(value) && listOf(Number.isInteger)(Object.values(value)), inputs: ["text"] },
  ranking: { fits: listOf(isItem), inputs: ["rows", "phrase"] },
  labels: { fits: listOf(isText), inputs: ["rows", "labels"] },
  table: { fits: listOf(isObject), inputs: ["documents", "fields"] },
  numbers: { fits: listOf(Number.isFinite), inputs: [] },
  json: { fits: (value) => value !== undefined, inputs: [] },
};

/** Every key of `object` is one of `fields`, and passes its test. */
function assertFields(object, fields) {
  for (const key of new Set([...Object.keys(object), ...Object.keys(fields)]))
    assert.ok(fields[key]?.(object[key]), `"${key}" of ${object.name ?? object.title}: ${JSON.stringify(object[key])}`);
}

function assertDistinct(values) {
  assert.deepEqual(values, [...new Set(values)]);
}

function nodesOf(graph) {
  return (graph?.nodes ?? []).flatMap((node) => [node, ...nodesOf(node.graph), ...nodesOf(node.root)]);
}

test("every task's folder is described, in the registry's order", () => {
  assert.deepEqual(namesOf(tasks).slice(0, 3), ["doc_merge", "extraction", "classification"]);
  const folders = readdirSync(new URL("../../src/tasks", import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "shared")
    .filter(({ name }) =>
      readdirSync(new URL(`../../src/tasks/${name}`, import.meta.url)).includes("description.json"),
    );
  assert.deepEqual(namesOf(tasks).sort(), namesOf(folders).sort());
});

for (const task of tasks) {
  describe(task.name, () => {
    const { input } = task.examples[0];
    const graphOf = (method, given = input) => tg.createRun({ task: task.name, input: given, method }).graph();
    const isMethod = (name) => namesOf(task.methods).includes(name);

    test("it has the fields of a description, and no others", () => {
      assertFields(task, {
        name: isText,
        title: isText,
        command: optional(isText),
        purpose: isText,
        runTitle: isText,
        inputs: listOf(isObject),
        methods: listOf(isObject),
        suggestedMethod: optional(isMethod),
        options: listOf(isObject),
        steps: (steps) => isObject(steps) && Object.values(steps).every(isText),
        answer: keyOf(ANSWER_KINDS),
        examples: listOf(isObject),
        simulationLimit: optional(isText),
        comparison: optional(({ size, error }) => isText(size) && isText(error)),
      });
      for (const list of [task.inputs, task.methods, task.options]) assertDistinct(namesOf(list));
      for (const list of [task.methods, task.examples]) assertDistinct(list.map(({ title }) => title));
      assertDistinct([...task.inputs, ...task.options].map(({ label }) => label));
    });

    test("its inputs are well formed, and serve its title and its answer", () => {
      for (const each of task.inputs) {
        assertFields(each, {
          name: isText,
          label: isText,
          kind: keyOf(INPUT_KINDS),
          flag: optional(isText),
          optional: optional(isFlag),
          whenEmpty: each.optional ? isText : (value) => value === undefined,
          hint: optional(isText),
          unit: optional(isText),
          choices:
            each.kind === "choice"
              ? listOf(({ value, label }) => isText(value) && isText(label))
              : (value) => value === undefined,
          notFor: optional(listOf(isMethod)),
        });
      }
      const kinds = task.inputs.map(({ kind }) => kind);
      assert.ok(kinds.filter((kind) => kind === "documents").length <= 1);
      for (const kind of ANSWER_KINDS[task.answer].inputs) assert.ok(kinds.includes(kind), kind);
      for (const [, name] of task.runTitle.matchAll(/\{(\w+)\}/g)) assert.ok(namesOf(task.inputs).includes(name), name);
    });

    test("the task needs the inputs that are not optional, and no others", () => {
      const needed = namesOf(task.inputs.filter((each) => !each.optional));
      const runWith = (names) =>
        tg.createRun({ task: task.name, input: Object.fromEntries(names.map((name) => [name, input[name]])) });
      assert.equal(runWith(needed).result().status, "waiting");
      for (const name of needed) assert.throws(() => runWith(needed.filter((each) => each !== name)), new RegExp(name));
    });

    test("its methods are well formed, and the first is the default", () => {
      for (const method of task.methods) {
        assertFields(method, {
          name: isText,
          title: isText,
          summary: isText,
          aliasOf: optional(isMethod),
          variant: optional(isFlag),
        });
        if (method.aliasOf) assert.deepEqual(graphOf(method.name), graphOf(method.aliasOf));
      }
      assert.deepEqual(graphOf(undefined), graphOf(task.methods[0].name));
    });

    test("its options are well formed, and the task checks each", () => {
      for (const option of task.options) {
        assertFields(option, {
          name: isText,
          label: isText,
          whenEmpty: isText,
          method: optional(isMethod),
          alsoFor: optional(listOf(isMethod)),
        });
        const problem = { task: task.name, input, method: option.method, options: { [option.name]: -1 } };
        assert.throws(() => tg.createRun(problem), new RegExp(`${option.name} must be`));
      }
    });

    test("each label is that of a node, and each step of the default method that asks a model has one", () => {
      // Some nodes exist only for a large input.
      const large = task.comparison ? generateProblems(task.name, { count: 1, size: 64 })[0].input : input;
      const graphs = [
        ...namesOf(task.methods).map((method) => graphOf(method, large)),
        ...task.examples.map((example) => graphOf(example.method, example.input)),
      ];
      const ids = graphs.flatMap(nodesOf).map(({ id }) => id);
      assert.deepEqual(
        Object.keys(task.steps).filter((id) => !ids.includes(id)),
        [],
      );
      const asking = nodesOf(graphOf(undefined)).filter(({ op }) => ["generate", "aggregate", "improve"].includes(op));
      assert.deepEqual(
        asking.filter(({ id }) => !task.steps[id]),
        [],
      );
    });

    if (task.comparison) {
      test("problems can be generated for a comparison", () => {
        assert.equal(generateProblems(task.name, { count: 1 })[0].task, task.name);
      });
    }

    for (const example of task.examples) {
      test(`${example.title}: it fits the description`, () => {
        const documents = example.input[task.inputs.find(({ kind }) => kind === "documents")?.name];
        assertFields(example, {
          title: isText,
          input: isObject,
          method: optional(isMethod),
          options: optional((options) => Object.keys(options).every((name) => namesOf(task.options).includes(name))),
          documentNames: optional((names) => listOf(isText)(names) && names.length === documents.length),
        });
        const testOf = (each) => (each.optional ? optional(INPUT_KINDS[each.kind]) : INPUT_KINDS[each.kind]);
        assertFields(example.input, Object.fromEntries(task.inputs.map((each) => [each.name, testOf(each)])));
      });

      const settings = [
        { method: example.method, options: example.options },
        ...namesOf(task.methods)
          .filter(
            (method) => !task.inputs.some(({ name, notFor }) => name in example.input && notFor?.includes(method)),
          )
          .map((method) => ({ method })),
      ];
      for (const [index, setting] of settings.entries()) {
        test(`${example.title}: it ends done ${index === 0 ? "as it stands" : `with ${setting.method}`}`, async () => {
          const problem = { task: task.name, input: example.input, ...setting };
          const { status, answer, notes } = await solve(problem, { model: simulatedModel() });
          assert.equal(status, "done", JSON.stringify(notes));
          assert.ok(ANSWER_KINDS[task.answer].fits(answer), JSON.stringify(answer));
        });
      }
    }
  });
}
