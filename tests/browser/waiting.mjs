// The page does much of its work in workers and in storage, so a test waits for a state rather than reading it once.
// Only a check that something has *not* happened reads once, after a wait for what would have come with it.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 60_000;

/** Repeats `check` until it no longer throws, and gives its result. In the end it throws the last error. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(20);
  }
}

export const until = (holds) => eventually(async () => assert.ok(await holds(), `It never held: ${holds}`));

/** Waits until what `read` gives equals `expected`, or matches it if that is a pattern. */
export const becomes = (read, expected) =>
  eventually(async () => (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected));
