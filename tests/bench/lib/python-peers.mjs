import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { cache } from "../../../scripts/lib/paths.mjs";
import { announce, run } from "../../../scripts/lib/process.mjs";
import { peersFolder } from "./peers.mjs";

/** Installs a package from PyPI into an environment of its own, unless that has been done, and gives its folder. */
export function pythonEnvironment(name, version) {
  const folder = join(cache, `${name}-${version}`);
  const installed = join(folder, ".installed");
  if (existsSync(installed)) return folder;
  announce(`Installing ${name} ${version}`);
  run("python3", ["-m", "venv", folder]);
  run(join(folder, "bin", "python"), ["-m", "pip", "install", "--quiet", "--no-compile", `${name}==${version}`]);
  writeFileSync(installed, "");
  return folder;
}

/** Starts a script of tests/bench/peers/ that answers each line of JSON with one. */
export function startPythonPeer(environment, script) {
  const child = spawn(join(environment, "bin", "python"), [join(peersFolder, script)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(question) {
      child.stdin.write(`${JSON.stringify(question)}\n`);
      const { value, done } = await lines.next();
      if (done) throw new Error(`${script} has stopped`);
      return JSON.parse(value);
    },
    stop: () => child.stdin.end(),
  };
}
