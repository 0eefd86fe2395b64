import { dirname, join } from "node:path";
import { condaPrefix } from "./conda.mjs";
import { capture, pathStartingWith, which } from "./process.mjs";
import { isAtLeast } from "./tools.mjs";

const version = "4.0.9";

/**
 * An Emscripten on PATH if it is new enough, else the pinned one.
 * @returns {Promise<{ root: string, env: import("./process.mjs").Env }>} Its folder, and the environment that it needs.
 */
export async function ensureEmscripten() {
  const emcc = which("emcc");
  if (emcc && isAtLeast((await capture(emcc, ["-dumpversion"])).output, version)) {
    const { ok, output } = await capture(which("em-config") ?? join(dirname(emcc), "em-config"), ["EMSCRIPTEN_ROOT"]);
    if (ok) return { root: output.trim(), env: {} };
  }
  const prefix = condaPrefix(`emscripten-${version}`, [`emscripten=${version}`]);
  // The Binaryen that comes with conda-forge's Emscripten is too old for it to link with optimisation.
  const binaryen = condaPrefix("binaryen-121", ["binaryen=121"]);
  const root = join(prefix, "lib", `emscripten-${version}`);
  return {
    root,
    env: {
      PATH: pathStartingWith(join(prefix, "bin")),
      EM_CONFIG: join(root, ".emscripten"),
      EM_BINARYEN_ROOT: binaryen,
    },
  };
}
