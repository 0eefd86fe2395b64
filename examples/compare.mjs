// Compares methods on generated sorting problems, or on the first problems of a CSV file.
//   node examples/compare.mjs io,got,auto
//   BASE_URL=http://localhost:11434/v1 MODEL=qwen3 JOURNAL=progress.jsonl node examples/compare.mjs io,got problems.csv
// Without BASE_URL it uses the simulated model. With JOURNAL, a second run goes on after Ctrl-C, a kill or a failure.
import { readFileSync } from "node:fs";
import { ThoughtGraphError } from "thoughtgraph";
import { compare, generateProblems, problemsFromTable } from "thoughtgraph/compare";
import { readTable } from "thoughtgraph/files";
import { openAICompatible } from "thoughtgraph/models";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";

const [methods = "io,tot,got,auto", file] = process.argv.slice(2);
const { BASE_URL: baseURL, MODEL: name = "", API_KEY: apiKey, JOURNAL: journalFile } = process.env;

const pause = new AbortController();
process.once("SIGINT", () => pause.abort());

try {
  const { status, summary } = await compare({
    problems: file
      ? problemsFromTable(await readTable(readFileSync(file))).slice(0, 10)
      : generateProblems("sorting", { count: 10, size: 64 }),
    methods: methods.split(","),
    model: baseURL ? openAICompatible({ baseURL, model: name, apiKey }) : simulatedModel({ errorRate: 0.2 }),
    journal: journalFile ? fileJournal(journalFile) : undefined,
    pause: pause.signal,
  });
  console.log(`${baseURL ? name : "Simulated model"}: ${status}`);
  console.table(summary, ["method", "runs", "solved", "failed", "meanError", "meanTokens"]);
} catch (error) {
  if (!(error instanceof ThoughtGraphError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
