// Answers the queue's requests with the model server beside it:  MODEL=qwen3 node worker.mjs
import { Worker } from "bullmq";
import { openAICompatible } from "thoughtgraph/models";

const { REDIS_URL = "redis://127.0.0.1:6379", QUEUE = "thoughtgraph", SLOTS = "1", LOCK_MS = "30000" } = process.env;
const { BASE_URL = "http://localhost:11434/v1", MODEL = "", API_KEY } = process.env;
// With few retries, a request soon goes back to the queue if this worker's server is down.
const model = openAICompatible({ baseURL: BASE_URL, model: MODEL, apiKey: API_KEY, maxRetries: 2 });

const worker = new Worker(QUEUE, (job) => model(job.data), {
  connection: { url: REDIS_URL },
  concurrency: Number(SLOTS),
  // If this process dies, its locks run out, and other workers take its requests.
  lockDuration: Number(LOCK_MS),
  stalledInterval: Number(LOCK_MS),
  maxStalledCount: 5,
});
worker.on("failed", (_job, error) => console.error(error.message));
worker.on("error", (error) => console.error(error.message));
process.once("SIGINT", () => worker.close());
