import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { placeIn, readDocument, readNamedDocument, readRows } from "thoughtgraph/files";
import { pageStarts } from "../../dist/files/places.js";
import { cases } from "./file-cases.mjs";
import { at, pdf } from "./files-pdf-maker.mjs";

test("a PDF has its name and its pages, with or without text", async () => {
  const pages = [[], at(50, 300, "Rent is due.  "), [], at(50, 400, "Notice is 90 days."), []];
  const file = new File([pdf(pages)], "lease.pdf");
  const document = await readNamedDocument(file);
  assert.equal(document.text, await readDocument(file));
  const notice = document.text.indexOf("Notice");
  assert.deepEqual(document.pages, [0, 0, notice, notice, document.text.length]);
  assert.equal(placeIn(document, notice - 1), "lease.pdf, page 2");
  assert.equal(placeIn(document, notice), "lease.pdf, page 4");
});

test("other files have no pages", async () => {
  assert.deepEqual(await readNamedDocument("a\r\n", { name: "a.txt" }), { name: "a.txt", text: "a" });
});

test("pages are found after white space was trimmed, and inside a word", () => {
  assert.deepEqual(
    pageStarts(["\n", "\n  a😀  \n\n", "", "Argen", "tina \n", " "], "  a😀\n\nArgentina"),
    [0, 0, 7, 7, 12, 16],
  );
});

test("placeIn leaves out what is not known, and refuses a place outside the text", () => {
  assert.equal(placeIn({ name: "a.txt", text: "ab" }, 1), "a.txt");
  assert.equal(placeIn({ name: "", text: "ab", pages: [0, 1, 2] }, 2), "page 2");
  assert.equal(placeIn("ab", 0), "");
  for (const offset of [-1, 3, 0.5]) assert.throws(() => placeIn("ab", offset), { code: "invalid_argument" });
  assert.throws(() => placeIn(null, 0), { code: "invalid_argument" });
});

describe("readRows keeps every column", () => {
  cases(readRows, [
    ["a,a,a (2),,Column 4\n1,2,3,4,5", [{ a: "1", "a (3)": "2", "a (2)": "3", "Column 4": "4", "Column 4 (2)": "5" }]],
    ["__proto__,constructor\n1,2", [JSON.parse('{"__proto__": "1", "constructor": "2"}')]],
    [
      '[{"": 1, "b": 2}, {"b": 3}]',
      [
        { "Column 1": "1", b: "2" },
        { "Column 1": "", b: "3" },
      ],
    ],
    ["a,b", []],
  ]);
});
