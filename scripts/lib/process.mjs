import { spawn, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root } from "./paths.mjs";

/** @typedef {Record<string, string>} Env Variables added to the environment. */

/** A failure that its message explains, so it is shown without a stack. */
export class Failure extends Error {}

/** @param {string} message */
export function announce(message) {
  console.error(`==> ${message}`);
}

/**
 * Runs a program in the root of the checkout, showing its output.
 * @param {string} command
 * @param {string[]} args
 * @param {Env} [env]
 */
export function run(command, args, env) {
  const result = spawnSync(command, args, { cwd: root, env: { ...process.env, ...env }, stdio: "inherit" });
  if (result.error) throw new Failure(`Could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) {
    throw new Failure(`Failed (${result.signal ?? `exit ${result.status}`}): ${[command, ...args].join(" ")}`);
  }
}

/**
 * Like `run`, but returns the outcome rather than showing or throwing it.
 * @param {string} command
 * @param {string[]} args
 * @param {Env} [env]
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export function capture(command, args, env) {
  return new Promise((resolve) => {
    const child = spawn(command, args, { cwd: root, env: { ...process.env, ...env } });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
    }
    child.on("error", (error) => resolve({ ok: false, output: error.message }));
    child.on("close", (status) => resolve({ ok: status === 0, output }));
  });
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffixes = process.platform === "win32" ? [".exe", ".bat"] : [""];
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix))))
    .find(isFile);
}

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string} folder */
export function pathStartingWith(folder) {
  return `${folder}${delimiter}${process.env.PATH}`;
}

/**
 * Runs a script's body or one step of it. A `Failure` is reported and fails the process at its end.
 * @param {() => unknown} body
 */
export async function attempt(body) {
  try {
    await body();
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
    return false;
  }
}

/**
 * Runs the named steps, or the default ones when none is named. One that fails does not stop the rest.
 * @param {Record<string, () => unknown>} steps
 * @param {string[]} names
 * @param {string[]} [defaults]
 */
export async function runSteps(steps, names, defaults = Object.keys(steps)) {
  const unknown = names.find((name) => !Object.hasOwn(steps, name));
  if (unknown) throw new Failure(`Unknown name "${unknown}". Choose from: ${Object.keys(steps).join(", ")}.`);
  const chosen = names.length > 0 ? names : defaults;
  const failed = [];
  for (const [name, step] of Object.entries(steps)) {
    if (!chosen.includes(name)) continue;
    announce(name);
    if (!(await attempt(step))) failed.push(name);
  }
  if (failed.length > 0) throw new Failure(`Failed: ${failed.join(", ")}`);
}
