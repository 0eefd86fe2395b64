// A run whose requests are counted, and a server that holds its replies back.
import assert from "node:assert/strict";
import { connect, field, press, see, setUpSorting, statusIs } from "./actions.mjs";
import { rightReply, startModelServer } from "./harness.mjs";
import { digits } from "./staged-runs.mjs";

export const TITLE = "Sort 32 numbers";
/** What "got" takes for 32 numbers from a model that makes no mistakes. */
export const REPLIES = 31;

/** Answers the split, and holds each later reply until `release`. `held` settles when two are held. */
export async function slowServer(t) {
  let release;
  let onHeld;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  const held = new Promise((resolve) => {
    onHeld = resolve;
  });
  const server = await startModelServer(t, async (prompt) => {
    if (server.requests.length === 3) onHeld();
    if (server.requests.length > 1) await gate;
    return rightReply(prompt);
  });
  return { ...server, release, held };
}

export async function setUpPaidRun(page, server) {
  await setUpSorting(page, digits(32), "got");
  await field(page, "Most samples a step").fill("");
  await connect(page, server);
}

export async function startSorting(page, server) {
  await setUpPaidRun(page, server);
  await press(page, "Start run");
}

export async function assertEachAskedOnce(page, server) {
  await statusIs(page, "Done");
  await see(page, `· ${REPLIES} replies ·`);
  assert.equal(server.requests.length, REPLIES);
}
