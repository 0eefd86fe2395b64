import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { marked } from "marked";
import { readDocument } from "thoughtgraph/files";
import { cell, docx, p, run, set, w } from "./docx-parts.mjs";
import { seeded } from "./problems.mjs";

/** A row is a name, a body, its Markdown, what its notes must say (or there are none), and other parts. */
function cases(rows) {
  for (const [name, body, expected, note, parts] of rows) {
    test(name, async () => {
      const notes = [];
      assert.equal(await readDocument(docx(body, parts), { onNote: ({ message }) => notes.push(message) }), expected);
      assert.match(notes.join("\n"), note ?? /^$/);
    });
  }
}

const style = (id, ...content) => `<w:style w:styleId="${id}">${content.join("")}</w:style>`;
const font = (name) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const [up, down] = [set("vertAlign", "superscript"), set("vertAlign", "subscript")];

describe("runs", () => {
  const styles =
    style("Secret", w("rPr", set("vanish"))) +
    style("Child", set("basedOn", "Secret")) +
    style("Loop", set("basedOn", "Loop"));
  cases([
    [
      "symbol fonts",
      p([run("5 "), run("m", font("Symbol")), run("g "), run("\uf0b3", font("Symbol")), run("ü", font("Wingdings"))]),
      "5 μg ≥✓",
    ],
    ["w:sym", p([w("r", '<w:sym w:font="Symbol" w:char="F0B1"/><w:sym w:font="Arial" w:char="00B5"/>')]), "±µ"],
    ["an unknown symbol", p([run("a"), w("r", '<w:sym w:font="Odd" w:char="F041"/>')]), "a�", /symbol font/],
    [
      "struck text",
      p([run("900", set("strike")), run("800", set("dstrike")), run("950", set("strike", 0))]),
      "950",
      /Struck/,
    ],
    [
      "text hidden by styles",
      p([run("a", set("rStyle", "Child")), run("b", set("rStyle", "Loop"))]) +
        p([run("c"), run("d", set("vanish", 0)), run("e", set("rStyle", "Secret"))], set("pStyle", "Secret")),
      "b\n\nde",
      /Hidden/,
      { styles },
    ],
    ["capitals", p([run("dose 5 µg, 5 μg, μέρα", set("caps"))]), "DOSE 5 µG, 5 μG, ΜΈΡΑ"],
    [
      "powers",
      p([
        run("10"),
        run("-", up),
        run("6", up),
        run(" 2"),
        run("n+1", up),
        run(" 1"),
        run("st", up),
        run(" 10"),
        run("3", set("position", 6)),
      ]),
      "10^-6 2^(n+1) 1st 10^3",
    ],
    ["subscripts", p([run("H"), run("2", down), run("O 101"), run("2", down)]), "H2O 101_2"],
    ["a fraction", p([run("2"), run("1", up), run("/"), run("4", down)]), "2 1/4"],
    [
      "hyphens and tabs",
      p(
        [
          run("1"),
          w("r", w("noBreakHyphen")),
          run("2"),
          w("r", w("tab")),
          run("co\xad"),
          w("r", w("softHyphen")),
          run("op"),
        ],
        w("tabs", w("tab")),
      ),
      "1-2\tcoop",
    ],
    [
      "tracked changes",
      p([run("Pay "), w("del", run("9")), w("moveFrom", run("8"))], w("rPr", w("del"))) + p([w("ins", run("7"))]),
      "Pay 7",
      /accepted/,
    ],
    [
      "a link",
      p([`<w:hyperlink r:id="hyperlink">${run("see ")}${run("[1]")}</w:hyperlink>`]),
      "[see \\[1\\]](https://example.org/a%20\\(b\\))",
    ],
    ["a drop cap", p("D", '<w:framePr w:dropCap="drop"/>') + p("rop"), "Drop"],
    [
      "moved off the line",
      p([
        run("1"),
        run("st", set("position", 8)),
        run(" 11"),
        run("2", set("position", -2)),
        run(" A4 and 5", set("position", 6)),
      ]),
      "1st 11_2 A4 and 5",
    ],
    ["ruby", p([w("r", w("ruby", w("rt", run("かん")), w("rubyBase", run("漢"))))]), "漢(かん)"],
    [
      "headings",
      p("A", set("pStyle", "Own")) + p("B #", set("pStyle", "Heading3")),
      "## A\n\n### B \\#",
      undefined,
      { styles: style("Own", w("pPr", set("outlineLvl", 1))) },
    ],
  ]);
});

describe("fields and controls", () => {
  const mark = (type, data = "") => w("r", `<w:fldChar w:fldCharType="${type}">${data}</w:fldChar>`);
  const code = (text) => w("r", w("instrText", text));
  const field = (instruction, result) =>
    mark("begin") + instruction + (result ? mark("separate") + result : "") + mark("end");
  const form = (name, data) => mark("begin", w("ffData", data)) + code(name) + mark("end");
  const control = (properties, content) => w("sdt", w("sdtPr", properties), w("sdtContent", content));
  cases([
    ["a simple field", p([`<w:fldSimple w:instr="SEQ Table">${run("4")}</w:fldSimple>`]), "4"],
    [
      "nested fields",
      p([field(code("IF ") + field(code("REF a"), run("1")) + code(" = 1"), field(code("REF b"), run("yes")))]),
      "yes",
    ],
    [
      "a link field",
      p([field(code("HYPER") + code('LINK "https://a.org" \\l "b"'), run("here"))]),
      "[here](https://a.org#b)",
    ],
    ["unseen fields", p([run("a"), field(code('XE "b"')), field(code("SET c 5"), run("5"))]), "a"],
    ["a symbol field", p([field(code('SYMBOL 163 \\f "Symbol"'))]), "≤"],
    ["a field without a value", p([run("Due"), field(code("DATE"))]), "Due", /no stored value/],
    ["a field that never ends", p([run("a"), mark("begin"), code("REF")]) + p("b"), "a\n\nb", /field/],
    [
      "a drop-down",
      p([form("FORMDROPDOWN", w("ddList", set("result", 1), set("listEntry", 30), set("listEntry", 60)))]),
      "60",
    ],
    [
      "check boxes",
      p([
        form("FORMCHECKBOX", w("checkBox", set("default", 1), set("checked", 0))),
        control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', run("☒")),
        run("(a)"),
      ]),
      "[ ][x]\\(a)",
    ],
    ["a control left empty", control(w("showingPlcHdr"), p("Choose")), "Choose", /not filled in/],
  ]);
});

describe("what stands beside the text", () => {
  const box = w("txbxContent", p("Boxed"));
  const m = (name, ...content) => `<m:${name}>${content.join("")}</m:${name}>`;
  const x = (text) => m("r", m("t", text));
  const refer = (kind, id) => w("r", `<w:${kind}Reference w:id="${id}"/>`);
  cases([
    [
      "a text box",
      p([
        run("Be"),
        w(
          "r",
          `<mc:AlternateContent><mc:Choice>${w("drawing", box)}</mc:Choice><mc:Fallback>${w("pict", box)}</mc:Fallback></mc:AlternateContent>`,
        ),
        run("fore"),
      ]),
      "Before\n\nBoxed",
    ],
    [
      "an equation",
      p([m("oMath", x("2"), m("f", m("num", x("a+1")), m("den", m("sSup", m("e", x("x")), m("sup", x("2"))))))]),
      "2 (a+1)/(x^2)",
      /Equations/,
    ],
    [
      "notes",
      p([run("a"), refer("endnote", 2), refer("footnote", 5)]),
      "a[^i][^1]\n\n[^1]: One\n\n    Two\n\n[^i]: End",
      undefined,
      {
        footnotes: `<w:footnote w:id="5">${p("One")}${p("Two")}</w:footnote>`,
        endnotes: `<w:endnote w:id="2">${p("End")}</w:endnote>`,
      },
    ],
    ["a lost note", p([run("a"), refer("footnote", 5)]), "a[^1]\n\n[^1]:", /missing/],
    [
      "what is not read",
      p([run("a"), w("r", w("drawing", "<a:blip/>"), w("commentReference"))]) + w("altChunk"),
      "a",
      /Images.*Comments.*headers.*Charts.*inserted/s,
      { header: "", chart: "" },
    ],
  ]);

  test("images alone are an error", () =>
    assert.rejects(readDocument(docx(p([w("r", w("drawing", "<a:blip/>"))]))), /only images/));
});

describe("tables", () => {
  const head = w("tr", cell("A"), cell("B"), cell("C"));
  const table = (...rows) => w("tbl", head, ...rows);
  const lines = (...rows) => ["| A | B | C |", "| --- | --- | --- |", ...rows].join("\n");
  cases([
    ["a late start", table(w("tr", w("trPr", set("gridBefore", 1)), cell("1"))), lines("|  | 1 |  |")],
    [
      "merged cells",
      table(
        w("tr", cell("1", set("gridSpan", 2) + set("vMerge", "restart")), cell("2")),
        w("tr", cell("old", set("gridSpan", 2) + w("vMerge")), cell("3")),
      ),
      lines("| 1 |  | 2 |", "|  |  | 3 |"),
    ],
    ["a deleted row", table(w("tr", w("trPr", w("del")), cell("1"))), lines(), /accepted/],
    [
      "wrapped rows and cells",
      table(w("sdt", w("sdtContent", w("tr", w("sdt", w("sdtContent", cell("a|b"))), w("tc", p("100"), p("200")))))),
      lines("| a\\|b | 100; 200 |  |"),
    ],
    [
      "a table in a cell",
      table(w("tr", w("tc", table(w("tr", cell("1"), cell("2"), cell("3")))), cell("4"))),
      lines("| A \\| B \\| C; 1 \\| 2 \\| 3 | 4 |  |"),
      /inside a cell/,
    ],
    [
      "a row wider than the first",
      w("tbl", w("tr", cell("A")), w("tr", cell("1"), cell("2"))),
      "| A |  |\n| --- | --- |\n| 1 | 2 |",
    ],
  ]);
});

describe("text stays text", () => {
  const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };
  const lineByLine = (text) => p(text.split("\n").map((line, i) => (i ? w("r", w("br")) : "") + run(line)));

  async function assertRendersAsItIs(text) {
    const markdown = await readDocument(docx(lineByLine(text)));
    const html = marked.parse(markdown).match(/^<p>([^<]*)<\/p>\n$/)?.[1];
    assert.equal(
      html?.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]),
      text,
      `${JSON.stringify(text)} gave ${JSON.stringify(markdown)}`,
    );
  }

  for (const text of [
    "# 1",
    "> 5",
    "- 5 degrees",
    "1984. A year",
    "___",
    "a\n===",
    "a | b\n--- | ---",
    "```\na",
    "2*3*4",
    "__init__",
    "~5 to~7",
    "<b>",
    "&amp;",
    "[a](b)",
    "[a]: b",
    "a\\*",
    "`a`",
  ]) {
    test(JSON.stringify(text), () => assertRendersAsItIs(text));
  }

  test("any mix of signs", async () => {
    const random = seeded(1);
    const signs = [..."ab1  \n*_~`\\[]()<>#-+=|:!&."];
    for (let round = 0; round < 1500; round++) {
      const text = Array.from({ length: 9 }, () => signs[random(signs.length)])
        .join("")
        .replace(/\s*\n\s*/g, "\n")
        .trim();
      if (!/^1[.)] /.test(text)) await assertRendersAsItIs(text);
    }
  });

  cases([
    [
      "harmless signs get no backslash",
      p("a_b_c, 2 * 3, 5* hotel, x < 3, [1], R&D, C:\\dir, Name: ____ Date: ____"),
      "a_b_c, 2 * 3, 5* hotel, x < 3, [1], R&D, C:\\dir, Name: ____ Date: ____",
    ],
    ["typed lists are lists", ["1.\ta", "2. b", "- c", "- d"].map((text) => p(text)).join(""), "1. a\n2. b\n- c\n- d"],
  ]);
});
