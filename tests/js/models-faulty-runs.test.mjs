import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { faults, startFaultyServer } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";

const RUNS = 100;
const FINISH_REASON = /"(finish_reason|stop_reason|finishReason)":"/;

/** Calls `onFinish` when the reader takes the finish reason. A reply sent to a client that timed out is not received. */
function observed(response, onFinish) {
  const reader = response.body.getReader();
  let text = "";
  async function pull(controller) {
    const { done, value } = await reader.read();
    if (done) return controller.close();
    controller.enqueue(value);
    text += Buffer.from(value);
    if (FINISH_REASON.test(text)) onFinish();
  }
  const body = new ReadableStream({ pull, cancel: () => reader.cancel() }, { highWaterMark: 0 });
  return new Response(body, response);
}

for (const [name, dialect] of Object.entries(dialects)) {
  test(`${name}: ${RUNS} runs finish though 30% of requests fail, and no reply is asked for twice`, async (t) => {
    const simulated = simulatedModel({ seed: 1, errorRate: 0 });
    const server = await startFaultyServer(t, { dialect, model: simulated, seed: name, faultRate: 0.3 });
    const currentId = new AsyncLocalStorage();
    const received = new Set();
    const askedAgain = [];
    const adapter = dialect.adapter({
      baseURL: server.baseURL,
      model: "simulated",
      retryDelayMs: 1,
      // Among thousands of requests, a busy machine adds timeouts of its own to the injected faults.
      maxRetries: 100,
      idleTimeoutMs: 400,
      async fetch(url, init) {
        const id = currentId.getStore();
        if (received.has(id)) askedAgain.push(id);
        const response = await fetch(url, { ...init, headers: { ...init.headers, "x-request-id": id } });
        return observed(response, () => received.add(id));
      },
    });

    let replies = 0;
    async function runOne(run) {
      const numbers = Array.from({ length: 32 }, (_, index) => ((index + 1) * (run + 7) * 37) % 101);
      const model = (request) => currentId.run(`${run}/${request.id}`, adapter, request);
      const result = await solve({ task: "sorting", input: { numbers }, method: "got" }, { model, concurrency: 4 });
      assert.deepEqual([result.status, result.answer], ["done", numbers.toSorted((a, b) => a - b)]);
      replies += result.usage.replies;
    }
    const runs = Array(RUNS).keys();
    await Promise.all(
      Array.from({ length: 6 }, async () => {
        for (const run of runs) await runOne(run);
      }),
    );

    assert.deepEqual(askedAgain, []);
    assert.equal(replies, received.size);
    assert.deepEqual(Object.keys(server.injected).sort(), Object.keys(faults).sort());
    const injected = Object.values(server.injected).reduce((sum, count) => sum + count);
    assert.ok(Math.abs(injected / server.requests.length - 0.3) < 0.05);
    t.diagnostic(`${replies} replies, ${server.requests.length} requests, ${injected} faults`);
  });
}
