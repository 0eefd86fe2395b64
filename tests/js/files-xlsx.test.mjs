import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { readDocument, readItems, readNumberList, readSheetNames, readTable } from "thoughtgraph/files";
import { cases, withNotes } from "./file-cases.mjs";
import { sheetData, workbook } from "./workbooks.mjs";

const styled = (value, style = 1) => `<c s="${style}"><v>${value}</v></c>`;
const column = (cells, options) => workbook({ Data: sheetData(["value"], ...cells.map((cell) => [cell])) }, options);

test("a workbook that another program saved", async () => {
  const [table, notes] = await withNotes(
    readTable,
    readFileSync(new URL("../cases/files/tickets.xlsx", import.meta.url)),
  );
  assert.deepEqual(table.columns, ["id", "subject", "opened"]);
  assert.deepEqual(table.rows[0], ["007", "Login fails", "2026-03-04"]);
  assert.match(notes, /stands above the table/);
});

describe("numbers as shown", () => {
  for (const [value, format, shown, from1904] of [
    [7, "00000", "00007"],
    ["1234567890123456789", 0, "1234567890123456789"],
    ["1234567890123456789", 1, "1234567890123456789"],
    ["1.23456789012345E+14", 0, "123456789012345"],
    ["1.23456789012345E+18", 1, "1234567890123450000"],
    ["0.30000000000000004", 0, "0.3"],
    [0.125, 10, "12.50%"],
    [1234.5, "#,##0.00 [$€-407]", "1,234.50 €"],
    [-3, 39, "(3.00)"],
    [-3, "0.00;[Red]0.00", "-3.00"],
    [-3, "0.00_);[Red](0.00)", "(3.00)"],
    [-3, "0;[Red]-0", "-3"],
    [46085, 14, "2026-03-04"],
    [46085.75, 22, "2026-03-04 18:00"],
    [46085, 31, "2026-03-04"],
    [46085, "[$-F800]dddd, mmmm dd, yyyy", "2026-03-04"],
    [46085, "dd/mm/yyyy", "04/03/2026"],
    [46085, "[$-407]d/ mmmm yyyy", "4. März 2026"],
    ["1234567890123456", 1, "1234567890123456"],
    [44623, 14, "2026-03-04", true],
    [1.5, 46, "36:00:00", true],
    [-0.25, "h:mm", "-6:00", true],
  ]) {
    test(`${value} in format ${format} is ${shown}`, async () => {
      assert.deepEqual(await readItems(column([styled(value)], { formats: [format], from1904 })), [shown]);
    });
  }
});

describe("other cells", () => {
  const run = (text, property = "") => `<r><rPr>${property}</rPr><t>${text}</t></r>`;
  const strings = [
    "<t>東京</t><rPh><t>トウキョウ</t></rPh>",
    "<t>a_x000D_\nb _x005F_x000D_</t>",
    run("10") + run("6", '<vertAlign val="superscript"/>'),
    run("900", "<strike/>") + run("950", '<strike val="0"/>'),
  ];
  for (const [cell, shown, note = /^$/] of [
    ['<c t="s"><v>0</v></c>', "東京"],
    ['<c t="s"><v>1</v></c>', "a\nb _x000D_"],
    ['<c t="s"><v>2</v></c>', "10^6"],
    ['<c t="s"><v>3</v></c>', "950", /Struck-out text .*A2/],
    ['<c t="b"><v>0</v></c>', "FALSE"],
    ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
    ['<c t="str"><f>A1</f><v>x</v></c>', "x"],
    ['<c t="str"><f>""</f><v></v></c>', ""],
    ["<c><f>2+3</f><v/></c>", "", /no saved result.*A2/],
    ['<c t="d" s="1"><v>2026-03-04T00:00:00</v></c>', "2026-03-04"],
    [styled(5, 2), "", /format or a merged cell hides: A2/],
    [styled("1.23456789012345E+18", 0), "1234567890123450000", /may be rounded: A2/],
  ]) {
    test(cell, async () => {
      const book = workbook({ Data: sheetData(["a", "b"], [cell, 1]) }, { strings, formats: [14, ";;;"] });
      const [{ rows }, notes] = await withNotes(readTable, book, { header: true });
      assert.deepEqual(rows, [[shown, "1"]]);
      assert.match(notes, note);
    });
  }
});

describe("the shape of a sheet", () => {
  const at = (address, value) => `<c r="${address}" t="str"><v>${value}</v></c>`;
  const rows = [
    ["a", "b"],
    ["x", 1],
    ["y", 2],
  ];
  for (const [about, xml, expected, note] of [
    [
      "a stray cell",
      sheetData(...rows, `<row r="1048576">${at("XFD1048576", "z")}</row>`),
      ["x,1", "y,2"],
      /XFD1048576 "z"/,
    ],
    ["sparse rows", sheetData([at("C1", "a"), "b"], [at("D2", 1)], [at("C3", "y")]), [",1", "y,"], /^$/],
    ["a hidden row", sheetData(...rows, `<row hidden="1">${at("A4", "z")}</row>`), ["x,1", "y,2"], /hidden rows .*: 4/],
    [
      "a hidden column",
      `<cols><col min="3" max="9" hidden="true"/></cols>${sheetData(...rows.map((row) => [...row, 9]))}`,
      ["x,1", "y,2"],
      /hidden columns .*: C/,
    ],
    ["merged cells", `${sheetData(...rows)}<mergeCells><mergeCell ref="A2:A3"/></mergeCells>`, ["x,1", ",2"], /A2:A3/],
  ]) {
    test(about, async () => {
      const [table, notes] = await withNotes(readTable, workbook({ Data: xml }));
      assert.deepEqual([table.columns, ...table.rows].map(String), ["a,b", ...expected]);
      assert.match(notes, note);
    });
  }
});

test("a range that is formatted as a table gives the header", async () => {
  const book = workbook({ Data: sheetData(["Made by", "Ann"], ["name", "2024"], ["x", "y"]) }, { table: "A2:B3" });
  const [table, notes] = await withNotes(readTable, book);
  assert.deepEqual(table, { columns: ["name", "2024"], rows: [["x", "y"]] });
  assert.match(notes, /above row 2/);
});

describe("the choice of a sheet", () => {
  const sheets = { Empty: sheetData(), Old: sheetData(["x"]), May: sheetData(["y"]), June: sheetData(["z"]) };
  const book = workbook(sheets, { hidden: ["Old"] });
  cases(readSheetNames, [
    [book, ["May", "June"]],
    ["a,b", []],
  ]);
  cases(readItems, [
    [book, /ambiguous_sheet: .*"May", "June"/],
    [book, ["z"], { sheet: 1 }],
    [book, ["y"], { sheet: "MAY" }],
    [book, ["x"], { sheet: "Old" }],
    [book, /unknown_sheet: .*"May", "June"/, { sheet: 2 }],
    [book, /invalid_argument: options.sheet/, { sheet: true }],
    [workbook({ Empty: sheetData() }), /empty_file/],
    [book.slice(0, 600), /damaged_file/],
    [column(['<c t="s"><v>9</v></c>']), /damaged_file/],
  ]);
  cases(readDocument, [
    [book, "# May\n\ny\n\n# June\n\nz"],
    [book, "z", { sheet: "June" }],
    [workbook({ A: sheetData(["Title"], ["a", "b"], ["x|y", 1]) }), "Title\n\n| a | b |\n| --- | --- |\n| x\\|y | 1 |"],
  ]);

  test("hidden sheets are named in a note", async () => {
    const [items, notes] = await withNotes(readItems, workbook(sheets, { hidden: ["Old", "May"] }));
    assert.deepEqual(items, ["z"]);
    assert.match(notes, /hidden sheets .*"Old", "May"/);
  });
});

describe("readNumberList takes the stored number", () => {
  for (const [format, values, expected, note, options] of [
    ["#,##0", [1234, 5], [1234, 5], /^$/],
    ["0.000", [1.234, 5], [1.234, 5], /^$/, { decimal: "," }],
    ["0", [2.5, 7], [2.5, 7], /as stored.*"3" in row 2 is 2.5/],
    ['0.0,"k"', [1200, 3400], [1200, 3400], /^Numbers were read as stored/],
    ["0;0", [-3, 3], [-3, 3], /as stored/],
    ["0%", [0.07, 0.125], [7, 12.5], /unit "%"/],
    [44, [0, -1234.5], [0, -1234.5], /unit "\$"/],
  ]) {
    test(`format ${format}`, async () => {
      const book = column(
        values.map((value) => styled(value)),
        { formats: [format] },
      );
      const [numbers, notes] = await withNotes(readNumberList, book, options);
      assert.deepEqual(numbers, expected);
      assert.match(notes, note);
    });
  }

  cases(readNumberList, [
    [column([styled(46085)], { formats: [14] }), /not_a_number: .*2026-03-04/],
    [column([styled(46085)], { formats: ["yyyymmdd"] }), /not_a_number: .*date/],
    [column([1, styled("9007199254740993", 0)]), /not_a_number: .*too large/],
    [column([1, styled(0.5)], { formats: [9] }), /not_a_number: .*mixes units/],
    [column([1.5, "1,234"]), /ambiguous_number/],
    [workbook({ A: sheetData([styled(2.5)], [styled(7)]) }, { formats: [1] }), [2.5, 7], { format: "list" }],
  ]);
});
