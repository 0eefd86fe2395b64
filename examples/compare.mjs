// Compares methods on generated sorting problems, or on the first problems of a CSV file.
//   node examples/compare.mjs io,got,auto
//   BASE_URL=http://localhost:11434/v1 MODEL=qwen3 SAVE=progress.json node examples/compare.mjs io,got problems.csv
// Without BASE_URL it uses the simulated model. With SAVE, a second run goes on after Ctrl-C or a failure.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { ThoughtGraphError } from "thoughtgraph";
import { compare, generateProblems, problemsFromTable } from "thoughtgraph/compare";
import { readTable } from "thoughtgraph/files";
import { openAICompatible } from "thoughtgraph/models";
import { simulatedModel } from "thoughtgraph/testing";

const [methods = "io,tot,got,auto", file] = process.argv.slice(2);
const { BASE_URL: baseURL, MODEL: name = "", API_KEY: apiKey, SAVE: savedFile } = process.env;

/** @param {string | undefined} saved */
const keep = (saved) => savedFile && saved && writeFileSync(savedFile, saved);
const stop = new AbortController();
process.once("SIGINT", () => stop.abort());

try {
  const { status, summary, saved } = await compare({
    problems: file
      ? problemsFromTable(await readTable(readFileSync(file))).slice(0, 10)
      : generateProblems("sorting", { count: 10, size: 64 }),
    methods: methods.split(","),
    model: baseURL ? openAICompatible({ baseURL, model: name, apiKey }) : simulatedModel({ errorRate: 0.2 }),
    saved: savedFile && existsSync(savedFile) ? readFileSync(savedFile, "utf8") : undefined,
    signal: stop.signal,
    onProgress: ({ row, snapshot }) => row && keep(snapshot().saved),
  });
  keep(saved);
  console.log(`${baseURL ? name : "Simulated model"}: ${status}`);
  console.table(summary, ["method", "runs", "solved", "failed", "meanError", "meanTokens"]);
} catch (error) {
  if (!(error instanceof ThoughtGraphError)) throw error;
  keep(error.saved);
  console.error(error.message);
  process.exitCode = 1;
}
