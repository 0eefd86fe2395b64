import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { finish, hasCode, modelWith, range, seeded } from "./problems.mjs";

const tg = await load();
const description = tg.describeTasks().find(({ name }) => name === "keyword_counting");

const text =
  "Most go to the United States (US). Tubes come from Austria. The US buys more than the UK does. " +
  "Australia is next. Britain orders by post, as does the USA. Peru and Fiji order none.";
const grouped = { US: 4, Austria: 1, UK: 2, Australia: 1, Peru: 1, Fiji: 1 };
const apart = { "United States": 1, US: 2, Austria: 1, UK: 1, Australia: 1, Britain: 1, USA: 1, Peru: 1, Fiji: 1 };

const problemOf = (input, options) => ({ task: "keyword_counting", input: { text, group: true, ...input }, options });
const group = (model, input, options) => solve(problemOf(input, options), { model });
const codesOf = ({ notes }) => notes.map(({ code }) => code);
const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);
const termsIn = (prompt) =>
  [...prompt.matchAll(/^(?:\d+\. | {3})("(?:[^"\\]|\\.)*")/gm)].map(([, term]) => JSON.parse(term));

/** The faultless model, but `name(term, right)` and `judge(first, second, right)` give its answers. */
function modelThat({ name, judge }) {
  return modelWith(async (request) => {
    const change = { names: name, confirm: judge }[request.id.match(/^\w+/)[0]];
    if (!change) return undefined;
    const terms = termsIn(request.prompt);
    const answers = Object.entries(JSON.parse((await simulatedModel()(request)).text)).map(([number, right], i) => [
      number,
      request.role === "judge" ? change(terms[2 * i], terms[2 * i + 1], right) : change(terms[i], right),
    ]);
    return JSON.stringify(Object.fromEntries(answers));
  });
}

test("the spellings of a thing are one row, under the most frequent, with all their places", async () => {
  const { status, answer, evidence, notes } = await group(simulatedModel());
  assert.deepEqual([status, answer, notes], ["done", grouped, []]);
  assert.deepEqual(evidence.groups, { US: { US: 2, "United States": 1, USA: 1 }, UK: { UK: 1, Britain: 1 } });
  assert.deepEqual(
    evidence.positions.US.map(({ start, end }) => text.slice(start, end)),
    ["United States", "US", "US", "USA"],
  );
});

test("fewer than two terms need no grouping, and terms with different names no judge", async () => {
  for (const [keywords, replies] of [
    [["Peru"], 0],
    [["Peru", "Fiji"], 1],
  ]) {
    const { status, evidence, usage } = await group(simulatedModel(), { keywords });
    assert.deepEqual([status, evidence.groups, usage.replies], ["done", {}, replies]);
  }
});

test("with keywords, a row has the first of its spellings, even if the text lacks that one", async () => {
  const keywords = ["United States of America", "USA", "US", "Holland", "Netherlands", "Peru"];
  const { status, answer, evidence } = await group(simulatedModel(), { keywords });
  assert.deepEqual([status, answer], ["done", { "United States of America": 3, Peru: 1 }]);
  assert.deepEqual(evidence.groups, { "United States of America": { "United States of America": 0, USA: 1, US: 2 } });
  assert.deepEqual(evidence.absent, ["Holland", "Netherlands"]);
});

test("with matchCase, two cases are one row only if they are one thing", async () => {
  const input = { text: "In Turkey we ate turkey, in Peru corn. PERU! Tell us: US?", matchCase: true };
  const model = modelThat({
    name: (term, right) => (term === "PERU" ? "Peru" : right),
    judge: (first, second, right) => ([first, second].includes("PERU") ? "same" : right),
  });
  const { status, answer, evidence } = await group(model, {
    ...input,
    keywords: ["Turkey", "turkey", "Peru", "PERU", "US"],
  });
  assert.deepEqual([status, answer], ["done", { Turkey: 1, turkey: 1, Peru: 2, US: 1 }]);
  assert.deepEqual(Object.keys(evidence.otherCase), ["US"]);
});

test("an abbreviation that the model does not know is still put to the judge", async () => {
  const { status, answer } = await group(modelThat({ name: (term, right) => (term === "US" ? term : right) }));
  assert.deepEqual([status, answer], ["done", grouped]);
});

test("a control that the text has too, or an abbreviation after “and”, raises no doubt", async () => {
  const text = "The United States and US allies met in NYC, or New York City, on CO2, WHO, Nigeria and vitamin C.";
  const keywords = ["United States", "US", "NYC", "New York City", "CO2", "WHO", "Nigeria", "vitamin C"];
  const { status, evidence } = await group(simulatedModel(), { text, keywords });
  assert.deepEqual([status, Object.keys(evidence.groups)], ["done", ["United States", "NYC"]]);
});

test("the paper's methods refuse it, and `false` is as good as leaving it out", () => {
  const { notFor } = description.inputs.find(({ name }) => name === "group");
  assert.deepEqual(
    ["auto", ...notFor],
    description.methods.map(({ name }) => name),
  );
  for (const method of notFor) {
    assert.throws(
      () => tg.createRun({ ...problemOf(), method }),
      hasCode("invalid_argument", /group is only for .*"auto"/),
    );
    tg.createRun({ ...problemOf({ group: false }), method });
  }
  assert.throws(() => tg.createRun(problemOf({ group: "yes" })), /group must be true or false/);
  const [off, leftOut] = [false, undefined].map((group) => tg.createRun(problemOf({ group })));
  assert.deepEqual([off.graph(), off.pending()], [leftOut.graph(), leftOut.pending()]);
});

test("a run that is saved and opened after each reply ends the same", async () => {
  let run = tg.createRun(problemOf());
  while (run.pending().length > 0) {
    const request = run.pending().at(-1);
    run.answer(request.id, await simulatedModel()(request));
    run = tg.openRun(run.save());
  }
  assert.deepEqual([run.result().status, run.result().answer], ["done", grouped]);
});

describe("a weak model leaves terms apart, and the run says so", () => {
  const confuses = (term, right) => (term === "Australia" ? "Austria" : right);
  const isOfText = (term) => term in apart;
  const cases = {
    "it takes everything for one thing": [{ name: () => "country", judge: () => "same" }, apart],
    "it takes nothing for one thing": [{ name: (term) => term, judge: () => "different" }, apart],
    "it goes by the first letters": [
      { name: (term) => term.slice(0, 4), judge: (a, b) => (a.slice(0, 4) === b.slice(0, 4) ? "same" : "different") },
      apart,
    ],
    "it confuses two names, and its judge agrees to anything": [{ name: confuses, judge: () => "same" }, apart],
    "it confuses two names, and a good judge does not": [{ name: confuses }, grouped],
    "its judge passes the known pairs, and agrees to any other": [
      { name: confuses, judge: (first, _, right) => (isOfText(first) ? "same" : right) },
      apart,
    ],
    "it gives a term the name of the control beside it": [
      { name: (term, right) => (term === "Britain" ? "vitamin C" : right) },
      { ...grouped, UK: 1, Britain: 1 },
    ],
    "its judge is unsure": [{ judge: (a, b, right) => (isOfText(a) && isOfText(b) ? "unsure" : right) }, apart],
    "both take for one thing what the text joins with “and”": [
      {
        name: (term, right) => (term === "Fiji" ? "Peru" : right),
        judge: (first, second, right) => ([first, second].includes("Fiji") ? "same" : right),
      },
      grouped,
    ],
  };
  for (const [about, [habits, expected]] of Object.entries(cases)) {
    test(about, async () => {
      const result = await group(modelThat(habits));
      assert.deepEqual([result.status, result.answer, result.notes[0].code], ["incomplete", expected, "not_grouped"]);
    });
  }

  for (const step of ["names", "confirm"]) {
    test(`its replies to "${step}" leave out a number`, async () => {
      const model = modelWith(({ id }) => (id.startsWith(step) ? '{"1": "same"}' : undefined));
      const result = await group(model, { keywords: ["UK", "Britain"] });
      assert.deepEqual([result.status, result.answer], ["incomplete", { UK: 1, Britain: 1 }]);
      assert.deepEqual(codesOf(result), ["not_grouped", "step_failed"]);
      assert.match(result.notes[0].message, /"UK"/);
    });
  }

  test("whatever it replies, each mention is in exactly one row", async () => {
    let merged = 0;
    for (const seed of range(60)) {
      const random = seeded(seed + 1);
      const model = modelThat({
        name: (term, right) => (isOfText(term) ? `thing ${random(5)}` : right),
        judge: (first, _, right) => (isOfText(first) ? ["same", "same", "different", "unsure"][random(4)] : right),
      });
      const { answer, evidence } = await group(model);
      const spellings = Object.entries(answer).flatMap(([key, count]) => {
        const counts = evidence.groups[key] ?? { [key]: count };
        assert.deepEqual([total(counts), evidence.positions[key].length], [count, count]);
        return Object.entries(counts);
      });
      assert.deepEqual(spellings.toSorted(), Object.entries(apart).toSorted());
      merged += Object.keys(evidence.groups).length;
    }
    assert.ok(merged > 20);
  });
});

describe("more terms than one prompt holds", () => {
  // "Alder 7" and "Zinc 7" are one thing, and far apart in the alphabet.
  const inputOf = (things) => {
    const keywords = range(things).flatMap((i) => [`Alder ${i}`, `Zinc ${i}`]);
    return { keywords, text: keywords.map((term) => `Then came ${term}.`).join(" ") };
  };
  const numberOf = (term) => term.match(/^(?:Alder|Zinc) (\d+)$/)?.[1];
  const name = (term, right) => (numberOf(term) ? `Firm ${numberOf(term)}` : right);
  const judge = (a, b, right) => (numberOf(a) && numberOf(a) === numberOf(b) ? "same" : right);

  for (const contextTokens of [1000, 8192]) {
    test(`they are grouped in ${contextTokens} tokens, with requests in proportion`, async () => {
      const replies = [];
      for (const things of [250, 1000]) {
        const result = await group(modelThat({ name, judge }), inputOf(things), { contextTokens });
        assert.deepEqual([result.status, codesOf(result)], ["done", ["grouped_in_parts"]]);
        assert.deepEqual(Object.values(result.answer), Array(things).fill(2));
        replies.push(result.usage.replies);
      }
      assert.ok(replies[1] < 4.5 * replies[0], `${replies}`);
    });
  }

  test("a name that is longer in another prompt still finds its thing", async () => {
    const longer = (term, right) => name(term, right) + (term.startsWith("Zinc") ? " Limited" : "");
    const { answer } = await group(modelThat({ name: longer, judge }), inputOf(120));
    assert.deepEqual(Object.values(answer), Array(120).fill(2));
  });

  test("one failed prompt costs only its own pairs, and a judge that often fails is not believed at all", async () => {
    const rowsIf = async (fails) => {
      const [good, bad] = [judge, () => "same"].map((each) => modelThat({ name, judge: each }));
      const run = tg.createRun(problemOf(inputOf(200)));
      await finish(run, (request) => (fails.test(request.id) ? bad : good)(request));
      assert.equal(run.result().status, "incomplete");
      return Object.keys(run.result().answer).length;
    };
    assert.deepEqual([await rowsIf(/^confirm\[3\]/), await rowsIf(/^confirm\[[0-4]\]/)], [220, 400]);
  });
});
