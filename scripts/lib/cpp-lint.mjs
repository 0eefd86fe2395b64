import { join } from "node:path";
import { jobs } from "./cmake.mjs";
import { configureNative } from "./native.mjs";
import { filesIn } from "./paths.mjs";
import { capture, Failure, run } from "./process.mjs";
import { clangTool } from "./tools.mjs";
import { configureWasm } from "./wasm.mjs";

export function cppFiles() {
  return ["src", "wasm", "tests", "examples"].flatMap((folder) => filesIn(folder, /\.(cpp|h|hpp)$/));
}

/**
 * @param {string[]} options
 * @param {string[]} files
 */
export function clangFormat(options, files) {
  run(clangTool("clang-format"), [...options, ...files]);
}

/** @param {string[]} files Relative to the root. A header is also checked with each source that includes it. */
export async function clangTidy(files) {
  const program = clangTool("clang-tidy");
  /** @param {string} file */
  const isWasm = (file) => file.startsWith("wasm/");
  const wasmOptions = files.some(isWasm) ? await emscriptenOptions() : [];
  const nativeOptions = files.every(isWasm) ? [] : ["-p", await configureNative("native")];

  const queue = [...files];
  /** @type {string[]} */
  const failed = [];
  async function work() {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const { ok, output } = await capture(program, ["--quiet", ...(isWasm(file) ? wasmOptions : nativeOptions), file]);
      console.error(ok ? `ok ${file}` : output);
      if (!ok) failed.push(file);
    }
  }
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  if (failed.length > 0) throw new Failure(`clang-tidy found problems in ${failed.join(", ")}`);
}

/** The compilation database names em++, so it lacks the target and the headers that em++ gives to Clang. */
async function emscriptenOptions() {
  const { folder, emscripten } = await configureWasm();
  const { ok, output } = await capture(join(emscripten.root, "em-config"), ["CACHE"], emscripten.env);
  if (!ok) throw new Failure(output);
  const sysroot = join(output.trim(), "sysroot");
  const flags = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, "-iwithsysroot/include/compat"];
  return ["-p", folder, ...flags.map((flag) => `--extra-arg=${flag}`)];
}
