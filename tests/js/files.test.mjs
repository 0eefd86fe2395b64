import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { readDocument, readItems, readNumberList, readTable } from "thoughtgraph/files";
import { cases, withNotes } from "./file-cases.mjs";

const file = (name) => new File([readFileSync(new URL(`../cases/files/${name}`, import.meta.url))], name);
const bytes = (text) => Buffer.from(text, "latin1");

describe("one table, saved in many ways", () => {
  const clean = 'name,price\nCafé €,1234.5\n"Smith, Jones",7.25\nTea,-3\n';
  const german = "name;price\nCafé €;1.234,5\nSmith, Jones;7,25\nTea;-3\n";
  const forms = {
    clean,
    "a BOM": Buffer.from(`\ufeff${clean}`),
    "UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le"),
    "UTF-16, big-endian and unmarked": Buffer.from(clean, "utf16le").swap16(),
    "Windows-1252": bytes(clean.replace("€", "\x80")),
    "a view into a buffer": new TextEncoder().encode(`xx${clean}`).subarray(2),
    "a Blob": new Blob([clean]),
    CRLF: clean.replaceAll("\n", "\r\n"),
    "separate accents": clean.normalize("NFD"),
    "semicolons and decimal commas": german,
    "a stated separator": `sep=;\n${german}`,
    tabs: german.replaceAll(";", "\t"),
    "a title": `Prices, in May\n\n${german}`,
    "a title as wide as the table": `Prices,\n,\n${clean}`,
    "details of the export": `Exported by,Ann\nDate,2024-05-01\n\n${clean}`,
    "blank rows": `\n${clean.replaceAll("\n", "\n \n")},\n,\n`,
    "units and a total": `${clean.replace("\n", "\n,(EUR)\n")}Total,1238.75`,
    "padded cells": 'price, name\n1234.5, Café €\n7.25, "Smith, Jones"\n-3, Tea',
    "a code fence": `\`\`\`csv\n${clean}\`\`\``,
    Markdown: "| name | price |\n|---|--:|\n| Café € | 1,234.5 |\n| Smith, Jones | 7.25 |\n| Tea | −3 |",
    JSON: '{"data": [{"name": "Café €", "price": 1234.5}, {"name": "Smith, Jones", "price": 7.25}, {"price": -3, "name": "Tea"}]}',
    "JSON lines": '["name", "price"]\n["Café €", 1234.5]\n["Smith, Jones", 7.25]\n["Tea", -3]',
  };
  for (const [name, source] of Object.entries(forms)) {
    test(name, async () => {
      for (const options of [{}, { name: "a.CSV" }]) {
        assert.deepEqual(await readItems(source, options), ["Café €", "Smith, Jones", "Tea"]);
        assert.deepEqual(await readNumberList(source, options), [1234.5, 7.25, -3]);
      }
      assert.deepEqual((await readTable(source)).columns.toSorted(), ["name", "price"]);
    });
  }

  test("all that is passed over is named", async () => {
    const [numbers, notes] = await withNotes(readNumberList, "May\nname,price\n,kg\na,$1\nb,\nc,$3\nTotal,$4");
    assert.deepEqual(numbers, [1, 3]);
    for (const part of [/"May"/, /"kg"/, /"Total, \$4"/, /Only the column "price"/, /"price": 5\./, /unit "\$"/])
      assert.match(notes, part);
  });
});

describe("readTable", () => {
  const table = (columns, ...rows) => ({ columns, rows });
  cases(readTable, [
    ['ID,Text\n0,"a ""b"",\n\nc"\n1,"[1, 2]"', table(["ID", "Text"], ["0", 'a "b",\n\nc'], ["1", "[1, 2]"])],
    ["a,1\nb,2", table(["Column 1", "Column 2"], ["a", "1"], ["b", "2"])],
    ["a,1\nb,2", table(["a", "1"], ["b", "2"]), { header: true }],
    ["land,2020,2021\nPeru,1,2", table(["land", "2020", "2021"], ["Peru", "1", "2"])],
    [",a,b\n0,x\n1,y,z", table(["Column 1", "a", "b"], ["0", "x", ""], ["1", "y", "z"])],
    ["a,b\n\nx,y\nz,w", table(["a", "b"], ["x", "y"], ["z", "w"])],
    ["a,b\nx,n/a\n\ny,n/a\nz,1", table(["a", "b"], ["x", "n/a"], ["y", "n/a"], ["z", "1"])],
    ["a,b", table(["a", "b"])],
    ["a,b\n1,2\n3,4,5\n6,7", /damaged_file: .*3 cells in row 3/],
    ['a,b\n1,2\n3,"4\n5,6', /damaged_file: .*quotation mark.*row 3/],
    ['[{"a": 1,}]', /damaged_file: .*not valid JSON/],
  ]);
});

describe("readItems", () => {
  cases(readItems, [
    ["tea\n\n coffee \ntea", ["tea", "coffee", "tea"]],
    ["Paris, France\nRome, Italy", ["Paris", "Rome"], { column: 0, header: false }],
    ["Paris, France\nRome, Italy", ["Paris, France", "Rome, Italy"]],
    ["a 1,200 m run\na 5,000 m run", ["a 1,200 m run", "a 5,000 m run"]],
    ["Ideas\n- one\n  and more\n- [x] two\n\n1. three", ["one and more", "two", "three"]],
    ['tea, "milk, hot", juice', ["tea", "milk, hot", "juice"]],
    ["tea,milk,juice", ["tea", "milk", "juice"]],
    ['["a\\nb", 2]', ["a\nb", "2"]],
    ['[bug] one\n"two" it is', ["[bug] one", '"two" it is']],
    ['name\n"a, b"\nc', ["a, b", "c"], { name: "a.csv" }],
    ["tea\nmilk, hot\njuice", ["tea", "milk, hot", "juice"], { name: "a.csv" }],
    ["id,film\n1,12 Monkeys\n2,21 Grams", ["12 Monkeys", "21 Grams"]],
    ['id,text\n1,"- a\n- b\n- c\n- d"\n2,e', ["- a\n- b\n- c\n- d", "e"]],
    ["id,idea\n1,x\n2,y", ["x", "y"]],
    ["name,city\na,b", /ambiguous_column: .*"name", "city"/],
    ["name,city\na,b", ["b"], { column: "CITY" }],
    ["name,city\na,b", ["name,city", "a,b"], { format: "list" }],
    ["name,city\na,b", /unknown_column: .*"name", "city"/, { column: "town" }],
    ["a,a\nb,c", /ambiguous_column: .*index/, { column: "a" }],
    ["[]", /empty_file/],
    [", ,", /empty_file/],
    ["a", /invalid_argument: options.colum is not/, { colum: "a" }],
  ]);
});

describe("numbers in JSON that a double would change", () => {
  const id = "9007199254740993";
  for (const [source, expected, options] of [
    [`[${id}, 7]`, [id, "7"]],
    [`{"id": ${id}}\n{"id": -1234567890123456789}`, [id, "-1234567890123456789"], { column: "id" }],
    [`{"ids": [${id}.0, 9.007199254740993e15, 1e999]}`, [`${id}.0`, "9.007199254740993e15", "1e999"]],
    ['[{"zip": 02134}]', ["02134"]],
    [`[{"a": "\\\\", "b": {"id": ${id}}}]`, [`{"id":"${id}"}`], { column: "b" }],
  ]) {
    test(`keep their digits, with a note: ${JSON.stringify(source)}`, async () => {
      const [items, notes] = await withNotes(readItems, source, options);
      assert.deepEqual(items, expected);
      assert.match(notes, /to keep their digits/);
    });
  }

  test("digits in a string, and numbers that are held exactly, need no note", async () => {
    const source = `["a \\" ${id}", 9007199254740991, 6.02e23, 0.5]`;
    assert.deepEqual(await withNotes(readItems, source), [[`a " ${id}`, "9007199254740991", "6.02e+23", "0.5"], ""]);
  });

  cases(readTable, [[`[{"id": ${id}}]`, { columns: ["id"], rows: [[id]] }]]);
  cases(readNumberList, [
    [`[1, ${id}]`, /not_a_number: .*9007199254740993.*too large/],
    ["[1, 1234567890123456789012345]", /not_a_number: .*too large/],
    ["[1, 9.007199254740993e15]", /not_a_number: .*too large/],
    ["[07, 12]", [7, 12]],
  ]);
});

describe("readNumberList", () => {
  const lists = 'ID,Unsorted,Sorted\n0,"[2, 1]","[1, 2]"\n1,"[4, 3]","[3, 4]"';
  cases(readNumberList, [
    ...[
      "3, 1, 2",
      "3,1,2",
      "3 1 2",
      "[3, 1, 2]",
      "[3, 1, 2,]",
      "(3, 1, 2)",
      "3;1;2",
      "3\t1\t2",
      "3,\n1,\n2",
      "3, 1,\n2",
      "3 1\n2 ",
      "n\n3\n1\n2",
      "- 3\n- 1\n- 2",
      "1. 3\n2. 1\n3. 2",
      "3 kg, 1 kg, 2 kg",
    ].map((text) => [text, [3, 1, 2]]),
    ["100,200,300", [100, 200, 300]],
    ["100 200 300", [100, 200, 300]],
    ["100 200\n300 400", /ambiguous_number/],
    ["1 200,5\n7", [1200.5, 7]],
    ["1,5; 2,25", [1.5, 2.25]],
    ["1,5\n2,25", [1.5, 2.25]],
    ["1,5\n2,25", /ambiguous_column/, { name: "a.csv" }],
    ["Preis\n1,5\n2,25", [1.5, 2.25], { name: "a.csv" }],
    ["Preis\n1,5\n2,25", [1.5, 2.25], { column: "preis" }],
    ["x,y\n1,5\n2,25", [5, 25], { column: "y" }],
    ["1, 2,3, 4", /ambiguous_number: .*"2,3"/],
    ["1, 2,3, 4", [1, 2, 3, 4], { decimal: "." }],
    ["1,234\n5", /ambiguous_number: .*"1,234" in line 1.*`decimal`/],
    ["1,234\n5", [1234, 5], { decimal: "." }],
    ["1,234\n5", [1.234, 5], { decimal: "," }],
    ["1.234\n5", [1.234, 5]],
    ['[1.234, "2,5"]', [1.234, 2.5], { decimal: "," }],
    ["n, name\n1, a\n2, b", [1, 2]],
    ["a;n\nx;1.234", /ambiguous_number: .*row 2/],
    ["1,5\n2.5", /ambiguous_number: .*mixes/],
    ["(3)\n4-\n１２\n1e3\n.5", [-3, -4, 12, 1000, 0.5]],
    ["5\n3k", /not_a_number: .*mixes units/],
    ["1\nn/a\n2", /not_a_number: .*"n\/a" in line 2/],
    ["NaN\n1\n2", /not_a_number: .*"NaN"/],
    ["1 2024-05-01", /not_a_number/],
    ["1 9007199254740993", /not_a_number: .*too large/],
    ["[1, 9007199254740993]", /not_a_number: .*too large/],
    ["1 2 3\n4 5 6", [1, 2, 3, 4, 5, 6]],
    ["1,2,3\n4,5,6", /ambiguous_column/],
    ["1,2,3\n4,5,6", [1, 2, 3, 4, 5, 6], { format: "list" }],
    [lists, /ambiguous_column: .*"Unsorted", "Sorted"/],
    [lists, /not_a_number: .*readTable/, { column: "Unsorted" }],
  ]);
});

describe("readDocument", () => {
  test("a .docx keeps its lists, tables and footnotes", async () => {
    const [text, notes] = await withNotes(readDocument, file("lease.docx"));
    assert.deepEqual(text.split("\n\n"), [
      "# Café lease",
      "Rent is €1,200[^1] for 40 m^2.",
      "1. Pay monthly\n   - by transfer",
      "No cash.",
      "2. Give notice",
      "| Room | Size |\n| --- | --- |\n| Hall | 12 |\n|  | 28 |",
      "[^1]: Before tax.",
    ]);
    assert.match(notes, /headers and footers/);
  });

  test("a PDF's lines become paragraphs, and a page without text is named", async () => {
    const source = await file("lease.pdf").arrayBuffer();
    const [text, notes] = await withNotes(readDocument, source);
    assert.deepEqual(text.split("\n\n"), [
      "Café lease",
      "The tenant pays €1,200 on the first day of each month, by transfer to the account that the landlord has named in writing, for 40 m^2 of floor.",
      "Notice is 90 days.",
    ]);
    assert.match(notes, /scans: 2\./);
    assert.ok(source.byteLength > 0, "the caller's buffer is still there");
  });

  cases(readDocument, [
    [Buffer.from("\ufeff\r\n  # Zoë\r\n\r\ntext\r\n", "utf16le"), "  # Zoë\n\ntext"],
    [bytes("\x93Gr\xf6\xdfe\x94"), "“Größe”"],
    [bytes("\xcf\xf0\xe8\xe2\xe5\xf2"), /unsupported_file: .*`encoding`/],
    [bytes("\xcf\xf0\xe8\xe2\xe5\xf2"), "Привет", { encoding: "windows-1251" }],
    ["\x1b[32mgreen\x1b[0m  \ntext", "green\ntext"],
    [file("scan.pdf"), /scanned_pdf: .*OCR/],
    [file("locked.pdf"), /encrypted_file: .*password/],
    [file("lease.pdf").slice(0, 300), /damaged_file: .*PDF/],
    [file("lease.docx").slice(0, 900), /damaged_file: .*cut short/],
    [bytes("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), /unsupported_file: .*\.doc\. Save it as \.docx/],
    [bytes("\x1f\x8b\x08\x01\x02\x03\x04"), /unsupported_file: .*not text/],
    [new Blob([new Uint8Array(32 * 1024 * 1024 + 1)]), /limit_exceeded: .*32 MB/],
    [" \n", /empty_file/],
    [7, /invalid_argument: source/],
  ]);
});

test("totals that are not the last row are read, with a note", async () => {
  const csv = "item,price\na,2\nb,3\nSubtotal,5\nc,1\nTotal,6\nPrices exclude VAT,";
  const [{ rows }, notes] = await withNotes(readTable, csv);
  assert.equal(rows.length, 6);
  assert.match(notes, /look like totals, and were read as data: 4, 6\./);
});
