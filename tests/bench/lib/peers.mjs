import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { announce, run } from "../../../scripts/lib/process.mjs";

export const peersFolder = fileURLToPath(new URL("../peers", import.meta.url));

/** Installs the peers from their lock file, unless that has been done. */
function installPeers() {
  const lock = readFileSync(join(peersFolder, "package-lock.json"), "utf8");
  const installed = join(peersFolder, "node_modules", ".installed-lock");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  announce("Installing the peers");
  const args = ["ci", "--prefix", peersFolder, "--ignore-scripts", "--no-audit", "--no-fund"];
  const npmScript = process.env.npm_execpath ?? "";
  if (basename(npmScript) === "npm-cli.js") run(process.execPath, [npmScript, ...args]);
  else run("npm", args);
  writeFileSync(installed, lock);
}

export function preparePeers() {
  installPeers();
  // Tracing would slow LangGraph.js, and send the runs away.
  for (const key of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(key)) delete process.env[key];
}

/** Imports a module of tests/bench/peers/, which is where the peers' names resolve. */
export function importPeer(name) {
  preparePeers();
  return import(`../peers/${name}.mjs`);
}
