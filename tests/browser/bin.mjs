import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../../bin/thoughtgraph.mjs", import.meta.url));

/** Starts the `thoughtgraph` command on a free port for one test, and gives its URL. */
export async function startBin(t, bin = BIN, ...args) {
  const child = spawn(process.execPath, [bin, ...args, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  for await (const output of child.stdout) return String(output).match(/http:\S+/)[0];
  throw new Error("The command ended without serving");
}
