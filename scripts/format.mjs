// npm run format -- [clang-format] [biome]
import { clangFormat, cppFiles } from "./lib/cpp-lint.mjs";
import { runNodeTool } from "./lib/node-modules.mjs";
import { attempt, runSteps } from "./lib/process.mjs";

const formatters = {
  "clang-format": () => clangFormat(["-i"], cppFiles()),
  biome: () => runNodeTool("biome", ["check", "--write", "."]),
};

await attempt(() => runSteps(formatters, process.argv.slice(2)));
