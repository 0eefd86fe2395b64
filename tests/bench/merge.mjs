// What merging long documents costs, with the simulated model. Each size runs once, in a new process.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { twoVersions, unrelated } from "./lib/long-contracts.mjs";
import { probe } from "./lib/measure.mjs";
import { megabytes, printTable, verdict } from "./lib/report.mjs";

const TARGET = { seconds: 2, growth: 12, tokenShare: 0.1 };
const SMALL = 3e6;
/** Two versions of 20 pages, at 500 words a page. */
const TWENTY_PAGES = 120_000;

/** The processor time of `git diff --word-diff`, which aligns two texts and neither reads nor merges them. */
function diffSeconds(documents) {
  const cwd = mkdtempSync(join(tmpdir(), "thoughtgraph-bench-"));
  try {
    for (const [index, text] of documents.entries()) writeFileSync(join(cwd, `${index}`), text);
    // It exits with 1 where the files differ. `times` ends with the user and system time of the shell's children.
    const script = "git diff --no-index --word-diff 0 1 > changes; test $? = 1 && times";
    const times = [...execFileSync("sh", ["-c", script], { cwd, encoding: "utf8" }).matchAll(/(\d+)m([\d.]+)s/g)];
    return times.slice(-2).reduce((total, [, minutes, seconds]) => total + 60 * minutes + Number(seconds), 0);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const rows = [["", "status", "replies", "seconds", "over git diff", "peak MB", "over 3 MB", "target", ""]];
const smallSeconds = {};
for (const [title, write, bytes] of [
  ["two versions", twoVersions, SMALL],
  ["unrelated", unrelated, SMALL],
  ["two versions", twoVersions, 10 * SMALL],
]) {
  const peer = diffSeconds(write(bytes / 2, 1));
  for (const method of ["verbatim", "auto"]) {
    const { status, seconds, peak, usage } = probe("merge", { method, kind: write.name, bytes });
    smallSeconds[method] ??= seconds;
    const growth = seconds / smallSeconds[method];
    rows.push([
      `${method}, ${title}, ${bytes / 1e6} MB`,
      status,
      usage.replies,
      seconds.toFixed(2),
      `×${(seconds / peer).toFixed(1)}`,
      megabytes(peak),
      ...(bytes === SMALL
        ? ["", `< ${TARGET.seconds} s`, verdict(seconds < TARGET.seconds)]
        : [`×${growth.toFixed(1)}`, `≤ ${TARGET.growth}`, verdict(growth <= TARGET.growth)]),
    ]);
  }
}
printTable("Processor time and peak memory of a merge. The model is simulated, and its own time is left out.", rows);

const [verbatim, auto] = ["verbatim", "auto"].map((method) =>
  probe("merge", { method, kind: "twoVersions", bytes: TWENTY_PAGES }),
);
assert.equal(verbatim.status, "done");
// A plain prompt's reply is at least as long as the longer version. Four characters to a token favour it.
const plain = Math.ceil(Math.max(...twoVersions(TWENTY_PAGES / 2, 1).map((text) => text.length)) / 4);
const tokensOf = ({ usage }) => [usage.replies, usage.completionTokens, (usage.completionTokens / plain).toFixed(3)];
const isCheap = verbatim.usage.completionTokens <= TARGET.tokenShare * plain;
printTable("Estimated completion tokens for two versions of 20 pages, with the simulated model.", [
  ["", "replies", "tokens", "over plain", "target", ""],
  ["verbatim", ...tokensOf(verbatim), `≤ ${TARGET.tokenShare}`, verdict(isCheap)],
  ["auto", ...tokensOf(auto)],
  ["one plain prompt, at least", 1, plain],
]);
