// npm run lint -- [prebuilt] [clang-format] [biome] [tsc] [clang-tidy] [C++ files]
import { relative, resolve, sep } from "node:path";
import { clangFormat, clangTidy, cppFiles } from "./lib/cpp-lint.mjs";
import { ensureNodeModules, runNodeTool } from "./lib/node-modules.mjs";
import { buildPackageFromPrebuilt } from "./lib/package.mjs";
import { root } from "./lib/paths.mjs";
import { isPrebuiltFresh, staleMessage } from "./lib/prebuilt.mjs";
import { attempt, Failure, runSteps } from "./lib/process.mjs";

const args = process.argv.slice(2);
const names = args.filter((arg) => !arg.includes("."));
const files = args
  .filter((arg) => arg.includes("."))
  .map((path) => relative(root, resolve(process.env.INIT_CWD ?? ".", path)).replaceAll(sep, "/"));
const hasFiles = files.length > 0;

const checks = {
  prebuilt() {
    if (!isPrebuiltFresh()) throw new Failure(staleMessage);
  },
  "clang-format": () => clangFormat(["--dry-run", "--Werror"], hasFiles ? files : cppFiles()),
  biome: () => runNodeTool("biome", ["check", "--error-on-warnings", "."]),
  tsc() {
    // This checks wasm/lib, and writes the declarations that the rest is checked against.
    buildPackageFromPrebuilt();
    // The queue's example needs BullMQ's types.
    ensureNodeModules("tests/package");
    runNodeTool("tsc", ["-p", "."]);
    runNodeTool("tsc", ["-p", "web", "--noEmit", "--strict"]);
  },
  "clang-tidy": () => clangTidy(hasFiles ? files : cppFiles().filter((file) => file.endsWith(".cpp"))),
};

await attempt(() => runSteps(checks, names, hasFiles ? ["clang-format", "clang-tidy"] : undefined));
