// Solves a problem with the workers of a BullMQ queue:  node coordinator.mjs problem.json
// Stop it at any moment and run it again. The journal has the replies that it took, and Redis those that came since.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Queue, QueueEvents } from "bullmq";
import { solve } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";

const { REDIS_URL = "redis://127.0.0.1:6379", QUEUE = "thoughtgraph", CONCURRENCY = "64" } = process.env;
const [file] = process.argv.slice(2);
const connection = { url: REDIS_URL };
const queue = new Queue(QUEUE, { connection });
const events = new QueueEvents(QUEUE, { connection });
await events.waitUntilReady();

/** @param {import("thoughtgraph").ModelRequest} request */
async function model({ id, prompt, schema, maxTokens }) {
  // The same request is the same job, so one that was queued before a restart is not asked twice.
  const jobId = createHash("sha256")
    .update(JSON.stringify([id, prompt, maxTokens]))
    .digest("hex");
  const job = await queue.add(
    "request",
    { id, prompt, schema, maxTokens },
    { jobId, attempts: 5, backoff: { type: "exponential", delay: 1000 }, removeOnComplete: { age: 24 * 3600 } },
  );
  if (await job.isFailed()) await job.retry();
  return job.waitUntilFinished(events);
}

try {
  const problem = JSON.parse(readFileSync(file, "utf8"));
  const journal = fileJournal(`${file}.journal.jsonl`);
  const { status, answer, notes } = await solve(problem, { model, journal, concurrency: Number(CONCURRENCY) });
  console.log(JSON.stringify({ status, answer, notes }));
} finally {
  await Promise.all([queue.close(), events.close()]);
}
