// What `auto` does with findings that code cannot decide, with names and with an instruction.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alwaysSaying, at, codes, judgeThat, linesOf, merge, merged, word } from "./merging.mjs";

const killed = "The fire killed 12 people.";
const died = "Twelve died in the blaze.";

/** A merge by a model that always writes `text`. */
async function written(documents, text, settings) {
  const prompts = [];
  const model = async ({ prompt }) => {
    prompts.push(prompt);
    return merged(text);
  };
  return { ...(await merge(documents, { method: "auto", model, ...settings })), prompts };
}

const agreeingWith = (...texts) => judgeThat((text) => (texts.some((each) => text.includes(each)) ? "yes" : undefined));

test("a figure said once for two wordings is cleared by a judge that passes its controls", async () => {
  const result = await written([killed, died], killed, { judge: agreeingWith(died) });
  assert.deepEqual([result.status, result.notes, result.prompts.length], ["done", [], 1]);
  assert.deepEqual(result.evidence.verified, { byCode: 1, byJudge: 1, toRead: [] });
});

for (const [who, judge, note] of [
  ["always says yes", alwaysSaying("yes"), "judge_failed"],
  ["gives no verdict", async () => "Hard to say.", "step_skipped"],
  ["says no", judgeThat(() => undefined), "lost_figure"],
]) {
  test(`the figure stays a fault if the judge ${who}`, async () => {
    const { status, notes, evidence } = await written([killed, died], killed, { judge, options: { tries: 0 } });
    assert.equal(status, "incomplete");
    for (const code of ["lost_figure", note]) assert.ok(codes({ notes }).includes(code), code);
    assert.deepEqual(
      evidence.verified.toRead.map(({ text }) => text),
      [died],
    );
  });
}

test("a clause that may be reworded is a note without a verdict, and a fault if the judge misses it", async () => {
  const documents = ["Be kind to guests and offer tea on arrival.", "Lock the front door at night."];
  const outcome = async (judge) => {
    const result = await written(documents, `${documents[0]} Bolt the entrance after dark.`, {
      judge,
      options: { tries: 0 },
    });
    return [result.status, codes(result).includes("lost_clause")];
  };
  assert.deepEqual(await outcome(async () => "Hard to say."), ["done", true]);
  assert.deepEqual(await outcome(judgeThat(() => undefined)), ["incomplete", true]);
  assert.deepEqual(await outcome(agreeingWith("Lock the front door at night.", "Bolt the entrance after dark.")), [
    "done",
    false,
  ]);
});

test("no judge is asked about a changed meaning, and none can clear it", async () => {
  const documents = [
    { name: "msa.pdf", text: "The Supplier shall not subcontract the Services.", pages: [0] },
    "Fees are fixed.",
  ];
  const judge = async () => assert.fail("The judge was asked");
  const result = await written(documents, "The Supplier shall subcontract the Services.\nFees are fixed.", { judge });
  assert.equal(result.status, "incomplete");
  assert.deepEqual(
    result.evidence.changed.map(({ kind, span, original }) => [
      kind,
      at(result.answer, span),
      original.text,
      original.page,
    ]),
    [["negation", "The Supplier shall subcontract the Services.", documents[0].text, 1]],
  );
  assert.match(result.notes[0].message, /msa\.pdf, page 1/);
  assert.match(result.prompts[1], /Name: msa\.pdf\n<Doc1>.*Changed negation: .* where msa\.pdf has/s);
});

test("the digits in a source's name are no made-up figure", async () => {
  const documents = [{ name: "v7.docx", text: "Rent is due monthly." }, "Pets need a leash."];
  const { evidence } = await written(documents, "Rent is due monthly (v7.docx).\nPets need a leash.", {
    options: { tries: 0 },
  });
  assert.ok(!evidence.unsupported.some(({ text }) => text === "7"));
});

test("where a model writes afresh, a judge may clear what would be a fault in a copy", async () => {
  const documents = [
    "It was a quarter past six. I heard a scrape. I fell. My arm hurt.",
    "The yard was dark. Nobody came.",
  ];
  const text =
    "The time was early evening. A scrape was heard. The picker fell and hurt an arm. No help came to the dark yard.";
  const whole = [...documents, text].flatMap((each) => each.split(/(?<=\.) /));
  const statusWith = async (judge) => (await written(documents, text, { judge, options: { tries: 0 } })).status;
  assert.equal(await statusWith(judgeThat((statement) => (whole.includes(statement) ? "yes" : undefined))), "done");
  assert.equal(await statusWith(async () => "Hard to say."), "incomplete");
});

const beach = "# Allowed\n\nDogs on a lead.\n\n# Forbidden\n\nFires on the beach.";
const prices = "| Item | Net | Gross |\n| --- | --- | --- |\n| Tea | £2 | £3 |";
for (const [what, source, changed] of [
  ["paragraphs that change headings", beach, "# Allowed\n\nFires on the beach.\n\n# Forbidden\n\nDogs on a lead."],
  ["a lost heading", beach, beach.replace("# Forbidden\n\n", "")],
  [
    "items that change lists",
    "You may:\n- sing\n\nYou must not:\n- smoke",
    "You may:\n- smoke\n\nYou must not:\n- sing",
  ],
  ["cells that change columns", prices, prices.replace("£2 | £3", "£3 | £2")],
  ["columns that change names", prices, prices.replace("Net | Gross", "Gross | Net")],
]) {
  test(`${what}: a fault, though every word is a source's`, async () => {
    const statusOf = async (text) =>
      (await written([source, "Be kind."], `Be kind.\n\n${text}`, { options: { tries: 0 } })).status;
    assert.deepEqual([await statusOf(source), await statusOf(changed)], ["done", "incomplete"]);
  });
}

test("a merge may keep the shorter of two titles", async () => {
  const documents = [
    "NON-DISCLOSURE AGREEMENT (NDA)\n\nSecrets are kept.",
    "CONFIDENTIALITY & NON-DISCLOSURE AGREEMENT\n\nCopies go back.",
  ];
  const { status } = await written(documents, `${documents[0]}\nCopies go back.`, { options: { tries: 0 } });
  assert.equal(status, "done");
});

test("no prompt is sent twice, to the model or to the judge", async () => {
  const { prompts } = await written([killed, died], killed);
  assert.ok(prompts.filter((prompt) => prompt.startsWith("Correct")).length === 5);
  assert.equal(new Set(prompts).size, prompts.length);
});

test("in a section that lacks the second document, feedback names the third", async () => {
  const part = (heading, first) =>
    `## ${heading}\n\n${Array.from({ length: 12 }, (_, i) => `Each ${word(first + i)} needs a ${word(first + i + 50)}.`).join("\n")}`;
  const end = part("End", 900);
  const documents = [
    `## Fees\n\nTea is free.\n\n${end}`,
    `${part("Other", 300)}\n\n${part("More", 500)}`,
    `## Fees\n\nParking costs $40.\n\n${end}`,
  ];
  const { prompts } = await written(documents, "Tea is free.\nParking costs money.", {
    options: { contextTokens: 1500, tries: 1 },
  });
  assert.match(
    prompts.find((prompt) => prompt.startsWith("Merge")),
    /They stand under: Fees\n.*Name: document 3\n<Doc2>\nParking/s,
  );
  assert.match(
    prompts.find((prompt) => prompt.startsWith("Correct")),
    /Missing from document 3: "\$40"/,
  );
});

test("a conflict between a written section and a clause elsewhere is reported", async () => {
  const filler = Array.from({ length: 40 }, (_, i) => `Each ${word(i)} needs a ${word(i + 50)}.`).join("\n");
  const law = (state) => `This lease is governed by the laws of ${state}.`;
  const documents = [
    `## Terms\n\n${law("Ohio")}\n\n## End\n\n${filler}`,
    `## Terms\n\nTea is free.\n\n## End\n\n${filler}\n\n## Courts\n\n${law("Utah")}`,
  ];
  const model = judgeThat((a, b) => (a === law("Ohio") && b === law("Utah") ? "conflict" : undefined));
  const { answer, evidence } = await merge(documents, { method: "auto", model, options: { contextTokens: 2000 } });
  assert.deepEqual(
    evidence.conflicts.map(({ versions }) => versions.map(({ keptAs }) => at(answer, keptAs))),
    [[law("Ohio"), law("Utah")]],
  );
});

test("a marker in a table's cell gets its sources' names, and adds no cell", async () => {
  const table = (fee) => `| Room | Fee |\n| --- | --- |\n| Attic | £200 |\n| Hall | ${fee} |`;
  const documents = [
    { name: "a.xlsx", text: table("£380") },
    { name: "b.xlsx", text: table("£395") },
  ];
  const { status, answer, evidence } = await written(documents, table("[Conflict: £380 | £395]"));
  assert.deepEqual([status, answer], ["done", table("[Conflict: a.xlsx: £380 \\| b.xlsx: £395]")]);
  assert.deepEqual(
    evidence.conflicts.map(({ versions }) => versions.map(({ text }) => text)),
    [["| Hall | £380 |", "| Hall | £395 |"]],
  );
});

test("`prefer` takes a version out of the model's marker", async () => {
  const documents = ["The rent is $900 a month.", "The rent is $950 a month."];
  const { status, answer } = await written(documents, "The rent is [Conflict: Doc1: $900 | Doc2: $950] a month.", {
    prefer: "last",
  });
  assert.deepEqual([status, answer], ["done", documents[1]]);
});

test("`prefer` takes out the whole of a sentence that the model left unmarked", async () => {
  const documents = ["The tenant may keep pets in the flat.", "The tenant may not keep pets in the flat."];
  for (const [prefer, winner] of Object.entries({ first: documents[0], last: documents[1] })) {
    assert.equal((await written(documents, documents.join(" "), { prefer })).answer, winner);
  }
});

const house = ["Guests must sign the book.\nParking costs $40 a week.", "The garden closes at dusk."];
const withoutParking = "Guests must sign the book.\nThe garden closes at dusk.";

test("what the instruction asks to leave out is listed as dropped", async () => {
  const judge = judgeThat(() => undefined);
  const result = await written(house, withoutParking, { instruction: "Leave out parking", judge });
  assert.deepEqual([result.status, result.notes, result.evidence.lost], ["done", [], []]);
  assert.deepEqual(
    result.evidence.dropped.map(({ text, reason, by }) => [text, reason, by]),
    [["Parking costs $40 a week.", "instruction", "judge"]],
  );
  assert.match(result.prompts[0], /Instruction: Leave out parking/);
});

test("an instruction excuses no other loss, and none without a judge that is believed", async () => {
  for (const [instruction, judge] of [
    ["Leave out smoking", judgeThat(() => undefined)],
    ["Leave out parking", alwaysSaying("yes")],
  ]) {
    const { status, evidence } = await written(house, withoutParking, { instruction, judge, options: { tries: 0 } });
    assert.deepEqual([status, evidence.dropped], ["incomplete", []]);
  }
});

test("a whole section may be left out, and its heading goes with it", async () => {
  const part = (heading, first) =>
    `## ${heading}\n\n${Array.from({ length: 30 }, (_, i) => `Each ${word(first + i)} needs a ${word(first + i + 50)}.`).join("\n")}`;
  const documents = [`${part("Rooms", 0)}\n\n## Cars\n\nParking costs $40 a week.`, part("Meals", 200)];
  const faultless = judgeThat(() => undefined);
  const model = (request) =>
    request.role !== "judge" && request.prompt.includes("$40") ? merged("NOTHING") : faultless(request);
  const { status, answer, evidence } = await merge(documents, {
    method: "auto",
    model,
    instruction: "Leave out parking",
    options: { contextTokens: 2000 },
  });
  assert.deepEqual([status, linesOf(answer)], ["done", linesOf(`${part("Rooms", 0)}\n${documents[1]}`)]);
  assert.deepEqual(evidence.dropped.map(({ reason }) => reason).sort(), ["emptied", "instruction"]);
});

test("accounts of one event that are pasted end to end get a note", async () => {
  const documents = [
    "The fire killed 12 people at the mill. Damage is put at £4 million.",
    "Twelve people died in the blaze. The owner puts the damage at £4 million.",
  ];
  assert.ok(codes(await written(documents, documents.join("\n"), { options: { tries: 0 } })).includes("repeated"));
});

test("sources that are pasted end to end are not a merge", async () => {
  const shared = "The rent is $900 a month.\nSmoking is forbidden indoors.\nKeys go back on the last day.";
  const documents = [`${shared}\nPets need a leash.`, `${shared}\nBins are emptied on Fridays.`];
  const result = await written(documents, documents.join("\n"), { options: { tries: 0 } });
  assert.deepEqual([result.status, codes(result).includes("repeated")], ["incomplete", true]);
});
