// Counts the terms of a subject in a text file, with a hosted or a local model.
//   BASE_URL=http://localhost:11434/v1 MODEL=qwen3 node examples/solve.mjs notes.txt "drug names"
// A hosted model also needs API_KEY. After Ctrl-C or a failure, run it again and it goes on where it stopped.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { load, solve, ThoughtGraphError } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";

const [file, subject] = process.argv.slice(2);
const { BASE_URL: baseURL, MODEL: name, API_KEY: apiKey } = process.env;
if (!file || !baseURL || !name) {
  console.error("Usage: BASE_URL=… MODEL=… [API_KEY=…] node examples/solve.mjs FILE [SUBJECT]");
  process.exit(2);
}

const tg = await load();
const savedFile = `${file}.run.json`;
const run = existsSync(savedFile)
  ? tg.openRun(readFileSync(savedFile, "utf8"))
  : tg.createRun({ task: "keyword_counting", input: { text: readFileSync(file, "utf8"), subject } });
console.log("Estimate:", tg.estimate(run));

const stop = new AbortController();
process.once("SIGINT", () => stop.abort());
try {
  const model = openAICompatible({ baseURL, model: name, apiKey });
  const { status, answer, notes } = await solve(run, { model, signal: stop.signal, budget: { replies: 200 } });
  console.log(status, answer, notes);
} catch (error) {
  if (!(error instanceof ThoughtGraphError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
if (run.pending().length > 0) writeFileSync(savedFile, run.save());
else rmSync(savedFile, { force: true });
