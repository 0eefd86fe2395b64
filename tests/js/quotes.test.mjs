import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { readCases } from "./cases.mjs";

const tg = await load();

for (const { about, text, exact = {}, slips = {}, absent = [] } of readCases("quotes.jsonl")) {
  test(`quotes: ${about}`, () => {
    const quotes = [...Object.keys(exact), ...Object.keys(slips), ...absent];
    assert.deepEqual(
      tg.findQuotes(text, quotes).map((found) => found && [found.quote, found.exact]),
      [
        ...Object.values(exact).map((words) => [words, true]),
        ...Object.values(slips).map((words) => [words, false]),
        ...absent.map(() => null),
      ],
    );
  });
}

test("a quote has its first place, and `others` only if there are more", () => {
  assert.deepEqual(tg.findQuotes("Net 30, or NET 30 days", ["net 30", "days"]), [
    { span: { start: 0, end: 6 }, quote: "Net 30", exact: true, others: [{ start: 11, end: 17 }] },
    { span: { start: 18, end: 22 }, quote: "days", exact: true },
  ]);
  assert.equal(tg.findQuote("", "net"), null);
  assert.deepEqual(tg.findQuotes("Net 30", []), []);
});

test("spans count UTF-16 units, whatever stands before and in them", () => {
  for (const odd of ["😀", "\ud83d", "\ude00", "\ude00\ud83d", "\ufeff", "\0", "e\u0301", "𠮷"]) {
    const quote = `pays ${odd} 中文 twice`;
    const text = `${`${odd} `.repeat(200)}${quote} ${odd}`;
    const start = text.indexOf(quote);
    assert.deepEqual(tg.findQuote(text, quote), { span: { start, end: start + quote.length }, quote, exact: true });

    const parts = tg.splitText(text, { tokens: 20 });
    assert.ok(parts.length > 5);
    assert.equal(parts.map((part) => part.text).join(" "), text);
  }
});

test("splitText gives parts with their spans", () => {
  assert.deepEqual(tg.splitText(" Aa bb cc. Dd ee ff. Gg hh ii.", { tokens: 10, overlap: 5 }), [
    { span: { start: 1, end: 20 }, text: "Aa bb cc. Dd ee ff." },
    { span: { start: 11, end: 30 }, text: "Dd ee ff. Gg hh ii." },
  ]);
  assert.deepEqual(tg.splitText(" \n", { tokens: 10 }), []);
});

test("an overlap starts with a whole line of a plain table", () => {
  const text = Array.from({ length: 300 }, (_, i) => `P${1000 + i} | Shop ${i} | ${i}.50`).join("\n");
  for (const part of tg.splitText(text, { tokens: 400, overlap: 50 })) assert.match(part.text, /^P\d{4} \|/);
});

test("a caller's mistake is named", () => {
  for (const [call, message] of [
    [() => tg.findQuote(undefined, "a"), /^text must be a string/],
    [() => tg.findQuote(new Date(0), "a"), /^text must be a string/],
    [() => tg.findQuote("a", ["a"]), /^quote must be a string/],
    [() => tg.findQuotes("a", "a"), /^quotes must be an array/],
    [() => tg.findQuotes("a", ["a", null]), /^quotes\[1\] /],
    [() => tg.splitText("a"), /^options/],
    [() => tg.splitText("a", 100), /^options must be an object/],
    [() => tg.splitText("a", { tokens: 0 }), /^options\.tokens .* 4/],
    [() => tg.splitText("a", { tokens: 10, overlap: 6 }), /^options\.overlap .* 0 to 5/],
    [() => tg.splitText("a", { tokens: 10, overlay: 2 }), /overlay/],
  ]) {
    assert.throws(call, { code: "invalid_argument", message });
  }
  assert.throws(() => tg.findQuote("a".repeat(33 << 20), "a"), { code: "limit_exceeded" });
});
