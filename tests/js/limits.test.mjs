// Each limit is met in a process of its own, under a cap on memory, and with a time-out that only catches a hang.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { limits } from "./past-a-limit.mjs";

const script = fileURLToPath(new URL("past-a-limit.mjs", import.meta.url));
const PAGES_IN_A_MEGABYTE = 16;

for (const [name, { says, megabytes = 256 }] of Object.entries(limits)) {
  test(`${name} is refused within ${megabytes} MB, and the module works afterwards`, async () => {
    const caps = [`--wasm-max-mem-pages=${megabytes * PAGES_IN_A_MEGABYTE}`, "--max-old-space-size=1024"];
    const { stdout } = await promisify(execFile)(process.execPath, [...caps, script, name], { timeout: 300_000 });
    const { refusal, afterwards } = JSON.parse(stdout);
    assert.match(refusal, says);
    assert.deepEqual(afterwards, [1, 2, 3]);
  });
}
