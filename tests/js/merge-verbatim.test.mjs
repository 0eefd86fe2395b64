import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { alwaysSaying, at, codes, judgeSaying, judgeThat, merge, noModel, word } from "./merging.mjs";

const tg = await load();
const killed = "The fire killed 12 people.";
const died = "Twelve died in the blaze.";
const rents = [
  { name: "old.docx", text: "1. Keys go back on the last day.\n2. The rent is $900 a month." },
  { name: "new.pdf", text: "1. Keys go back on the last day.\n2. The rent is $950 a month.", pages: [0, 33] },
];
const marker = "[Conflict: old.docx: The rent is $900 a month. | new.pdf: The rent is $950 a month.]";

test("equal blocks are settled with no request, whatever their spacing and quotes", async () => {
  const documents = ['# Lease\n\nThe "Flat" is let as it stands.', "# LEASE\n\nThe  “Flat” is let **as it stands**.\n"];
  for (const method of ["verbatim", "auto"]) {
    const copies = await merge([documents[0], documents[0]], { method, model: noModel });
    assert.deepEqual([copies.status, copies.answer, copies.evidence.dropped], ["done", documents[0], []]);
  }
  const { status, answer, evidence } = await merge(documents, { model: noModel });
  assert.deepEqual([status, answer], ["done", documents[0]]);
  assert.deepEqual(
    evidence.dropped.map(({ source, reason, by, keptAs }) => [source, reason, by, at(answer, keptAs)]),
    [
      [1, "same", "code", "# Lease"],
      [1, "same", "code", 'The "Flat" is let as it stands.'],
    ],
  );
  assert.deepEqual(evidence.verified, { byCode: 4, byJudge: 0, toRead: [] });
});

test("a passage is dropped on the word of a judge that passes its controls", async () => {
  const { status, answer, evidence, usage } = await merge([killed, died], { model: judgeSaying("same", killed, died) });
  assert.deepEqual([status, answer, usage.replies], ["done", killed, 1]);
  const whole = (text) => ({ start: 0, end: text.length });
  assert.deepEqual(evidence.dropped, [
    { text: died, source: 1, span: whole(died), reason: "same", by: "judge", keptAs: whole(killed) },
  ]);
  assert.deepEqual(evidence.paragraphs[0].sources, [0, 1]);
  assert.deepEqual(evidence.verified, { byCode: 1, byJudge: 1, toRead: [] });
});

test("a judge may answer in lines, but not with a sentence or two minds", async () => {
  const right = judgeSaying("same", killed, died);
  const inLines = (write) => async (request) =>
    Object.entries(JSON.parse(await right(request)))
      .map(write)
      .join("\n");
  const answerTo = async (write) => (await merge([killed, died], { model: inLines(write) })).answer;
  assert.equal(await answerTo(([number, relation]) => `**Case ${number}:** ${relation}, as I see it`), killed);
  assert.notEqual(await answerTo(([number, relation]) => `${number}. ${relation} subject, but`), killed);
  assert.notEqual(await answerTo(([number, relation]) => `${number}: different\n${number}: ${relation}`), killed);
});

test("of two passages, the one that covers the other stays", async () => {
  const [short, long] = ["The gate is locked at night.", "The gate is locked at night. The porter has the key."];
  for (const documents of [
    [short, long],
    [long, short],
  ]) {
    const { answer, evidence } = await merge(documents);
    assert.deepEqual(
      [answer, evidence.dropped.map(({ text, reason }) => [text, reason])],
      [long, [[short, "covered"]]],
    );
  }
});

for (const relation of ["same", "a_covers_b", "b_covers_a", "conflict", "different"]) {
  test(`a judge that always says "${relation}" decides nothing`, async () => {
    const result = await merge([killed, died], { model: alwaysSaying(relation), prefer: "first" });
    assert.deepEqual([result.status, codes(result)], ["incomplete", ["judge_failed", "not_judged"]]);
    assert.deepEqual([result.answer, result.evidence.dropped], [`${killed}\n\n${died}`, []]);
    assert.deepEqual(
      result.evidence.verified.toRead.map(({ text }) => text),
      [died],
    );
  });
}

test("a judge that fails most of its requests is not believed in the others", async () => {
  const rule = (i, more) => `The ${word(i)} of each ${word(i + 100)} is ${word(i + 200)}.${more}`;
  const documents = ["", " It is checked daily."].map((more) =>
    Array.from({ length: 40 }, (_, i) => rule(i, more)).join("\n"),
  );
  const failingIn = (count) => {
    const [right, wrong] = [simulatedModel(), alwaysSaying("same")];
    let requests = 0;
    return (request) => (++requests <= count ? wrong : right)(request);
  };
  const dropped = async (count) => (await merge(documents, { model: failingIn(count) })).evidence.dropped.length;
  assert.deepEqual([await dropped(0), await dropped(1), await dropped(3)], [40, 28, 0]);
});

for (const [what, kept, other] of [
  ["figure", "Late payments bear interest.", "Late payments bear interest at 2% a month."],
  ["negation", "Tenants may keep pets.", "Tenants may not keep pets."],
  ["party", "The Supplier shall insure the goods in transit.", "The Customer shall insure the goods in transit."],
  [
    "second half",
    "Return all copies on request.",
    "Return all copies on request, certify their destruction in writing and pay for any loss.",
  ],
  ["swap of parties", "The Supplier shall indemnify the Customer.", "The Customer shall indemnify the Supplier."],
]) {
  test(`no judge can drop a passage with a ${what} that the kept one lacks`, async () => {
    const model = judgeThat((a, b) => (a === kept && b === other ? "a_covers_b" : undefined));
    const { answer, evidence, notes } = await merge([kept, other], { model });
    assert.ok(answer.includes(kept) && answer.includes(other), answer);
    assert.deepEqual(evidence.dropped, []);
    assert.ok(!notes.some(({ code }) => code === "judge_failed"));
  });
}

test("a conflict names its sources and pages, and keeps its label", async () => {
  const { status, answer, evidence, notes } = await merge(rents);
  assert.deepEqual([status, answer], ["done", `1. Keys go back on the last day.\n2. ${marker}`]);
  const [{ span, versions }] = evidence.conflicts;
  assert.equal(at(answer, span), marker);
  assert.deepEqual(
    versions.map(({ source, page, span: where, wording }) => [page, at(rents[source].text, where), wording]),
    [
      [undefined, "2. The rent is $900 a month.", "The rent is $900 a month."],
      [2, "2. The rent is $950 a month.", "The rent is $950 a month."],
    ],
  );
  assert.match(notes[0].message, /\$900 a month\." \(old\.docx\), .*\$950 a month\." \(new\.pdf, page 2\)/);
  const settled = tg.reviewMerge(rents, { answer, evidence }, [{ conflict: 0, keep: 1 }]);
  assert.equal(settled.answer, rents[1].text);
});

test("code marks a changed figure even if the judge is no use, but lets `prefer` drop nothing", async () => {
  const { status, answer, notes } = await merge(rents, { model: async () => "I cannot help.", prefer: "last" });
  assert.deepEqual([status, answer.endsWith(marker)], ["incomplete", true]);
  assert.match(notes.find(({ code }) => code === "conflict").message, /could not safely settle/);
});

for (const method of ["verbatim", "auto"]) {
  for (const [prefer, winner] of [
    ["first", 0],
    ["last", 1],
  ]) {
    test(`${method} with prefer "${prefer}" settles a conflict, and records what gave way`, async () => {
      const { status, answer, evidence } = await merge(rents, { method, prefer });
      assert.deepEqual([status, answer, evidence.conflicts[0].chosen], ["done", rents[winner].text, winner]);
      assert.deepEqual(
        evidence.dropped.map(({ source, reason, by }) => [source, reason, by]),
        [[1 - winner, "outranked", "prefer"]],
      );
    });
  }
}

test("with three versions, `prefer` follows the sources and not the wordings", async () => {
  const rent = (amount) => `The rent is $${amount} a month.`;
  assert.equal((await merge([900, 950, 900].map(rent), { prefer: "last" })).answer, rent(900));
  assert.equal((await merge([900, 950, 990].map(rent), { prefer: "last" })).answer, rent(990));
  const { evidence } = await merge([900, 950, 990].map(rent));
  assert.deepEqual(
    evidence.conflicts.map(({ versions }) => versions.length),
    [3],
  );
});

test("paragraphs that disagree in one sentence are asked about, and `prefer` does not drop their other facts", async () => {
  const documents = [
    "Rain had fallen since dawn on every yard. The forklift's alarm was working.",
    "The forklift's alarm was not working. Nobody saw the driver leave through the eastern gate.",
  ];
  const { answer, evidence } = await merge(documents, {
    model: judgeSaying("conflict", ...documents),
    prefer: "first",
  });
  assert.deepEqual(
    [answer, evidence.dropped],
    [`[Conflict: document 1: ${documents[0]} | document 2: ${documents[1]}]`, []],
  );
});

test("`prefer` does not drop a second figure along with the one in conflict", async () => {
  const documents = ["£5 for adults, £2 for kids.", "£6 for adults."];
  const { answer } = await merge(documents, { model: judgeSaying("conflict", ...documents), prefer: "last" });
  assert.match(answer, /£2 for kids/);
});

test("files of one name are told apart", async () => {
  const { answer } = await merge(rents.map(({ text }) => ({ name: "lease [v].pdf", text })));
  assert.match(answer, /Conflict: lease \(v\)\.pdf \(1\): .* \| lease \(v\)\.pdf \(2\): /);
});

test("bad input is named before any request", async () => {
  for (const [input, message] of [
    [{ documents: [{ name: "a", text: " " }] }, /documents\[0\]\.text is empty/],
    [{ documents: [{ name: "a", body: "b" }] }, /documents\[0\].*"body"/],
    [{ documents: [{ name: "a", text: "abc", pages: [2, 1] }] }, /documents\[0\]\.pages\[1\]/],
    [{ documents: ["a"], prefer: "newest" }, /prefer must be/],
    [{ documents: ["a"], instruction: "Be brief." }, /instruction is only for the method "auto"/],
  ]) {
    const { documents, ...rest } = input;
    await assert.rejects(merge(documents, { ...rest, model: noModel }), { code: "invalid_argument", message });
  }
});

test("a waiting run goes on from its saved plan, and a damaged plan is refused", async () => {
  const run = tg.createRun({ task: "doc_merge", method: "verbatim", input: { documents: rents } });
  const saved = run.save();
  run.dispose();
  const again = tg.openRun(saved);
  const [request] = again.pending();
  assert.equal(request.role, "judge");
  again.answer(request.id, await simulatedModel()(request));
  assert.equal(again.result().answer, (await merge(rents)).answer);
  again.dispose();
  assert.throws(() => tg.openRun(saved.replace(/"slots":\[\d+,0,0,2,/, "$&9")), /damaged/);
});
