// node journaled-job.mjs JOURNAL: a user's script. It prints a line for each event at once, and then the outcome.
import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { solve } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";
import { problemOf } from "./problems.mjs";

export const problem = problemOf("sorting", 256, "got");
export const model = simulatedModel({ seed: 7, errorRate: 0.2 });
export const concurrency = 4;

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const print = (record) => writeSync(1, `${JSON.stringify(record)}\n`);
  const outcome = await solve(problem, {
    model: (request) => sleep(1 + Math.random() * 8).then(() => model(request)),
    journal: fileJournal(process.argv[2]),
    concurrency,
    onEvent: ({ type, id }) => print({ type, id }),
  }).catch(({ code, message, cause, saved }) => ({ code, message, cause: cause?.code, saved }));
  print({ type: "end", ...outcome, saved: undefined, isSaved: outcome.saved !== undefined });
}
