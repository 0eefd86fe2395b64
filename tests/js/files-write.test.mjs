import assert from "node:assert/strict";
import { test } from "node:test";
import { readDocument, readTable, writeCsv, writeDocx, writeXlsx } from "thoughtgraph/files";
import { hasCode, range, seeded } from "./problems.mjs";
import { partsOf, shownIn } from "./written-docx.mjs";

const bodyOf = async (markdown) => partsOf(await writeDocx(markdown))["word/document.xml"];

test("headings, lists and tables are Word's own, and read back as they were written", async () => {
  const markdown =
    "# Lease\n\n## Duties\n\n1. Pay rent\n2. Keep clean\n\n| Item | Qty |\n| --- | --- |\n| Bolts | 12 |";
  const xml = await bodyOf(markdown);
  for (const own of [/"Heading1"/, /"Heading2"/, /<w:numPr>/, /<w:tblHeader/]) assert.match(xml, own);
  assert.equal(shownIn(xml), "Lease\nDuties\nPay rent\nKeep clean\nItem\nQty\nBolts\n12");
  assert.equal((await readDocument(await writeDocx(markdown))).replaceAll("**", ""), markdown);
});

test("items keep the numbers that the text gives them", async () => {
  const labelsOf = async (markdown) =>
    (await readDocument(await writeDocx(markdown))).match(/\d+\\?[.)]/g).map((label) => label.replace("\\", ""));
  assert.deepEqual(await labelsOf("3. a\n4. b\n9. c\n\nText\n\n1) d\n2) e"), ["3.", "4.", "9.", "1)", "2)"]);
  assert.deepEqual(await labelsOf("1. a\n1. b\n1. c"), ["1.", "1.", "1."]);
  assert.deepEqual(await labelsOf("1. a\n2. b\n3. c\n2. d\n7. e\n08. f"), ["1.", "2.", "3.", "2.", "7.", "08."]);
  assert.deepEqual(await labelsOf("1. a\n   1. b\n2. c\n   1. d"), ["1.", "1.", "2.", "1."]);
});

test("each clause is a paragraph, though only a line break parts them", async () => {
  const paragraphsOf = async (markdown) => (await bodyOf(markdown)).split("</w:p>").slice(0, -1).map(shownIn);
  const long = "The tenant pays the rent on the first day of each month; and";
  const clauses = ["2.1", "2.2.", "2.3(a)", "(a)", "(viii)", "b)", "7.", "Article 5", "§ 3"].map(
    (label) => `${label} ${long}`,
  );
  assert.deepEqual(await paragraphsOf(clauses.join("\n")), clauses);
  assert.deepEqual(await paragraphsOf(`1. ${long}\n**1.1** Rent\n(a) Cash`), [long, "1.1 Rent", "(a) Cash"]);
  assert.deepEqual(await paragraphsOf("Terms\n\n    (a) Cash\n\n    (b) Card"), ["Terms", "(a) Cash", "(b) Card"]);
  // Neither a PDF's rows nor paragraphs that are too long to have been wrapped run together.
  for (const line of [`${long} | 12`, `${long} ${long} ${long}`])
    assert.deepEqual(await paragraphsOf(`${line}\n${line}`), [`${line}\n${line}`]);
});

test("an escaped bar stays within its cell", async () => {
  const markdown = "| Item | Fee |\n| --- | --- |\n| A \\| B | [Conflict: a.docx: £380 \\| b.pdf: £395] |";
  assert.equal(shownIn(await bodyOf(markdown)), "Item\nFee\nA | B\n[Conflict: a.docx: £380 | b.pdf: £395]");
});

test("text that a renderer would drop or take for markup is shown", async () => {
  const texts = [
    "<w:p>&</w:t> <script>x</script>",
    "<div>\nA <b>block</b>\n</div>",
    "[^1]: Note",
    "[terms]: https://example.org/",
    "2*3*4 is ~24~, and R&D a_b_c",
    "![Plan](plan.png)",
    "12 Mill Lane\nLeeds",
    "The tenant pays the rent on the first day of each month.\nThe landlord keeps the roof and the walls in good repair.",
    "99999. A figure",
    "Date: ____/____/____ or __/__/__ or __.__.20__ at __:__",
    "Between ______(name)______ and ____, on ____",
  ];
  for (const text of texts) assert.equal(shownIn(await bodyOf(text)), text);
  assert.equal(shownIn(await bodyOf("a | b\n-|-\n1 | 2 | 3 \\| 4")), "a\nb\n\n1\n2\n3 | 4");
  assert.equal(shownIn(await bodyOf("1. a\n\n<!-- -->\n\n1. b")), "a\nb");
  const wrapped = "The tenant pays the rent on the first day of each month, by\ntransfer.";
  assert.equal(shownIn(await bodyOf(wrapped)), wrapped.replace("\n", " "));
});

test("only a link to the web or to mail can be clicked", async () => {
  const parts = partsOf(
    await writeDocx("[a](https://example.org/?x=1&y=2) [b](file:///c:/run.exe) [c](javascript:go)"),
  );
  assert.deepEqual(parts["word/_rels/document.xml.rels"].match(/Target="[^"]*(?=" TargetMode)/g), [
    'Target="https://example.org/?x=1&#38;y=2',
  ]);
  assert.equal(shownIn(parts["word/document.xml"]), "a b (file:///c:/run.exe) c (javascript:go)");
});

test("whatever the Markdown, the file is well-formed and has every word", async () => {
  const random = seeded(3);
  const marks = [
    "\n",
    "\n\n",
    "\n- ",
    "\n1. ",
    "\n  ",
    "\n> ",
    "\n# ",
    " | ",
    "\n|-|-|\n",
    "*",
    "**",
    "`",
    "~~",
    "[",
    "]",
    "<",
    ">",
    "&",
    "\\",
    "\0",
    "\v",
    "\ud800",
    "\t",
    "- [x] ",
    "\n```\n",
  ];
  for (const _ of range(400)) {
    const words = range(12).map((i) => `w${i}w`);
    const markdown = words
      .map((word) => `${marks[random(marks.length)]}${marks[random(marks.length)]} ${word}`)
      .join("");
    const shown = shownIn(await bodyOf(markdown));
    assert.deepEqual(shown.match(/w\d+w/g), words, JSON.stringify(markdown));
  }
});

const texts = [
  "007",
  "=1+1",
  "@SUM(A1)",
  "+44 20",
  "a;=b",
  '"x", <b>&',
  "_x000D_",
  "two\nlines",
  "租金 🙂",
  "12345678901234567890",
];

test("in a workbook text stays text, and numbers, dates and flags are their own kind", async () => {
  const bytes = await writeXlsx({ columns: ["text", "n"], rows: texts.map((text, n) => [text, n]) });
  assert.ok(!partsOf(bytes)["xl/worksheets/sheet1.xml"].includes("<f"));
  assert.deepEqual(await readTable(bytes), { columns: ["text", "n"], rows: texts.map((text, n) => [text, `${n}`]) });

  const record = { n: 123456789012, id: 9007199254740991, ok: true, day: new Date("2026-03-04"), tags: ["a", "b"] };
  const typed = await writeXlsx([record, { more: { a: 1 }, n: -0.5 }]);
  assert.deepEqual(partsOf(typed)["xl/worksheets/sheet1.xml"].match(/(?<=r="[A-E]2" s="\d" t=")\w/g), [..."nsbns"]);
  assert.deepEqual((await readTable(typed)).rows, [
    ["123456789012", "9007199254740991", "TRUE", "2026-03-04", "a; b", ""],
    ["-0.5", "", "", "", "", '{"a":1}'],
  ]);
});

test("in CSV nothing can start a formula, and a negative number stays one", async () => {
  const cells = ["=1+1", " @x", "-2+3", "＝1", "a;=b", "-5", -5, 'say "hi"', ""];
  const bytes = await writeCsv({ columns: ["+"], rows: cells.map((cell) => [cell]) });
  const lines = ["\ufeff'+", "'=1+1", "' @x", "'-2+3", "'＝1", `"a;'=b"`, "-5", "-5", '"say ""hi"""', '""', ""];
  assert.equal(Buffer.from(bytes).toString(), lines.join("\r\n"));
});

test("what a file cannot hold is an error that says where", async () => {
  const refusals = [
    [() => writeDocx(5), "invalid_argument", /Markdown/],
    [() => writeDocx(`${"|a".repeat(64)}|\n${"|-".repeat(64)}|`), "limit_exceeded", /63 columns/],
    [() => writeXlsx([{ a: 1, b: "x".repeat(40_000) }]), "limit_exceeded", /cell B2/],
    [() => writeXlsx("a,b"), "invalid_argument", /records/],
    [() => writeCsv([["a"]]), "invalid_argument", /Row 1/],
    [() => writeCsv({ columns: ["a"], rows: [[1], [1, 2]] }), "invalid_argument", /Row 2/],
    [() => writeCsv([{ a: () => {} }]), "invalid_argument", /"a" in row 1/],
  ];
  for (const [write, code, message] of refusals) await assert.rejects(write, hasCode(code, message));
  for (const bytes of [await writeDocx(""), await writeXlsx([])]) partsOf(bytes);
});
