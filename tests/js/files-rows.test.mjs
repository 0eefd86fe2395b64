import assert from "node:assert/strict";
import { test } from "node:test";
import { readRowsOrItems, readTable } from "thoughtgraph/files";

test("a table keeps every column and row, whatever its names and empty cells", async () => {
  const text = "id,note,note,,__proto__,2024\n1,,b,c,d,5\n2,a,,,,\n,,,,,7\n";
  const { items, ...rest } = await readRowsOrItems(text, { header: true });
  const columns = ["id", "note", "note (2)", "Column 4", "__proto__", "2024"];
  assert.deepEqual(rest, { columns, format: "table", header: true });
  assert.deepEqual(
    items.map((row) => columns.map((column) => row[column])),
    [
      ["1", "", "b", "c", "d", "5"],
      ["2", "a", "", "", "", ""],
      ["", "", "", "", "", "7"],
    ],
  );
});

test("a list, and a lone column without a name, give strings", async () => {
  const cities = ["Paris, France", "Rome, Italy"];
  for (const [source, options, how] of [
    [cities.join("\n"), {}, { format: "list" }],
    [JSON.stringify(cities), {}, { format: "table" }],
    [`"${cities.join('"\n"')}"`, { name: "a.csv" }, { format: "table", header: false }],
  ]) {
    assert.deepEqual(await readRowsOrItems(source, options), { items: cities, columns: [], ...how });
  }
  assert.deepEqual((await readRowsOrItems("a,b\nc,d", { format: "list" })).items, ["a,b", "c,d"]);
});

test("everyRow passes over no title, units or total", async () => {
  const text = "Firms\nname,staff\n,(people)\nShell,9\nEni,3\nTotal,10";
  assert.equal((await readTable(text)).rows.length, 2);
  assert.equal((await readTable(text, { everyRow: true, header: false })).rows.length, 6);
  const { columns, rows } = await readTable(text, { everyRow: true, header: true });
  assert.deepEqual([columns, rows.length], [["Firms", "Column 2"], 5]);
  for (const list of ["Read this:\ntea\ncake", "Read this:\n- tea\n- cake"])
    assert.deepEqual((await readRowsOrItems(list, { everyRow: true })).items, ["Read this:", "tea", "cake"]);
});

test("cells copied from a spreadsheet may start with a quotation mark", async () => {
  const { items } = await readRowsOrItems('review\tstars\n"Great" value\t5\nToo "small"\t2\n"Meh\t\n');
  assert.deepEqual(items, [
    { review: '"Great" value', stars: "5" },
    { review: 'Too "small"', stars: "2" },
    { review: '"Meh', stars: "" },
  ]);
});
