import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { solve } from "thoughtgraph";
import { answerRows, answerTable, readRows, writeCsv, writeXlsx } from "thoughtgraph/files";
import { z } from "zod";

const recordsOf = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
const column = (table, name) => recordsOf(table).map((record) => record[name]);
const refuses = (make, message) => assert.throws(make, { code: "invalid_argument", message });

const LABELS = ["bug", "billing"];
const labelled = (answer, evidence = {}, status = "done") => ({
  status,
  answer,
  evidence: { unanswered: [], noneFits: [], unsure: [], votes: [], shortened: [], ...evidence },
});
const ranked = (items, indices, evidence = {}, notes = []) => ({
  status: "done",
  notes,
  answer: indices.map((index) => items[index]),
  evidence: { indices, unranked: [], tied: [], ...evidence },
});

const LEASE = {
  name: "lease.pdf",
  text: "Rent is £900. Ann and Bo sign.\nRent is £920. From 1 May 2025.",
  pages: [0, 31],
};
const quoteOf = (quote) => {
  const start = LEASE.text.indexOf(quote);
  return { source: 0, quote, span: { start, end: start + quote.length }, page: start < 31 ? 1 : 2 };
};
const extracted = (answer, evidence, status = "incomplete") => ({
  status,
  answer,
  evidence: { cells: [], gaps: [], conflicts: [], rejected: [], unread: [], ...evidence },
});
const schemaOf = (properties) => ({ type: "object", properties });
const leases = {
  documents: [LEASE, "Nothing."],
  schema: schemaOf({
    rent: { type: "number" },
    start: { type: "string", format: "date" },
    parties: { type: "array", items: { type: "string" } },
  }),
};
const versions = [
  { ...quoteOf("Rent is £900"), value: 900 },
  { ...quoteOf("Rent is £920"), value: 920 },
];
const fromLeases = extracted(
  [
    { rent: null, start: "2025-05-01", parties: ["Ann", "Bo"] },
    { rent: null, start: null, parties: null },
  ],
  {
    rows: [{ source: 0 }, { source: 1 }],
    cells: [
      { row: 0, field: "start", ...quoteOf("From 1 May 2025") },
      { row: 0, field: "parties", index: 0, ...quoteOf("Ann") },
      { row: 0, field: "parties", index: 1, ...quoteOf("Bo sign") },
    ],
    gaps: [
      { row: 0, field: "rent", reason: "conflict" },
      { row: 1, field: "rent", reason: "absent" },
      { row: 1, field: "start", reason: "unsupported" },
      { row: 1, field: "parties", reason: "unread" },
    ],
    conflicts: [{ row: 0, field: "rent", versions }],
    rejected: [{ source: 1, row: 1, field: "start", value: "2020-01-01", quote: "x", reason: "no such quote" }],
  },
);

test("a table has each value's quote and page, and says why a cell is empty", () => {
  const [first, second] = recordsOf(answerRows("table", leases, fromLeases));
  assert.deepEqual(Object.entries(first), [
    ["document", "lease.pdf"],
    ["rent", null],
    ["start", "2025-05-01"],
    ["parties", ["Ann", "Bo"]],
    ["remark", "rent: in conflict (900 or 920)"],
    ["rent quote", "900: Rent is £900\n920: Rent is £920"],
    ["rent page", [1, 2]],
    ["start quote", "From 1 May 2025"],
    ["start page", 2],
    ["parties quote", "Ann\nBo sign"],
    ["parties page", 1],
  ]);
  assert.equal(second.document, "Document 2");
  assert.deepEqual(second.remark.split("\n"), [
    "rent: the model found none in the document",
    "start: not borne out by the document (“2020-01-01”: no such quote)",
    "parties: could not be read",
  ]);
});

test("a corrected cell says what it was, and has no quote but its own", () => {
  const corrections = [
    { row: 0, field: "start", value: "2025-07-01" },
    { row: 0, field: "start", value: "2025-06-01" },
    { row: 0, field: "rent", value: 920, quote: quoteOf("Rent is £920") },
    { row: 0, field: "parties", value: ["Ann", "Bo"] },
  ];
  const [row] = recordsOf(answerRows("table", leases, fromLeases, corrections));
  assert.deepEqual([row.start, row["start quote"], row["start page"]], ["2025-06-01", null, null]);
  assert.deepEqual([row.rent, row["rent quote"], row["rent page"]], [920, "Rent is £920", 2]);
  assert.equal(row["parties quote"], "Ann\nBo sign");
  assert.deepEqual(row.remark.split("\n"), [
    "rent: corrected by hand (was empty)",
    "start: corrected by hand (was “2025-05-01”)",
    "parties: confirmed by hand",
  ]);
});

test("a correction is checked against its field, whose schema may be Zod's", () => {
  const schema = z.object({
    rent: z.number().nullable(),
    start: z.iso.date().optional(),
    parties: z.array(z.string()),
  });
  for (const input of [leases, { ...leases, schema }]) {
    for (const [correction, message] of [
      [{ row: 0, field: "rent", value: "900" }, /must be a number/],
      [{ row: 0, field: "start", value: "2025-02-30" }, /must be a date/],
      [{ row: 0, field: "parties", value: "Ann" }, /must be a list/],
      [{ row: 0, field: "parties", value: [1] }, /must be text/],
      [{ row: 0, field: "term", value: 1 }, /no field “term”/],
      [{ row: 2, field: "rent", value: 1 }, /does not have its row/],
      [{ row: 1, field: "rent", value: 900, quote: versions[0] }, /quote is not/],
      [{ row: 0, field: "rent", value: 900, quote: { ...versions[0], quote: "Rent" } }, /quote is not/],
      [null, /corrections\[0\]/],
    ])
      refuses(() => answerRows("table", input, fromLeases, [correction]), message);
  }
  const input = { items: ["a"], labels: LABELS };
  refuses(() => answerRows("labels", input, labelled(["bug"]), [{ row: 0, value: "Bug" }]), /one of bug, billing/);
});

const things = {
  documents: [LEASE, "More."],
  each: "signer",
  schema: schemaOf({ name: { type: "string" }, age: { type: "integer" } }),
};
const signers = (rows, evidence, status) =>
  extracted(
    rows.map(([, name, age = null]) => ({ name, age })),
    { rows: rows.map(([quote]) => quoteOf(quote)), ...evidence },
    status,
  );

test("a correction follows its thing, and never lands on another", () => {
  const both = "Ann and Bo sign";
  const { id } = answerTable("table", things, signers([[both, "Bo"]])).row(0);
  const agesIn = (rows) => {
    const table = answerTable("table", things, signers(rows), [{ row: id, field: "age", value: 40 }]);
    return [rows.map((_, index) => table.row(index).cells[1].value), table.unapplied.length];
  };
  assert.deepEqual(
    agesIn([
      ["Rent", "Cy"],
      [both, "Ann"],
      [both, "Bo", 7],
    ]),
    [[null, null, 40], 0],
  );
  assert.deepEqual(agesIn([[both, "Ann"]]), [[null], 1]);
  assert.deepEqual(agesIn([["Rent", "Bo"]]), [[null], 1]);
  assert.deepEqual(
    agesIn([
      [both, "Bo", 7],
      [both, "Bo", 8],
    ]),
    [[7, 8], 1],
  );
});

test("with each, what was not read or was left out has a row of its own", () => {
  const unread = [
    { source: 1, span: { start: 0, end: 5 } },
    { source: 0, span: { start: 31, end: 61 }, page: 2 },
  ];
  const rejected = [{ source: 1, field: "name", value: "Di", quote: "Di", reason: "no such quote" }];
  const table = answerRows("table", things, signers([["Ann", "Ann"]], { unread, rejected }));
  assert.deepEqual(column(table, "document"), ["lease.pdf", "lease.pdf", "Document 2", "Document 2"]);
  assert.deepEqual(column(table, "signer quote"), ["Ann", null, null, null]);
  assert.deepEqual(column(table, "remark"), [
    null,
    "could not be read (characters 32 to 61, from page 2): rows may be missing",
    "could not be read (characters 1 to 5): rows may be missing",
    "left out, as not borne out by the document (name “Di”: no such quote)",
  ]);
});

test("labels follow every original column, and doubts and corrections are remarked", () => {
  const items = [
    { id: "1", Label: "mine" },
    { id: "2", remark: "r", "label (2)": "x" },
    { id: "3", constructor: "c" },
    { id: "4" },
    { id: "5" },
  ];
  const result = labelled(["bug", null, null, "bug", "bug"], {
    unanswered: [1, 2],
    noneFits: [2],
    unsure: [3, 4],
    votes: [{ item: 3, labels: ["bug", null, "bug"] }],
    shortened: [4],
  });
  const table = answerRows("labels", { items, labels: LABELS, columns: ["id"] }, result, [
    { row: 0, value: "billing" },
  ]);
  assert.deepEqual(table.columns, ["id", "Label", "remark", "label (2)", "constructor", "label (3)", "remark (2)"]);
  assert.deepEqual(table.rows[0], ["1", "mine", null, null, null, "billing", "corrected by hand (was “bug”)"]);
  assert.deepEqual(column(table, "remark (2)").slice(1), [
    "unanswered",
    "unanswered: no label fits",
    "unsure (the samples said “bug” / no label / “bug”)",
    "shortened: the model saw only its start",
  ]);
});

test("a field keeps its name, and our column gives way", () => {
  const schema = schemaOf({ document: { type: "string" }, "document quote": { type: "string" } });
  const { columns } = answerRows("table", { documents: ["a"], schema }, extracted([{}], { rows: [{ source: 0 }] }));
  assert.deepEqual(columns, [
    "document (2)",
    "document",
    "document quote",
    "remark",
    "document quote (2)",
    "document quote quote",
  ]);
});

test("a ranking keeps its rows whole, and marks the places that are guesses", () => {
  const items = ["a", "b", "c", "d"].map((id, index) => ({ id, rank: `r${index}` }));
  const top = answerRows("ranking", { items }, ranked(items, [2, 0, 1], { unranked: [1], tied: [0] }));
  assert.deepEqual(top.columns, ["id", "rank", "rank (2)", "remark"]);
  assert.deepEqual(top.rows, [
    ["c", "r2", 1, null],
    ["a", "r0", 2, "tied: its place could differ"],
    ["b", "r1", 3, "unranked: its place is a guess"],
  ]);
  const remarks = (...given) => column(answerRows("ranking", { items }, ranked(items, [2], ...given)), "remark");
  assert.deepEqual(remarks({ unranked: [0, 3] }), ["2 unranked items may belong among these"]);
  assert.deepEqual(remarks({}, [{ code: "replies_disagree", message: "" }]), ["the order may be a guess"]);
});

test("every row of a waiting run says so, and what is to come is no failure", () => {
  const soFar = labelled(["bug", null], { unanswered: [1] }, "waiting");
  assert.deepEqual(column(answerRows("labels", { items: ["a", "b"], labels: LABELS }, soFar), "remark"), [
    "unfinished run",
    "unfinished run; not answered yet",
  ]);
  const [, remark] = column(answerRows("table", leases, { ...fromLeases, status: "waiting" }), "remark");
  assert.match(remark, /^unfinished run\n.*parties: not answered yet$/s);
  assert.deepEqual(column(answerRows("table", things, signers([], {}, "waiting")), "remark"), ["unfinished run"]);
});

test("a workbook has numbers and dates as such and ids as text, and CSV has the user's own text", async () => {
  const items = [
    { id: "007", price: "12.50", version: "1.10", long: "1234567890123456", note: "=1+1" },
    { id: "12", price: "-3", version: "1.2", long: "1", note: "" },
  ];
  const typesIn = async (table) => {
    const sheet = strFromU8(unzipSync(await writeXlsx(table))["xl/worksheets/sheet1.xml"]);
    return [...sheet.matchAll(/<c r="[A-Z]2"[^>]* t="(\w)"><v>(.*?)</g)].map(([, type, value]) =>
      type === "n" ? Number(value) : "text",
    );
  };
  const table = answerRows("ranking", { items }, ranked(items, [0, 1]));
  assert.deepEqual(await typesIn(table), ["text", 12.5, "text", "text", "text", 1]);
  const [first] = await readRows(await writeCsv(table));
  assert.deepEqual(first, { ...items[0], note: "'=1+1", rank: "1", remark: "" });
  assert.deepEqual((await typesIn(answerRows("table", leases, fromLeases))).slice(0, 2), ["text", 45778]);
});

test("a result of another input or kind is refused", () => {
  refuses(() => answerRows("counts", {}, {}), /kind must be/);
  refuses(() => answerRows("labels", { task: "classification" }, labelled([])), /with items and labels/);
  refuses(() => answerRows("labels", { items: ["a", "b"], labels: LABELS }, labelled(["bug"])), /that of this input/);
  refuses(() => answerRows("ranking", { items: ["a"] }, ranked(["a", "b"], [1, 0])), /that of this input/);
  refuses(() => answerRows("table", leases, labelled(["bug"])), /kind "table"/);
});

test("a choice may be a reference, or a union of constants", () => {
  const properties = {
    a: { $ref: "#/$defs/kind" },
    b: { type: "array", items: { anyOf: [{ const: "x" }, { const: "y" }] } },
  };
  const schema = { ...schemaOf(properties), $defs: { kind: { enum: ["x", "y", null] } } };
  const { fields } = answerTable("table", { documents: ["a"], schema }, extracted([{}], { rows: [{ source: 0 }] }));
  assert.deepEqual(
    fields.map(({ choices, isList }) => [choices, isList]),
    [
      [["x", "y"], false],
      [["x", "y"], true],
    ],
  );
});

test("a model that finds nothing anywhere is not believed that a value is absent", async () => {
  const input = { documents: ["Rent is 900."], schema: schemaOf({ rent: { type: "number" } }) };
  const result = await solve(
    { task: "extraction", input },
    { model: async ({ prompt }) => (prompt.includes("Brightwater") ? '{"carrier": null}' : '{"rent": null}') },
  );
  assert.deepEqual(column(answerRows("table", input, result), "remark"), [
    "the model found nothing, not even in a test text\nrent: could not be read",
  ]);
});
