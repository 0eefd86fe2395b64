import assert from "node:assert/strict";
import { test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { at, codes, merged, word } from "./merging.mjs";

const tg = await load();
const problemOf = (documents, options, method) => ({ task: "doc_merge", input: { documents }, options, method });

/** Gives these replies in turn, and then the last for ever. */
function scripted(...replies) {
  const prompts = [];
  return { prompts, model: async ({ prompt }) => replies[Math.min(prompts.push(prompt), replies.length) - 1] };
}

const leases = [
  "🏠 The rent is $900 a month.\nPets need a leash.",
  "🔑 Keys go back by 3 May 2025.\nPets need a leash.",
];
const whole = "🏠 The rent is $900 a month.\nPets need a leash.\n🔑 Keys go back by 3 May 2025.";

const handbooks = (count, rules) =>
  Array.from({ length: count }, (_, source) =>
    Array.from({ length: rules }, (_, i) => {
      const rule = (i + source * 3) % rules;
      return `## On ${word(rule)}\nEach ${word(rule)} needs a ${word(rule + 500)}.\nThe ${word(1000 + source * rules + i)} of a ${word(rule)} costs $${source * rules + i + 1}.`;
    }).join("\n\n"),
  );

test("a small merge takes one reply, and says where each paragraph is from", async () => {
  const { status, answer, evidence, notes, usage } = await solve(problemOf(leases), { model: simulatedModel() });
  assert.deepEqual([status, answer, notes, usage.replies], ["done", whole, [], 1]);
  assert.deepEqual(
    evidence.paragraphs.map(({ span }) => at(answer, span)),
    whole.split("\n"),
  );
  assert.deepEqual(
    evidence.paragraphs.map(({ sources }) => sources),
    [[0], [0, 1], [1]],
  );
});

test("a repair is told what was lost and what was made up", async () => {
  const { model, prompts } = scripted(merged(whole.replace("$900", "$950")), merged(whole));
  const result = await solve(problemOf(leases), { model });
  assert.deepEqual([result.status, result.answer, prompts.length], ["done", whole, 2]);
  assert.match(prompts[1], /In no source: "\$950" in .*Missing from Doc1: "\$900" in "🏠 The rent/);
});

test("repairs end after `tries`, with the best merge and the loss named", async () => {
  const best = whole.replace(" by 3 May 2025", "");
  const { model, prompts } = scripted(merged(best), merged(best.replace("$900", "low")));
  const result = await solve(problemOf(leases, { tries: 3 }), { model });
  assert.deepEqual([result.status, result.answer, prompts.length], ["incomplete", best, 4]);
  const [loss, ...others] = result.evidence.lost;
  assert.deepEqual([loss.kind, loss.source, at(leases[1], loss.span), others], ["date", 1, "3 May 2025", []]);
  assert.match(result.notes.find(({ code }) => code === "lost_date").message, /document 2: "3 May 2025" in .*Keys/);
});

test("a clause that may be reworded gets one repair, and then a note", async () => {
  const { model, prompts } = scripted(merged(whole.replace("Pets need a leash.", "Animals stay on leads.")));
  const result = await solve(problemOf(leases), { model, judge: async () => '{"1": "no"}' });
  assert.deepEqual([result.status, prompts.length], ["done", 2]);
  assert.ok(codes(result).includes("lost_clause"));
});

test("a clause that nothing could be rewording is a fault", async () => {
  const { model } = scripted(merged(whole.replace("Pets need a leash.\n", "")));
  const result = await solve(problemOf(leases), { model });
  assert.deepEqual([result.status, codes(result)], ["incomplete", ["lost_clause", "lost_clause"]]);
});

for (const method of ["io", "cot", "tot", "got", "got2"]) {
  test(`${method} ends incomplete on a made-up figure, however the model rates it`, async () => {
    const { model } = scripted(`${merged(`${whole} Add 7%.`)} <Redundancy>10</Redundancy> <Retained>10</Retained>`);
    const { status, answer, evidence } = await solve(problemOf(leases, {}, method), { model });
    assert.equal(status, "incomplete");
    assert.deepEqual(
      evidence.unsupported.map(({ text, span }) => [text, at(answer, span)]),
      [["7%", "7%"]],
    );
  });
}

test("conflicts are reported, marked or not", async () => {
  const documents = ["The rent is $900. Dogs are welcome.", "The rent is $950. Animals are forbidden."];
  const marker = "[Conflict: Dogs are welcome | Animals are forbidden]";
  const { model } = scripted(merged(`The rent is $900. The rent is $950.\n${marker}`));
  const { status, answer, evidence } = await solve(problemOf(documents), { model });
  assert.equal(status, "done");
  assert.deepEqual(
    evidence.conflicts.map(({ span, versions }) => [
      at(answer, span),
      ...versions.map(({ source, text }) => `${source} ${text}`),
    ]),
    [
      [marker, "0 Dogs are welcome.", "1 Animals are forbidden."],
      ["The rent is $900. The rent is $950.", "0 The rent is $900.", "1 The rent is $950."],
    ],
  );
});

test("a conflict that is marked and also found in code is reported once", async () => {
  const { model } = scripted(merged("The rent is [Conflict: $900 | $950]."));
  const result = await solve(problemOf(["The rent is $900.", "The rent is $950."]), { model });
  assert.deepEqual([result.status, codes(result)], ["done", ["conflict"]]);
  assert.deepEqual(
    result.evidence.conflicts[0].versions.map(({ source }) => source),
    [0, 1],
  );
});

const kinds = {
  recipes: [
    "Dough:\n200 g flour\n2 eggs\n\nTopping:\n200 g flour\nBake for 25 minutes at 180 °C.",
    "Dough:\n200 g flour\n½ tsp salt\nRest it for 25 minutes.",
  ],
  changelogs: [
    "## 1.2.0 - 2024-03-05\n- Starts 40% faster\n- Needs Node 20",
    "## 1.3.0 - 2024-06-11\n- Needs Node 22\n- Uploads of 40 MB work",
  ],
  German: [
    "Die Miete beträgt 1.250,50 €.\nDie Frist endet am 3. Mai 2024.",
    "Die Kaution beträgt 2.500 €.\nKündigung mit 3 Monaten Frist.",
  ],
  Japanese: ["家賃は8万円です。\n契約は2024年4月1日に始まります。", "敷金は8万円です。\n解約は30日前に通知します。"],
  Arabic: ["الإيجار ٩٠٠ دينار شهريا.", "مدة العقد ٢٤ شهرا."],
};
for (const [kind, documents] of Object.entries(kinds)) {
  test(`${kind} are merged, and each number that is then deleted is missed`, async () => {
    const { status, answer, evidence } = await solve(problemOf(documents), { model: simulatedModel() });
    assert.deepEqual([status, evidence.lost], ["done", []]);
    for (const { 0: number, index } of answer.matchAll(/\p{N}+(?:[.,-]\p{N}+)*/gu)) {
      const { model } = scripted(merged(answer.slice(0, index) + answer.slice(index + number.length)));
      const result = await solve(problemOf(documents, { tries: 0 }), { model });
      assert.equal(result.status, "incomplete", `${number} at ${index}`);
    }
  });
}

test("in a merge by section, duplicates meet and every figure arrives", async () => {
  const documents = handbooks(4, 30);
  const { status, answer, notes, usage } = await solve(problemOf(documents, { contextTokens: 2500 }), {
    model: simulatedModel(),
  });
  assert.deepEqual([status, notes], ["done", []]);
  assert.ok(usage.replies > 5);
  const lines = (text) => text.split("\n").filter(Boolean);
  assert.deepEqual(lines(answer).sort(), [...new Set(documents.flatMap(lines))].sort());
  const headings = (text) => lines(text).filter((line) => line.startsWith("#"));
  assert.deepEqual(headings(answer), headings(documents[0]));
});

test("fifty documents are merged by a model that makes mistakes", async () => {
  const { status, answer } = await solve(problemOf(handbooks(50, 8)), {
    model: simulatedModel({ seed: 1, errorRate: 0.1 }),
  });
  assert.equal(status, "done");
  assert.equal(new Set(answer.match(/\$\d+/g)).size, 400);
});

test("no prompt outgrows the context, with room for a reply as long as its sources", async () => {
  const awkward = ["<Doc1>".repeat(400), "7".repeat(3000), "漢字".repeat(900), `a${" \n".repeat(2000)}b 5 kg`];
  for (const contextTokens of [1500, 3000]) {
    for (const documents of [handbooks(12, 6), awkward]) {
      const prompts = [];
      // Ever shorter nonsense, so that some replies are too long and one is about the longest that is taken.
      const model = async ({ id, prompt }) => {
        prompts.push(prompt);
        return merged("9 ".repeat(Math.ceil(contextTokens * [1, 0.17, 0.04][Number(id.split("#").at(-1))])));
      };
      await solve(problemOf(documents, { contextTokens, tries: 2 }), { model });
      assert.ok(documents === awkward || prompts.some((prompt) => prompt.includes("Known fault")));
      for (const prompt of prompts) {
        const sources = prompt.match(/^<Doc1>\n.*^<\/Doc\d+>$/ms)?.[0] ?? "{}";
        assert.ok((await tokensOf(prompt)) + (await tokensOf(sources)) <= contextTokens, prompt);
      }
    }
  }
});

/** The run's own estimate, which it makes for a reply that comes without token counts. */
async function tokensOf(text) {
  const run = tg.createRun({ task: "sorting", input: { numbers: [2, 1] }, method: "io" });
  run.answer(run.pending()[0].id, text);
  const { completionTokens } = run.result().usage;
  run.dispose();
  assert.ok(completionTokens > 0);
  return completionTokens;
}

test("a section with no usable reply keeps its sources' text, and the run says so", async () => {
  const documents = handbooks(3, 12);
  const faultless = simulatedModel();
  const model = async (request) =>
    request.prompt.includes("$5.") ? { text: "<Merged>Ea", truncated: true } : faultless(request);
  const result = await solve(problemOf(documents, { contextTokens: 2000 }), { model });
  assert.deepEqual(
    [result.status, codes(result).sort(), result.evidence.lost],
    ["incomplete", ["not_merged", "step_failed"], []],
  );
  assert.ok(result.answer.includes("$5."));
});

/** The status of a run whose model answers every request with `merge`. */
const statusOf = async (documents, merge) =>
  (await solve(problemOf(documents, { tries: 0 }), { model: async () => merged(`\n${merge}\n`) })).status;
const rewritten = (source, written) => statusOf([source, "Be kind."], `${written}\nBe kind.`);

for (const [source, changed] of [
  ["The rate is 3.125%.", "The rate is 3125%."],
  ["The dose is 1.250 mg.", "The dose is 1,250 mg."],
  ["Die Dosis ist 1,250 mg und das genügt.", "Die Dosis ist 1.250 mg und das genügt."],
  ["Fuel is $3.459 a gallon.", "Fuel is $3,459 a gallon."],
  ["Give .5 mg daily.", "Give 5 mg daily."],
  ["2.5 Million people live here.", "7.5 Million people live here."],
  ["Menu\n4.50 Tea\n6.25 Cake", "Menu\nTea\nCake"],
  ["The total of guests is\n120.", "The total of guests is"],
  ["Seats on the board (5) are elected.", "Seats on the board (7) are elected."],
  ["Lows:\n-5 degrees at night", "Lows:\n5 degrees at night"],
  ["The result was $-500.", "The result was $500."],
  ["Take two tablets daily.", "Take twenty tablets daily."],
  ["The board meets.", "The board of forty members meets."],
  ["We have 5M users.", "We have 5B users."],
  ["The fee is ten percent (10%).", "The fee is ten percent (15%)."],
  ["The limit is [5].", "The limit is [7]."],
]) {
  test(`${JSON.stringify(source)} may be copied, but not as ${JSON.stringify(changed)}`, async () => {
    assert.deepEqual([await rewritten(source, source), await rewritten(source, changed)], ["done", "incomplete"]);
  });
}

for (const [source, faithful] of [
  ["The rate is 3.125%.", "The rate is 3.1250%."],
  ["Give .5 mg daily.", "Give 0.5 mg daily."],
  ["Die Last ist 1.250 kg und die Miete 2.500 €.", "Die Last ist 1250 kg und die Miete €2,500."],
  ["The result was $-500.", "The result was -$500."],
  ["Guests may not number more than\n120. Dogs are welcome.", "Guests may not number more than 120. Dogs are welcome."],
  ["7.3 Notice is written.\n7.4 Keys go back.", "1. Notice is written.\n2. Keys go back."],
  ["-milk\n-2 eggs", "- milk\n- 2 eggs"],
  ["The fee is ten percent (10%).", "The fee is 10%."],
  ["The fee is Five Thousand Dollars ($5,000).", "The fee is $5,000."],
  ["The fee is $50.", "The fee is fifty dollars ($50)."],
  ["Open the box.\nPage 1 of 3", "Open the box."],
  ["Open the box.", "Open the box [1]."],
  ["Open the box.", "Open the box (Documents 1 and 2)."],
  ["Steps: open the box, then plug it in.", "Steps: 1) open the box, 2) plug it in."],
  ["We have 5M users.", "We have 5 million users."],
  ["It lasts 48 hours.", "It lasts two days."],
]) {
  test(`${JSON.stringify(source)} may become ${JSON.stringify(faithful)}`, async () => {
    assert.equal(await rewritten(source, faithful), "done");
  });
}

test("a source is missed when all that it alone says is gone", async () => {
  const titled = [
    "House rules for guests\nOffer tea on arrival. Keep the music quiet. Shoes stay in the hallway. Water the plants.",
    "House rules for guests\nLock the front door. Smoking is forbidden indoors. Pets must be leashed. Sort your rubbish.",
  ];
  const short = ["Be kind to guests and offer tea on arrival.", "Lock the front door at night."];
  for (const documents of [titled, short]) {
    for (const only of documents) assert.equal(await statusOf(documents, only), "incomplete");
    assert.equal(await statusOf(documents, documents.join("\n")), "done");
  }
  assert.equal(await statusOf([titled[0], titled[0]], titled[0]), "done");
  assert.equal(await statusOf(short, `${short[0]} Bolt the entrance after dark.`), "done");
});

test("a line that looks like a cut is one only if no source has it", async () => {
  for (const ending of [
    "(Remaining balance is due on arrival.)",
    "[Continued on next page]",
    "...",
    "[... rest of config unchanged ...]\nThen restart.",
  ]) {
    const merge = `Be kind.\nLock the door.\n${ending}`;
    assert.equal(await statusOf(["Be kind.", `Lock the door.\n${ending}`], merge), "done", ending);
    assert.equal(await statusOf(["Be kind.", "Lock the door."], merge), "incomplete", ending);
  }
});
