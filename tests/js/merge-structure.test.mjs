// Both methods keep each block under its own headings, and in its order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { at, codes, judgeThat, linesOf, merge, noModel, word } from "./merging.mjs";

const HEADER = "| Vendor | Town | Fee |\n| --- | --- | --- |";
const row = (i, fee = 100 + i) => `| ${word(i)} Ltd | ${word(i % 7)} | £${fee} |`;
const table = (rows) => [HEADER, ...rows].join("\n");
const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);
const clause = (i) => `The ${word(i)} shall ${word(i + 1000)} each ${word(i + 2000)} of the ${word(i + 3000)}.`;
const numbered = (clauses) => clauses.map((text, i) => `${i + 1}. ${text}`).join("\n");

/** For each line, the last heading before it. */
function headingsOf(text, isHeading = (line) => line.startsWith("#")) {
  let heading;
  return linesOf(text).flatMap((line) => {
    if (isHeading(line)) heading = line.replace(/^#+ /, "");
    return isHeading(line) ? [] : [`${heading}: ${line}`];
  });
}

for (const method of ["verbatim", "auto"]) {
  const inParts = (documents, more) => merge(documents, { method, options: { contextTokens: 2000 }, ...more });

  test(`${method}: two versions of a long table give each row once, and a changed amount is a conflict`, async () => {
    const rows = range(200).map((i) => row(i));
    const documents = [
      { name: "2024", text: table(rows) },
      { name: "2025", text: table(rows.toSpliced(50, 1).with(119, row(120, 395))) },
    ];
    const { status, answer, evidence, notes } = await inParts(documents);
    const marked = row(120, "").replace("£", "[Conflict: 2024: £220 \\| 2025: £395]");
    assert.deepEqual([status, answer], ["done", table(rows.with(120, marked))]);
    assert.deepEqual(
      evidence.conflicts.map(({ span, versions }) => [at(answer, span), ...versions.map(({ text }) => text)]),
      [[marked, rows[120], row(120, 395)]],
    );
    assert.deepEqual(codes({ notes }), ["conflict"]);
  });

  test(`${method}: a long table stays under its own heading and header`, async () => {
    const vendors = (rows) => `## Vendors\n\n${table(rows.map((i) => row(i)))}`;
    const own = `## Our own subsidiaries\n\n${table(range(3, 900).map((i) => row(i)))}`;
    const { status, answer } = await inParts([`${vendors(range(60))}\n\n${own}`, vendors(range(150))]);
    assert.deepEqual([status, answer], ["done", `${vendors(range(150))}\n\n${own}`]);
  });

  test(`${method}: documents that are alike in another order keep their own order and headings`, async () => {
    const part = (heading, i, more) => `## ${heading}\n\n${clause(i)} ${more}\n\n${clause(i + 50)} ${more}`;
    const first = range(12).map((i) => part(`Part ${word(i)}`, i, "It binds heirs."));
    const second = range(12).map((i) => part(`Rule ${word(i + 20)}`, (i * 5) % 12, "Agents are bound too."));
    const documents = [first.join("\n\n"), second.join("\n\n")];
    const { status, answer } = await inParts(documents);
    assert.equal(status, "done");
    for (const document of documents) {
      const own = headingsOf(document);
      assert.deepEqual(
        headingsOf(answer).filter((line) => own.includes(line)),
        own,
      );
    }
  });

  test(`${method}: an exact copy of a long text is that text, with no request`, async () => {
    const text = range(400)
      .map((i) => `1.${i + 1} ${clause(i)} It was filed in Little Rock, Ark. on ${1 + (i % 28)} May.`)
      .join("\n\n");
    const result = await inParts([text, text], { model: noModel });
    assert.deepEqual([result.status, result.answer, result.notes], ["done", text, []]);
  });
}

test("an item is not taken for the same words under another lead-in", async () => {
  const documents = [
    "The tenant may:\n- keep a cat\n- hang pictures\n- paint the walls",
    "The tenant may not:\n- keep a cat\n- hang pictures\n- sublet the flat",
  ];
  const eager = judgeThat((a, b) => (a === b || a.endsWith("may:") ? "same" : undefined));
  const { answer } = await merge(documents, { model: eager });
  assert.deepEqual(linesOf(answer), documents.flatMap(linesOf));
});

test("equal lines under headings with other figures both stay, whatever the judge says", async () => {
  const report = (year, more) =>
    `## Results in ${year}\n\nSales rose in every region.\n\n${more}\n\n## End ${year}\n\nThanks.`;
  const documents = [report(2023, clause(1).repeat(2)), report(2024, clause(2).repeat(2))];
  const { answer, evidence } = await merge(documents);
  assert.deepEqual([linesOf(answer), evidence.dropped], [documents.flatMap(linesOf), []]);
});

test("text without a heading does not fall under another source's", async () => {
  const headed = "## Forbidden\n\nSmoking indoors.\n\n## Penalties\n\nA fine is due.";
  const { answer } = await merge([headed, "Guests are welcome until ten."]);
  assert.equal(answer, `Guests are welcome until ten.\n\n${headed}`);
});

test("an account without a title follows one on the same subject", async () => {
  const documents = [
    "# Fire at the mill\n\nTwelve workers were hurt at the mill.",
    "The mill's workers were sent home.",
  ];
  assert.equal((await merge(documents)).answer, documents.join("\n\n"));
});

test("a heading is not nested under a shallower one of another source", async () => {
  const { answer } = await merge(["# Cats\n\nThey purr.\n\n# Dogs\n\nThey bark.", "### Hens\n\nEggs come daily."]);
  assert.ok(answer.endsWith("\n# Hens\n\nEggs come daily."), answer);
});

test("a renamed heading heads its clauses once", async () => {
  const under = (heading) => `## Scope\n\n${clause(0)}\n\n## ${heading}\n\n${range(3, 1).map(clause).join("\n\n")}`;
  const same = judgeThat((a, b) => (a === "Fees" && b === "Charges" ? "same" : undefined));
  assert.equal((await merge([under("Fees"), under("Charges")], { model: same })).answer, under("Fees"));
  const { answer } = await merge([under("Fees"), under("Charges")]);
  assert.equal(answer, under("[Conflict: document 1: Fees | document 2: Charges]"));
});

test("a heading goes with the last block under it, and is listed", async () => {
  // Too short for a control.
  const SHARED = "Scots law applies.";
  const documents = [
    `## Law\n\n${SHARED}\n\n${clause(2)}\n\n## End\n\n${clause(3)}`,
    `## Courts\n\n${SHARED}\n\n## Also\n\n${clause(4)}`,
  ];
  const { answer, evidence } = await merge(documents, {
    model: judgeThat((a, b) => (a === SHARED && b === a ? "same" : undefined)),
  });
  assert.equal(answer, `${documents[0]}\n\n## Also\n\n${clause(4)}`);
  assert.deepEqual(
    evidence.dropped.map(({ text, reason }) => [text, reason]),
    [
      ["## Courts", "emptied"],
      [SHARED, "same"],
    ],
  );
});

for (const [what, documents] of Object.entries({
  answers: ["Can I cancel?\nYes.\n\nIs there a fee?\nNo.", "Can I cancel?\nNo.\n\nIs there a fee?\nYes."],
  settings: ["[dev]\ndebug = true\n\n[prod]\ndebug = false", "[dev]\ndebug = false\n\n[prod]\ndebug = true"],
})) {
  test(`${what} that have changed places are not taken for copies`, async () => {
    const { answer } = await merge(documents);
    for (const line of [1, 3].map((i) => linesOf(documents[0])[i])) assert.equal(answer.split(line).length, 3, answer);
  });
}

for (const [what, documents] of Object.entries({
  "a pronoun": ["Ann chairs the meeting.\n\nShe is paid £500.", "Sue keeps the minutes.\n\nShe is paid £500."],
  "a header of values": ["name,price\nTea,2\nCake,3", "name,stock\nTea,2\nBun,40"],
  "a heading without a colon": [
    "The tenant may\n\n- keep a cat\n- paint walls",
    "The tenant must not\n\n- keep a cat\n- smoke",
  ],
  "a dish": ["Menu\n\nSteak\n£20", "Lunch\n\nLobster\n£20"],
})) {
  test(`a line that depends on ${what} stays with it, whatever the judge says`, async () => {
    const eager = judgeThat((a, b) => (a === b && a.length < 20 ? "same" : undefined));
    assert.deepEqual(linesOf((await merge(documents, { model: eager })).answer), documents.flatMap(linesOf));
  });
}

test("a judge that ignores headings fails a control", async () => {
  const documents = [
    "## Allowed\n\nDogs run on the beach.\n\n## End\n\nBye.",
    "## Forbidden\n\nDogs run on the beach.\n\n## Last\n\nSo.",
  ];
  const result = await merge(documents, { model: judgeThat((a, b) => (a === b ? "same" : undefined)) });
  assert.deepEqual([codes(result), result.evidence.dropped], [["judge_failed", "not_judged"], []]);
});

test("titles that differ only in naming a version head one document", async () => {
  const lease = (title, deposit) => `# ${title}\n\nRent is due monthly.\n\nThe deposit is £${deposit}.`;
  const { answer } = await merge([lease("Lease v1", 500), lease("Lease (final)", 900)], { prefer: "last" });
  assert.deepEqual(linesOf(answer).slice(1), ["Rent is due monthly.", "The deposit is £900."]);
});

test("a salutation heads no clauses", async () => {
  const letter = (name) => `Dear ${name}:\n\nWe are glad to offer you the post.\n\n${numbered(range(3).map(clause))}`;
  const { answer } = await merge([letter("Ken"), letter("Mr Bate")]);
  assert.equal(answer.split(clause(1)).length, 2);
});

test("lead-ins that contradict each other are left to read, since neither can be cut out", async () => {
  const documents = ["The tenant may:\n- keep a cat\n- paint walls", "The tenant may not:\n- keep a cat\n- smoke"];
  const { evidence, notes } = await merge(documents);
  assert.deepEqual([codes({ notes }), evidence.conflicts], [["conflict"], []]);
  assert.deepEqual(
    evidence.verified.toRead.map(({ text }) => text),
    ["The tenant may:", "The tenant may not:"],
  );
});

test("a text wrapped at another width is the same text", async () => {
  const paragraphs = range(4).map((i) =>
    range(4, 4 * i)
      .map(clause)
      .join(" "),
  );
  const wrapped = (width) =>
    paragraphs.map((text) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n")).join("\n");
  const { answer } = await merge([wrapped(72), wrapped(60), paragraphs.join("\n\n")], { model: noModel });
  assert.equal(answer, wrapped(72).trim());
});

for (const [what, first, second] of [
  ["prices", "4.50 Tea with milk and sugar", "6.25 Tea with milk and sugar"],
  [
    "dates",
    "12. März ist der Tag der Abgabe.\n13. März ist frei.",
    "13. März ist der Tag der Abgabe.\n14. März ist frei.",
  ],
  ["places", "1. Alice\n2. Bob", "1. Bob\n2. Alice"],
  ["initials", "A. Smith signed for the buyer.", "B. Smith signed for the buyer."],
]) {
  test(`${what} at the start of a line are not ignored as labels`, async () => {
    const { evidence } = await merge([first, second], { model: async () => "No." });
    assert.deepEqual(evidence.dropped, []);
    assert.equal(evidence.paragraphs.flatMap(({ passages }) => passages).length, 2 * linesOf(first).length);
  });
}

test("a version that adds a clause gives its labels, and references to renumbered clauses are no conflict", async () => {
  const version = (clauses, label) => numbered([...clauses, `Subject to clause ${label}, the lease may be ended.`]);
  const documents = [version([0, 1, 2].map(clause), 3), version([0, 9, 1, 2].map(clause), 4)];
  const result = await merge(documents, { model: noModel });
  assert.deepEqual([result.status, result.answer, result.notes], ["done", documents[1], []]);
});

test("two revisions of a clause are marked as rivals, even if the judge finds them different", async () => {
  const version = (ending) =>
    numbered(range(9).map((i) => (i === 4 ? `${clause(4)} ${clause(14)} ${ending}` : clause(i))));
  const different = judgeThat((a, b) =>
    a.endsWith("Heirs sign too.") && b.endsWith("Copies suffice.") ? "different" : undefined,
  );
  const { answer, evidence } = await merge([version("Heirs sign too."), version("Copies suffice.")], {
    model: different,
  });
  assert.deepEqual([linesOf(answer).length, evidence.conflicts.length], [9, 1]);
});

test("a reference that now means another clause is a conflict", async () => {
  const version = (label) => numbered([...range(3).map(clause), `Subject to clause ${label}, the lease may be ended.`]);
  const eager = judgeThat((a, b) => (a.includes("clause 2") && b.includes("clause 3") ? "same" : undefined));
  const { evidence } = await merge([version(2), version(3)], { model: eager });
  assert.deepEqual([evidence.conflicts.length, evidence.dropped], [1, []]);
});

test("labels that clash are flagged, with the references that they make unclear", async () => {
  const documents = [
    numbered([clause(0), clause(1)]),
    numbered([clause(2), clause(3), "Clause 2 outlives the lease."]),
  ];
  const { status, answer, evidence, notes } = await merge(documents);
  assert.deepEqual([status, codes({ notes })], ["done", ["repeated_label", "broken_reference"]]);
  assert.deepEqual(
    evidence.references.map(({ span, target }) => [at(answer, span), at(answer, target)]),
    [["Clause 2", `2. ${clause(3)}`]],
  );
});

test("initials are no labels, and a plus before a figure is no bullet", async () => {
  for (const documents of [
    ["Signed by\n\nA. Smith\n\nB. Jones", "Signed by\n\nJ. Smith\n\nK. Jones"],
    ["A. Smith\nB. Jones\nC. Patel", "A. Patel\nB. Smith\nC. Jones"],
    ["J. Patel will sign.\n\nK. Jones pays the fee.", "R. Patel will sign.\n\nS. Jones pays the fee."],
    ["Adjustment:\n\n+ 500 EUR", "Adjustment:\n\n- 500 EUR"],
  ]) {
    const { answer } = await merge(documents);
    for (const line of documents.flatMap(linesOf)) assert.ok(answer.includes(line), `${line} is in:\n${answer}`);
  }
});

test("a numbered list has the order of the source that leads, and another order gets a note", async () => {
  const numbered = (entries) => entries.map((entry, i) => `${i + 1}. ${entry}`).join("\n");
  for (const entries of [
    ["The bank", "The staff", "The owners"],
    ["Switch the power off.", "Take the cover away.", "Pull the red wire out."],
  ]) {
    const documents = [entries, entries.toReversed()].map((each) => `In this order:\n\n${numbered(each)}`);
    for (const [prefer, lead] of [
      [undefined, 0],
      ["first", 0],
      ["last", 1],
    ]) {
      const result = await merge(documents, { prefer });
      assert.deepEqual([linesOf(result.answer), codes(result)], [linesOf(documents[lead]), ["changed_order"]]);
    }
  }
});

test("equal paragraphs in another order get a note, and follow the preferred source", async () => {
  const minutes = (first, second) => ["Motion to buy a van.", first, "Motion to sell the hall.", second].join("\n\n");
  const rules = (...lines) => ["Included", "Breakfast", ...lines, "Dinner"].join("\n\n");
  for (const documents of [
    [minutes("Carried.", "Rejected."), minutes("Rejected.", "Carried.")],
    [rules("Parking", "Not included"), rules("Not included", "Parking")],
  ]) {
    for (const [prefer, lead] of [
      ["first", 0],
      ["last", 1],
    ]) {
      const result = await merge(documents, { prefer, model: noModel });
      assert.deepEqual([result.answer, [...new Set(codes(result))]], [documents[lead], ["changed_order"]]);
    }
  }
});

test("rows stay in their groups, under a category or beside a merged cell", async () => {
  const tableOf = (header, ...rows) =>
    [header, header.replace(/[^|]+/g, "---"), ...rows].map((line) => `| ${line} |`).join("\n");
  const drinks = (a, b, c, d) =>
    tableOf("Item | Price", "Coffee | ", `Small | ${a}`, `Large | ${b}`, "Tea | ", `Small | ${c}`, `Large | ${d}`);
  const rooms = (a, b, c, d) =>
    tableOf("Room | Season | Price", `Single | Low | ${a}`, ` | High | ${b}`, `Double | Low | ${c}`, ` | High | ${d}`);
  for (const write of [drinks, rooms]) {
    const documents = [write(60, 80, 80, 100), write(80, 100, 100, 120)];
    assert.equal((await merge(documents, { prefer: "last" })).answer, documents[1]);
    const marker = (old) => `[Conflict: document 1: ${old} \\| document 2: ${old + 20}]`;
    assert.equal((await merge(documents)).answer, write(...[60, 80, 80, 100].map(marker)));
  }
  const week = (...rows) => tableOf("Day | Class", "Monday | Yoga", ...rows);
  const { answer } = await merge([week(" | Pilates", "Tuesday | Boxing"), week("Tuesday | Boxing", " | Pilates")]);
  assert.equal(answer, week(" | Pilates", "Tuesday | Boxing", " | Pilates"));
});
