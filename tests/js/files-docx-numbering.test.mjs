import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { marked } from "marked";
import { readDocument, readItems } from "thoughtgraph/files";
import { docx, p, run, set, w } from "./docx-parts.mjs";

const level = (i, format, pattern, more = "", start = 1) =>
  `<w:lvl w:ilvl="${i}">${set("start", start)}${set("numFmt", format)}${set("lvlText", pattern)}${more}</w:lvl>`;
const abstract = (id, ...content) => `<w:abstractNum w:abstractNumId="${id}">${content.join("")}</w:abstractNum>`;
const list = (id, of, more = "") => `<w:num w:numId="${id}">${set("abstractNumId", of)}${more}</w:num>`;
const override = (i, content) => `<w:lvlOverride w:ilvl="${i}">${content}</w:lvlOverride>`;
const inList = (id, i = 0) => w("numPr", set("ilvl", i), set("numId", id));
const items = (id, ...levels) => levels.map((i) => p("x", inList(id, i))).join("");
const oneList = (...levels) => abstract(1, ...levels) + list(1, 1);
const style = (id, ...content) => `<w:style w:styleId="${id}">${content.join("")}</w:style>`;

async function labels(body, numbering, styles = "") {
  const text = await readDocument(docx(body, { numbering, styles }));
  return text
    .replace(/<!-- -->|\bx\b|\\/g, "")
    .trim()
    .split(/\s+/)
    .join(" ");
}

describe("formats", () => {
  for (const [format, n, expected] of [
    ["lowerLetter", 28, "bb"],
    ["upperRoman", 1994, "MCMXCIV"],
    ["decimalZero", 7, "07"],
    ["ordinal", 112, "112th"],
    ["ordinal", 23, "23rd"],
    ["cardinalText", 21, "Twenty-one"],
    ["ordinalText", 40, "Fortieth"],
    ["chineseCounting", 12, "十二"],
    ["chineseCountingThousand", 1010, "一千〇一十"],
    ["japaneseCounting", 111, "百十一"],
    ["chineseLegalSimplified", 12, "壹拾贰"],
    ["decimalEnclosedCircle", 20, "⑳"],
    ["decimalFullWidth", 10, "１０"],
    ["ganada", 3, "다"],
    ["russianLower", 10, "к"],
    ["hebrew1", 15, "טו"],
    ["upperLetter", 2e9, "2000000000"],
  ]) {
    test(`${format} ${n}`, async () =>
      assert.equal(await labels(items(1, 0), oneList(level(0, format, "(%1)", "", n))), `(${expected})`));
  }

  test("an unknown one is given in figures, with a note", async () => {
    const notes = [];
    const file = docx(items(1, 0), { numbering: oneList(level(0, "bahtText", "%1.")) });
    assert.equal(await readDocument(file, { onNote: ({ message }) => notes.push(message) }), "1. x");
    assert.match(notes.join(), /in figures/);
  });
});

describe("counting", () => {
  const clauses = [level(0, "decimal", "%1."), level(1, "decimal", "%1.%2"), level(2, "lowerLetter", "(%3)")];
  const plain = oneList(...clauses);
  const styled = (...ids) => ids.map((id) => p("x", set("pStyle", id))).join("");
  for (const [name, body, numbering, expected, styles] of [
    ["levels", items(1, 0, 1, 2, 2, 1, 2, 0, 1), plain, "1. 1.1 (a) (b) 1.2 (a) 2. 2.1"],
    ["a level left out", items(1, 1, 0, 2, 1), plain, "1.1 2. (a) 2.2"],
    ["lists of one definition", items(1, 0) + items(2, 0), plain + list(2, 1), "1. 2."],
    [
      "a restart",
      items(1, 0, 0) + items(2, 0, 0) + items(1, 0),
      plain + list(2, 1, override(0, set("startOverride", 7))),
      "1. 2. 7. 8. 9.",
    ],
    [
      "an overridden level",
      items(1, 0) + items(2, 0),
      plain + list(2, 1, override(0, level(0, "upperLetter", "%1)"))),
      "1. B)",
    ],
    [
      "a level that never restarts",
      items(1, 0, 1, 0, 1),
      oneList(clauses[0], level(1, "decimal", "%1.%2", set("lvlRestart", 0))),
      "1. 1.1 2. 2.2",
    ],
    [
      "legal style",
      items(1, 0, 1),
      oneList(level(0, "upperRoman", "Part %1", w("rPr", w("caps"))), level(1, "decimalZero", "%1.%2", w("isLgl"))),
      "PART I 1.01",
    ],
    [
      "styles",
      styled("A", "B", "C") + p("x", set("pStyle", "A") + inList(0)),
      oneList(clauses[0], level(1, "decimal", "%1.%2", set("pStyle", "B"))),
      "1. 1.1 1.2",
      style("A", w("pPr", w("numPr", set("numId", 1)))) +
        style("B", set("basedOn", "A")) +
        style("C", set("basedOn", "B")),
    ],
    [
      "a list style",
      items(2, 0, 1),
      plain + abstract(2, set("numStyleLink", "L")) + list(2, 2),
      "1. 1.1",
      style("L", w("pPr", inList(1))),
    ],
    ["a deleted item", p([], inList(1) + w("rPr", w("del"))) + items(1, 0), plain, "1."],
    ["a struck item", p([run("old", w("strike"))], inList(1)) + items(1, 0), plain, "2."],
    ["an empty cell", w("tbl", w("tr", w("tc", p([], inList(1))))), plain, "| 1. | | --- |"],
  ]) {
    test(name, async () => assert.equal(await labels(body, numbering, styles), expected));
  }
});

test("a renderer shows Word's numbers", async () => {
  const numbering =
    oneList(level(0, "decimal", "%1.", "", 9), level(1, "decimal", "%2.", "", 3), level(2, "decimalZero", "%3.")) +
    list(2, 1, override(0, set("startOverride", 1)));
  const markdown = await readDocument(docx(items(1, 0, 0, 1, 2) + items(2, 0), { numbering }));
  const html = marked.parse(markdown).replace(/<\/?p>|<\/li>|\n/g, "");
  assert.equal(html, '<ol start="9"><li>x<li>x<ol start="3"><li>x01. x</ol></ol><!-- --><ol><li>x</ol>');
});

test("the items of a list have neither labels nor escapes", async () => {
  const numbering =
    oneList(level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)")) +
    list(2, 1, override(0, set("startOverride", 1)));
  const file = docx(p("2*3*4", inList(1)) + p("<b>", inList(1, 1)) + p("# 1", inList(2)), { numbering });
  assert.deepEqual(await readItems(file), ["2*3*4", "<b>", "# 1"]);
});
