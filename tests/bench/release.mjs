// Engine time, start-up and wall time beside those of the first release, which is built from git's history.
import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/paths.mjs";
import { run } from "../../scripts/lib/process.mjs";
import { criticalPath, latenciesOf } from "./lib/latencies.mjs";
import { interleaved, milliseconds, probe, repeats } from "./lib/measure.mjs";
import { recordSorting, replaying } from "./lib/recording.mjs";
import { median, printTable, sum, verdict } from "./lib/report.mjs";

const RELEASE = "99c0bc8";
/** Two runs of the same code differ by about this much. */
const NOISE = 1.03;

async function builtRelease() {
  const folder = join(root, "build", `release-${RELEASE}`);
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true });
    run("git", ["archive", "--output", `${folder}.tar`, RELEASE]);
    run("tar", ["-xf", `${folder}.tar`, "-C", folder]);
  }
  const urlOf = (path) => pathToFileURL(join(folder, path)).href;
  if (!existsSync(join(folder, "dist"))) (await import(urlOf("scripts/lib/package.mjs"))).buildPackageFromPrebuilt();
  return urlOf("dist/index.js");
}

const entries = { now: "thoughtgraph", release: await builtRelease() };
const recordings = await Promise.all([0, 1, 2, 3, 4, 5].map(recordSorting));

async function timeOf(entry, { problem, result }, model) {
  const { solve } = await import(entry);
  return milliseconds(async () => {
    const { answer } = await solve(problem, { model, concurrency: Number.POSITIVE_INFINITY });
    assert.deepEqual(answer, result.answer);
  });
}

function atOnce(entry, round) {
  const recording = recordings[round % recordings.length];
  return timeOf(entry, recording, replaying(recording.replies));
}
await interleaved(entries, repeats(100), atOnce);
const engine = await interleaved(entries, repeats(400), atOnce);

const latencies = recordings.map(({ replies }, seed) => latenciesOf(replies.keys(), seed));
const wall = await interleaved(entries, recordings.length, (entry, seed) =>
  timeOf(entry, recordings[seed], ({ id }) => sleep(latencies[seed].get(id), recordings[seed].replies.get(id))),
);

const { numbers } = recordings[0].problem.input;
const startup = await interleaved(
  entries,
  repeats(25),
  (entry) => probe("first-prompt", { library: "thoughtgraph", entry, numbers }).ms,
);

const figures = [
  ["Engine time for 151 replies, ms", engine, median],
  ["Import to first prompt, ms", startup, median],
  ["Wall time over the critical path", wall, (times) => sum(times) / sum(latencies.map(criticalPath))],
];
printTable(`Beside release ${RELEASE}.`, [
  ["", "now", "release", "ratio", "target", ""],
  ...figures.map(([name, times, figureOf]) => {
    const [now, release] = [figureOf(times.now), figureOf(times.release)];
    const ratio = now / release;
    return [name, now.toPrecision(4), release.toPrecision(4), ratio.toFixed(2), `≤ ${NOISE}`, verdict(ratio <= NOISE)];
  }),
]);
