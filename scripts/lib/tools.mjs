// Finds the programs that builds and tests need, and installs those that are missing.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { condaPrefix } from "./conda.mjs";
import { runNodeTool } from "./node-modules.mjs";
import { announce, attempt, capture, Failure, pathStartingWith, which } from "./process.mjs";

/**
 * Whether the first version number in a text, such as the output of `--version`, is `minimum` or later.
 * @param {string} text
 * @param {string} minimum
 */
export function isAtLeast(text, minimum) {
  const version = /\d+\.\d+\.\d+/.exec(text)?.[0];
  return version !== undefined && version.localeCompare(minimum, "en", { numeric: true }) >= 0;
}

/**
 * Installs a Debian package, if this user may.
 * @param {string} name
 */
async function aptInstall(name) {
  if (process.getuid?.() !== 0 || !which("apt-get")) return;
  announce(`Installing ${name} with apt-get`);
  await capture("apt-get", ["update"]);
  const args = ["install", "--yes", "--no-install-recommends", name];
  const { ok, output } = await capture("apt-get", args, { DEBIAN_FRONTEND: "noninteractive" });
  if (!ok) console.error(output);
}

/**
 * Puts conda-forge's build of a program on PATH.
 * @param {string} name
 * @param {string[]} packages
 * @param {string} advice What to install by hand instead.
 */
function addFromConda(name, packages, advice) {
  try {
    process.env.PATH = pathStartingWith(join(condaPrefix(name, packages), "bin"));
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${error.message}\nOr install ${advice}.`) : error;
  }
}

export async function ensureCMake() {
  const isUsable = async () => isAtLeast((await capture("cmake", ["--version"])).output, "3.24.0");
  if (!which("cmake")) await aptInstall("cmake");
  if (!which("ninja", "make")) await aptInstall("ninja-build");
  if ((await isUsable()) && which("ninja", "make")) return;
  addFromConda("cmake", ["cmake>=3.24", "ninja"], "CMake 3.24 or later, and Ninja or Make");
}

export async function ensureCompiler() {
  const isThere = () => process.env.CXX || which("c++", "g++", "clang++", "cl");
  if (!isThere()) await aptInstall("g++");
  if (!isThere()) addFromConda("cxx-compiler", ["cxx-compiler"], "a C++20 compiler, such as GCC or Clang");
}

/**
 * One version for everyone, because versions disagree on formatting and on findings.
 * @param {"clang-format" | "clang-tidy"} name
 */
export function clangTool(name) {
  // clang-21 has the built-in headers, such as stddef.h, that clang-tidy needs.
  return join(condaPrefix("clang-tools-21", ["clang-tools=21", "clang-21"]), "bin", name);
}

/** @returns {Promise<string>} The path of a Chromium or Chrome. */
export async function ensureChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const { chromium } = await import("playwright-core");
  const offPath = ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", chromium.executablePath()];
  const find = () => which("chromium", "chromium-browser", "google-chrome") ?? offPath.find(existsSync);

  if (!find()) await aptInstall("chromium");
  if (!find()) await attempt(() => runNodeTool("playwright-core", ["install", "--no-shell", "chromium"]));
  const path = find();
  if (!path) throw new Failure("The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.");
  return path;
}

/** @returns {Promise<string>} The path of an ordinary Firefox, which the tests drive through WebDriver BiDi. */
export async function ensureFirefox() {
  if (process.env.FIREFOX) return process.env.FIREFOX;
  const offPath = ["/Applications/Firefox.app/Contents/MacOS/firefox"];
  const find = () => which("firefox-esr", "firefox") ?? offPath.find(existsSync);

  if (!find()) await aptInstall("firefox-esr");
  const path = find();
  if (!path) throw new Failure("The browser tests need Firefox. Install it, or set FIREFOX to its path.");
  return path;
}

/** The path of a Redis server. It is not taken from apt, which would start it as a service. */
export function ensureRedis() {
  if (!which("redis-server")) addFromConda("redis", ["redis-server>=7"], "Redis");
  return which("redis-server") ?? "redis-server";
}
