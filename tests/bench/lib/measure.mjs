import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** BENCH_SHARE=0.1 makes a tenth of the repeats, for work on a benchmark. */
export const repeats = (count) => Math.ceil(count * Number(process.env.BENCH_SHARE ?? 1));

export async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Each contender's figure for each round. They take turns, and another starts each round, so that noise hits all. */
export async function interleaved(contenders, rounds, measure) {
  const names = Object.keys(contenders);
  const figures = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      figures[name].push(await measure(contenders[name], round));
    }
  }
  return figures;
}

/** Runs a script of tests/bench/probes/ in a new process. It reads JSON on its standard input, and prints JSON. */
export function probe(name, input, flags = []) {
  const script = fileURLToPath(new URL(`../probes/${name}.mjs`, import.meta.url));
  const options = { input: JSON.stringify(input), encoding: "utf8", stdio: ["pipe", "pipe", "inherit"] };
  return JSON.parse(execFileSync(process.execPath, [...flags, script], options));
}
