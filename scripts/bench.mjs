// npm run bench -- [NAME ...]
// A benchmark is tests/bench/NAME.mjs. Each gets a process of its own, so that none inherits another's heap.
import { basename } from "node:path";
import { buildPackage } from "./lib/package.mjs";
import { filesIn } from "./lib/paths.mjs";
import { attempt, run, runSteps } from "./lib/process.mjs";

const benchmarks = Object.fromEntries(
  filesIn("tests/bench", /^tests\/bench\/[^/]+\.mjs$/).map((path) => [
    basename(path, ".mjs"),
    () => run(process.execPath, ["--expose-gc", path]),
  ]),
);

await attempt(async () => {
  await buildPackage();
  await runSteps(benchmarks, process.argv.slice(2));
});
