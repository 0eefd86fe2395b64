import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { fileSource } from "./file-source.mjs";
import { recordedSource } from "./recorded-source.mjs";
import { Recording } from "./recording.mjs";
import { ownServer, serverAt } from "./servers.mjs";

/**
 * Where replies come from. A reply that it cannot give yet leaves `ask` undefined, and a run `waiting`.
 * @typedef {object} Source
 * @property {(prompt: string) => Promise<import("thoughtgraph").Reply | undefined>} ask One request, outside any run.
 * @property {(problem: import("thoughtgraph").AnyProblem) => Promise<import("thoughtgraph").Result>} solve
 * @property {() => string} describe For the report.
 * @property {() => unknown} [close] Stops its server, or writes out the requests that wait.
 */

/**
 * @param {import("./arguments.mjs").Settings} settings
 * @param {number} maxTokens
 * @returns {Source}
 */
export function openSource({ files, url, model: name, record }, maxTokens) {
  if (files) return fileSource(name, files);
  if (!url && name === "simulated") return simulatedSource();
  const apiKey = process.env.THOUGHTGRAPH_API_KEY;
  const server = url ? serverAt({ url, name, maxTokens, apiKey }) : ownServer(maxTokens);
  return recordedSource(server, new Recording(record), maxTokens);
}

/** @returns {Source} */
function simulatedSource() {
  const model = simulatedModel();
  return {
    ask: (prompt) => model({ id: "plain", prompt }),
    solve: (problem) => solve(problem, { model }),
    describe: () => "simulated. This shows the plumbing, not quality: it does not even know the plain prompts",
  };
}
