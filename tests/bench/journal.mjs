// What a journal in a file adds to a run of about 10,000 replies, and how its size grows with the run.
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { solve } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";
import { seeded } from "../js/problems.mjs";
import { interleaved, milliseconds, repeats } from "./lib/measure.mjs";
import { median, megabytes, printTable, verdict } from "./lib/report.mjs";

const ROUNDS = repeats(5);
const TARGET = 1.1;
const folder = mkdtempSync(join(tmpdir(), "thoughtgraph-"));
const path = join(folder, "job.jsonl");

const random = seeded(1);
const sorting = (size) => ({
  task: "sorting",
  method: "got",
  input: { numbers: Array.from({ length: size }, () => random(10)) },
});
const ranking = (size) => ({
  task: "ranking",
  input: { items: Array.from({ length: size }, (_, i) => `Ticket ${(i * 7919) % size}`), criterion: "lowest number" },
});

async function run(problem, model, isJournaled) {
  rmSync(path, { force: true });
  const { status, usage } = await solve(problem, { model, journal: isJournaled ? fileJournal(path) : undefined });
  if (status === "waiting") throw new Error("The run did not end");
  return usage.replies;
}

const simulated = simulatedModel();
const server = createServer(async (request, response) => {
  const { messages } = JSON.parse(Buffer.concat(await request.toArray()));
  const { text } = await simulated({ id: "", prompt: messages[0].content });
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ choices: [{ message: { content: text }, finish_reason: "stop" }] }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const overHttp = openAICompatible({ baseURL: `http://127.0.0.1:${server.address().port}/v1`, model: "simulated" });
const models = {
  "5 ms for a reply": (request) => new Promise((resolve) => setTimeout(() => resolve(simulated(request)), 5)),
  "a local server that answers at once": overHttp,
  "in the process, at once": simulated,
};

const problem = sorting(8016);
const replies = await run(problem, simulated, false);
const rows = [];
for (const [name, model] of Object.entries(models)) {
  const times = await interleaved({ plain: false, journaled: true }, ROUNDS, (isJournaled) =>
    milliseconds(() => run(problem, model, isJournaled)),
  );
  const [plain, journaled] = [median(times.plain), median(times.journaled)];
  const each = (1000 * (journaled - plain)) / replies;
  const ratio = journaled / plain;
  rows.push([name, plain.toFixed(0), journaled.toFixed(0), each.toFixed(0), ratio.toFixed(2), verdict(ratio < TARGET)]);
}
server.close();
printTable(`A run of ${replies} simulated replies, 8 at once: the median of ${ROUNDS}.`, [
  ["model", "ms", "with a journal", "µs a reply", "ratio", `< ${TARGET}`],
  ...rows,
]);

const sizes = [];
for (const [name, problemOf, counts] of [
  ["sorting, auto", (size) => ({ ...sorting(size), method: "auto" }), [3200, 32_000, 320_000]],
  ["ranking", ranking, [100, 1000, 2000]],
]) {
  for (const count of counts) {
    const asked = await run(problemOf(count), simulated, true);
    const { size } = statSync(path);
    sizes.push([`${name}, ${count}`, asked, megabytes(size), Math.round(size / asked)]);
  }
}
printTable("The journal's size. It is linear if the last column stays level.", [
  ["", "replies", "MB", "bytes a reply"],
  ...sizes,
]);
rmSync(folder, { recursive: true });
