import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { condaPrefix } from "./conda.mjs";
import { announce, Failure } from "./process.mjs";

const version = "9222";
const startSeconds = 120;

/**
 * Runs `body` while llama-server serves a model on a free loopback port.
 * @param {{ gguf: string, log: string, threads: number, contextTokens?: number }} options `log` is the file for the
 * server's output. The slots are the server's default, and so is the context unless it is given.
 * @param {(baseURL: string) => unknown} body
 */
export async function withLlamaServer({ gguf, log, threads, contextTokens }, body) {
  const build = process.platform === "linux" ? "=cpu*" : "";
  const program = join(condaPrefix(`llama.cpp-${version}`, [`llama.cpp=${version}${build}`]), "bin/llama-server");
  const args = [
    ...["--model", gguf, "--host", "127.0.0.1", "--port", "0", "--offline", "--no-ui"],
    ...["--threads", `${threads}`, "--cache-ram", "1024"],
    ...(contextTokens ? ["--ctx-size", `${contextTokens}`] : []),
  ];
  announce(`Starting llama-server with ${gguf}`);
  const output = openSync(log, "w");
  const server = spawn(program, args, {
    stdio: ["ignore", output, output],
    // The maths library has threads of its own.
    env: { ...process.env, MKL_NUM_THREADS: `${threads}`, OMP_NUM_THREADS: `${threads}` },
  });
  closeSync(output);
  await once(server, "spawn").catch((error) => {
    throw new Failure(`Could not run ${program}: ${error.message}`);
  });
  const exited = once(server, "exit");
  // Without a handler, a signal would end this process and leave the server running.
  const stop = () => server.kill("SIGKILL");
  process.on("SIGINT", stop).on("SIGTERM", stop);
  try {
    await body(`${await address(server, log)}/v1`);
  } finally {
    stop();
    await exited;
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}

/**
 * The server names its port in the log once the model is loaded.
 * @param {import("node:child_process").ChildProcess} server
 * @param {string} log
 */
async function address(server, log) {
  const deadline = Date.now() + startSeconds * 1000;
  while (server.exitCode === null && server.signalCode === null && Date.now() < deadline) {
    const found = readFileSync(log, "utf8").match(/listening on (http:\S+)\s/);
    if (found) return found[1];
    await sleep(100);
  }
  const ending = readFileSync(log, "utf8").trimEnd().split("\n").slice(-10).join("\n");
  throw new Failure(`llama-server did not start. The end of ${log}:\n${ending}`);
}
