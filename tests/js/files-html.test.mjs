import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { readDocument, readItems, readNumberList, readSheetNames, readTable } from "thoughtgraph/files";
import { cases, withNotes } from "./file-cases.mjs";

const name = "page.html";
const bytes = (text) => Buffer.from(text, "latin1");
const pages = (read, rows) =>
  cases(
    read,
    rows.map(([html, expected, options]) => [html, expected, { name, ...options }]),
  );
const table = (...rows) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => (cell.startsWith("<t") ? cell : `<td>${cell}`)).join("")}`).join("")}</table>`;

describe("text and structure", () => {
  pages(readDocument, [
    [
      "<title>T</title><h2>A <b>b</b>c</h2><p>d\n  e&nbsp;&euro;9<p>f<br>g<script>1</script>",
      "## A bc\n\nd e €9\n\nf\ng",
    ],
    ["<div>1</div><div>2</div><div><br></div><div>3</div>", "1\n2\n\n3"],
    ["<blockquote><p>a<p>b</blockquote>c", "> a\n>\n> b\n\nc"],
    ["<pre>a  b\n  c</pre><p style='white-space:pre-line'>d\ne", "a  b\n  c\n\nd\ne"],
    ["<div style='display:flex'><span>450</span><span>12</span></div>Ar&shy;gen<wbr>tina", "450 12\nArgentina"],
    ["10<sup>6</sup> 2<sup>n</sup> 1<sup>st</sup> H<sub>2</sub>O 101<sub>2</sub>", "10^6 2^n 1st H2O 101_2"],
    ["10<span style='vertical-align:super'>-3</span> <sup>1</sup>5", "10^-3 ^1 5"],
    ["<math><msup><mn>10</mn><mn>6</mn></msup><mo>+</mo><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "10^6+ 1/2"],
    ["<select><option>30<option selected>60</select>days<input type=checkbox checked>", "60 days [x]"],
    ["<?xml version='1.0'?><html><head><script src='a'/></head><body>a</body></html>", "a"],
    [
      "5 <span style='font-family:Symbol'>m<i style='font:9pt Arial'>g</i></span> <font face='Segoe UI Symbol'>m",
      "5 μg m",
    ],
    ["3<sup>1</sup>/<sub>2</sub> 10<sup>–3</sup><pre>10<sup>6</sup></pre>", "3 1/2 10^–3\n\n10^6"],
    ["$<b style='display:inline-block'>450</b><b style='float:right'>12</b>", "$450 12"],
    ["<div>Rent<span style='float:right'>900</span></div>", "Rent 900"],
    ["<script>app()</script>", /empty_file/],
    ["<br>".repeat(1_000_000), /limit_exceeded: .*million/],
    ["<div>".repeat(5000), /limit_exceeded: .*600/],
  ]);
});

describe("lists have the numbers that a browser shows", () => {
  pages(readDocument, [
    ["<ol start=4><li>a<li value=9><p>b</p><ul><li>c</ul><li>d</ol>", "4. a\n9. b\n   - c\n10. d"],
    ["<ol reversed><li>a<li hidden>x<li>b</ol>", "2. a\n1. b"],
    ["<ol type=A start=26><li>a<li>b</ol>", "Z. a\nAA. b"],
    ["<style>ol ol{list-style:lower-roman}</style><ol><li>a<ol start=4><li>b</ol></ol>", "1. a\n   iv. b"],
    ["<ol><li><s>a</s><li>b</ol>", "2. b"],
    [
      `<style>ol{counter-reset:n;list-style:none}li:before{counter-increment:n;content:counters(n,".")}</style>
       <ol><li>a<li>b<ol><li>c</ol><li>d</ol>`,
      "1 a\n2 b\n   2.1 c\n3 d",
    ],
  ]);
});

describe("what is not shown is left out, with a note", () => {
  for (const html of [
    "<span hidden>900</span>",
    "<del>900</del>",
    "<span style='TEXT-DECORATION: line-through'>900</span>",
    "<span style='opacity:0'>900</span>",
    "<span style='max-height:0;overflow:hidden'>900</span>",
    "<style>/* } */ p>.a.b{display:none!important}</style><span class='b a' style='display:inline'>900</span>",
    "<style>@media screen and (min-width:600px){#a{visibility:hidden}}</style><span id=a>900</span>",
  ]) {
    test(html, async () => {
      const [text, notes] = await withNotes(readDocument, `<p>$${html}950`, { name });
      assert.equal(text, "$950");
      assert.match(notes, /left out: "900"/);
    });
  }

  pages(readDocument, [
    ["<style>.a.on{display:block}.a{display:none}</style><p class='a on'>a<p class=a>b", "a"],
    ["<style>@media print{p{display:none}}p:hover,p::after{display:none}body{display:none}</style><p>a", "a"],
    ["<div style='font-size:0'>a<p style='font-size:14px'>b</p></div>", "b"],
    ["<div style='font:0/0 a'>a<p style='font:bold 1rem Arial'>b</p></div>", "b"],
    ["<style>p:nth-child(2),p:nth-of-type(3),hr+p,p:nth-child(x){display:none}</style><p>a<p>b<hr><p>c<p>d", "a\n\nd"],
    ["<style>.loss::before{content:'\\2212'}</style><b class=loss>5</b>", "−5"],
  ]);
});

describe("tables", () => {
  const prices = table(["<th>item", "<th>2024"], ["Tea", "1,200.5"], ["a|b", "3"]);
  const two = `${prices}<table><caption>Staff</caption><tr><th>name<tr><td>Ann</table>`;
  pages(readDocument, [
    [prices, "| item | 2024 |\n| --- | --- |\n| Tea | 1,200.5 |\n| a\\|b | 3 |"],
    [table([`<h1>News</h1>${table(["5", "200"])}`], ["end"]), "# News\n\n5 | 200\n\nend"],
  ]);
  pages(readTable, [
    [
      table(
        ["<th rowspan=2>land", "<th colspan=2>2024"],
        ["<th>Q1", "<th>Q2"],
        ["<td rowspan=2>Peru", "1", "2"],
        ["<td colspan=2>3"],
      ),
      {
        columns: ["land", "2024 Q1", "2024 Q2"],
        rows: [
          ["Peru", "1", "2"],
          ["", "3", ""],
        ],
      },
    ],
    [table([table(["a", "b"], ["<p>x<p>y", "1"])]), { columns: ["a", "b"], rows: [["x\ny", "1"]] }],
    [table(["name"], ["Ann"]), { columns: ["name"], rows: [["Ann"]] }],
    [two, /ambiguous_sheet: .*"Table 1", "Staff"/],
    [two, { columns: ["name"], rows: [["Ann"]] }, { sheet: "staff" }],
    ["<p>No table here", /unsupported_file: .*no table/],
  ]);
  pages(readSheetNames, [[two, ["Table 1", "Staff"]]]);
  pages(readNumberList, [[`<p>Prices</p>${prices}`, [1200.5, 3]]]);
  pages(readItems, [["<h1>Ideas</h1><ul><li>one<li>two</ul>", ["one", "two"]]]);
});

describe("encodings", () => {
  pages(readDocument, [
    [bytes("<meta charset=windows-1251><p>\xcf\xf0\xe8"), "При"],
    [bytes('<!-- <meta charset=koi8-r> --><meta content="text/html; charset=iso-8859-1"><p>\x809'), "€9"],
    [Buffer.from("<meta charset=windows-1252><p>é"), "é"],
    [Buffer.from("\ufeff<meta charset=utf-8><p>é", "utf16le"), "é"],
  ]);
});

describe("what is taken for a page", () => {
  const page = "<!-- saved --><!DOCTYPE html><p>a</p>";
  cases(readDocument, [
    [bytes(page), "a"],
    [page, page],
    [bytes(page), page, { name: "a.txt" }],
    [bytes("<p>a</p> is a paragraph"), "<p>a</p> is a paragraph"],
  ]);
  cases(readItems, [[bytes(table(["id", "name"], ["1", "Ann"])), ["Ann"], { name: "export.xls" }]]);
});
