// Each job runs in a process of its own, under a cap on the module's memory.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { load } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import { idsIn, scratchPath } from "./journals.mjs";

const script = fileURLToPath(new URL("large-job.mjs", import.meta.url));

async function outcomeOf(name, megabytes, ...journal) {
  const args = [`--wasm-max-mem-pages=${megabytes * 16}`, script, name, ...journal];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 300_000, maxBuffer: 2 ** 26 });
  return JSON.parse(stdout);
}

test("a run too large to save still ends with its true cause and its replies", async () => {
  const refused = await outcomeOf("a 402 past the size of a saved run", 2048);
  assert.deepEqual([refused.code, refused.inReplies], ["quota_exhausted", refused.paid]);
  assert.match(refused.message, /^No credit\. There is no `saved` .*256 MB.* in `replies`/);
  const waiting = await outcomeOf("a budget past the size of a saved run", 2048);
  assert.deepEqual(
    [waiting.status, waiting.codes, waiting.inReplies],
    ["waiting", ["not_saved", "budget"], waiting.paid],
  );
});

test("a journal has no limit of 256 MB", async (t) => {
  const path = scratchPath(t);
  const { code, inReplies } = await outcomeOf("a 402 past the size of a saved run", 2048, path);
  assert.deepEqual([code, inReplies], ["quota_exhausted", []]);
  const { run, close } = await (await load()).openJournal(fileJournal(path));
  await close();
  assert.equal(run.result().usage.replies, 34);
});

for (const name of ["replies that fill the memory", "thoughts that fill the memory"]) {
  test(`${name} end the run with that cause, and each can be reached`, async (t) => {
    for (const megabytes of [32, 40, 48]) {
      for (const journal of [[], [scratchPath(t)]]) {
        const { code, message, paid, inSaved = [], inReplies = [] } = await outcomeOf(name, megabytes, ...journal);
        assert.deepEqual([code, paid.length > 0], ["limit_exceeded", true]);
        assert.match(message, /^[^.]*memory/);
        const stored = journal.flatMap((path) => idsIn(readFileSync(path, "utf8").trimEnd().split("\n")));
        assert.deepEqual(new Set([...stored, ...inSaved, ...inReplies]), new Set(paid));
      }
    }
  });
}

test("many documents that share a line merge in linear memory", async () => {
  assert.equal((await outcomeOf("orders that share a line", 256)).status, "done");
});
