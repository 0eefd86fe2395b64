import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root } from "./paths.mjs";
import { capture, Failure, run, which } from "./process.mjs";

export const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());

/**
 * Configures a build folder, from scratch after a change that CMake's cache cannot survive.
 * @param {string} folder Relative to the root.
 * @param {string[]} options
 * @param {import("./process.mjs").Env} [env]
 */
export async function configure(folder, options, env) {
  const generator = which("ninja") ? ["-G", "Ninja"] : [];
  const args = ["-S", root, "-B", folder, ...generator, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", ...options];
  const stamp = join(root, folder, "configured-with.txt");
  const setup = [root, ...generator, ...options.filter((option) => option.includes("TOOLCHAIN_FILE"))].join("\n");
  const isSame = existsSync(stamp) && readFileSync(stamp, "utf8") === setup;
  const { ok, output } = await capture("cmake", isSame ? args : ["--fresh", ...args], env);
  mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(stamp, setup);
  if (!ok) throw new Failure(`${output}\nCMake could not configure ${folder}.`);
}

/**
 * @param {string} folder
 * @param {import("./process.mjs").Env} [env]
 */
export function compile(folder, env) {
  run("cmake", ["--build", folder, "--parallel", jobs], env);
}
