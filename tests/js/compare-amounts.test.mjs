// How the playground reads budgets and prices, and writes costs, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const importSource = async (name) =>
  (await runnerImport(fileURLToPath(new URL(`../../${name}`, import.meta.url)))).module;

const { readCount, readDollars } = await importSource("common/amount.ts");
const { describeUsage, totalOf } = await importSource("web/src/usage.ts");

function assertReads(read, amounts, refused) {
  for (const [text, value] of amounts) assert.deepEqual(read(text), { ok: true, value }, text);
  for (const text of refused) assert.equal(read(text).ok, false, text);
}

test("dollars are read as they are meant, or refused", () => {
  const twoCents = [
    "0.02",
    "$0.02",
    " $ .02 ",
    "0,02",
    "0,0200",
    "0.020",
    "0.02$",
    "USD 0.02",
    "0.02 dollars",
    "２e-2",
  ];
  assertReads(
    readDollars,
    [...twoCents.map((text) => [text, 0.02]), ["1,000.50", 1000.5], ["1.000,50", 1000.5], ["1 000", 1000], ["0", 0]],
    ["", "$", "0,020", "1,000", "-1", "€1", "2c", "5k", "0x10", "1e999", "Infinity", "1.2.3", "1,2,3", "0 020", "1 2"],
  );
  assert.match(readDollars("0,020").message, /Write 0.02 or 20/);
});

test("counts are read as they are meant, or refused", () => {
  const thousand = ["1000", "1,000", "1 000", "1\u202f000", "1'000", "1k", "1 K", "1e3"];
  assertReads(
    readCount,
    [...thousand.map((text) => [text, 1000]), ["1.1k", 1100], ["1,5M", 1_500_000], ["1.000.000", 1e6], ["0", 0]],
    ["", "k", "1.000", "1,00", "1,0000", "0,020", "0.5", "1,500k", "-3", "ten", "$5", "9".repeat(30)],
  );
});

test("a cost that is partly unknown says so, also in a sum", () => {
  const usage = (replies, cost, unpriced) => ({ replies, promptTokens: 1, completionTokens: 1, cost, unpriced });
  const said = (...usages) => describeUsage(totalOf(usages));
  assert.equal(said(usage(10, 0), usage(2, 0)), "12 replies · 4 tokens");
  assert.equal(said(usage(10, 0.5), usage(0, 0)), "10 replies · 4 tokens · $0.5");
  assert.match(said(usage(10, 0), usage(2, 0.5, 1)), /at least \$0.5 \(cost unknown for 11 replies\)$/);
});
