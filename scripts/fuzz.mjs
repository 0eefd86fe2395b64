// npm run fuzz -- NAME [seconds]
// A target is tests/fuzz/NAME.cpp. Beside it may stand NAME.dict, and NAME.seeds.mjs, which exports a list of texts.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { configure, jobs } from "./lib/cmake.mjs";
import { condaPrefix } from "./lib/conda.mjs";
import { filesIn, root } from "./lib/paths.mjs";
import { attempt, Failure, run } from "./lib/process.mjs";
import { ensureCMake } from "./lib/tools.mjs";

const folder = "build/fuzz";

/**
 * @param {string} name
 * @returns {Promise<string>} The program's path.
 */
async function build(name) {
  await ensureCMake();
  const prefix = condaPrefix("clang-fuzz-21", ["clangxx=21", "compiler-rt=21", "llvm-tools=21", "nlohmann_json"]);
  await configure(folder, [
    `-DCMAKE_CXX_COMPILER=${join(prefix, "bin", "clang++")}`,
    `-DCMAKE_PREFIX_PATH=${prefix}`,
    `-DCMAKE_BUILD_RPATH=${join(prefix, "lib")}`,
    "-DCMAKE_CXX_FLAGS=-O2 -g1",
    "-DTHOUGHTGRAPH_TESTS=OFF",
    "-DTHOUGHTGRAPH_SANITIZE=ON",
    "-DTHOUGHTGRAPH_FUZZ=ON",
  ]);
  run("cmake", ["--build", folder, "--parallel", jobs, "--target", `fuzz_${name}`]);
  process.env.ASAN_SYMBOLIZER_PATH ??= join(prefix, "bin", "llvm-symbolizer");
  return join(root, folder, "tests/fuzz", `fuzz_${name}`);
}

/**
 * Adds the seeds to what earlier runs found.
 * @param {string} name
 * @returns {Promise<string>} The corpus folder.
 */
async function seedCorpus(name) {
  const corpus = join(root, folder, "corpus", name);
  mkdirSync(corpus, { recursive: true });
  const source = join(root, "tests/fuzz", `${name}.seeds.mjs`);
  /** @type {string[]} */
  const seeds = existsSync(source) ? (await import(pathToFileURL(source).href)).default : [];
  for (const [index, seed] of seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  return corpus;
}

await attempt(async () => {
  const [name, seconds = "60"] = process.argv.slice(2);
  const names = filesIn("tests/fuzz", /\.cpp$/).map((path) => basename(path, ".cpp"));
  if (!names.includes(name) || !/^[1-9]\d*$/.test(seconds)) {
    throw new Failure(`Usage: npm run fuzz -- NAME [seconds]\nChoose NAME from: ${names.join(", ")}.`);
  }
  const dictionary = `tests/fuzz/${name}.dict`;
  run(await build(name), [
    `-max_total_time=${seconds}`,
    "-timeout=10",
    "-print_final_stats=1",
    `-artifact_prefix=${folder}/${name}-`,
    ...(existsSync(join(root, dictionary)) ? [`-dict=${dictionary}`] : []),
    await seedCorpus(name),
  ]);
});
