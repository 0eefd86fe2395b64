import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "./paths.mjs";
import { announce, run } from "./process.mjs";

/** @param {string} path Relative to the root. */
function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8"));
}

/**
 * npm records what it installed in node_modules/.package-lock.json. Optional packages may be for other platforms.
 * @param {string} folder
 */
function matchesLockFile(folder) {
  const record = join(folder, "node_modules/.package-lock.json");
  if (!existsSync(join(root, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson(join(folder, "package-lock.json")).packages).every(
    ([path, wanted]) => path === "" || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  );
}

/** @param {string} [folder] One with a lock file of its own, relative to the root. */
export function ensureNodeModules(folder = ".") {
  if (matchesLockFile(folder)) return;
  announce("Installing npm packages");
  const args = ["ci", "--prefix", join(root, folder), "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // On Windows `npm` is a batch file, which cannot be spawned; the script behind it can.
  const npmScript = process.env.npm_execpath ?? "";
  if (basename(npmScript) === "npm-cli.js") run(process.execPath, [npmScript, ...args]);
  else run("npm", args);
}

const packageOfTool = {
  biome: "@biomejs/biome",
  "playwright-core": "playwright-core",
  tsc: "typescript",
  vite: "vite",
};

/**
 * Runs a program from node_modules.
 * @param {keyof typeof packageOfTool} tool
 * @param {string[]} args
 */
export function runNodeTool(tool, args) {
  ensureNodeModules();
  const folder = join("node_modules", packageOfTool[tool]);
  run(process.execPath, [join(folder, readJson(join(folder, "package.json")).bin[tool]), ...args]);
}
