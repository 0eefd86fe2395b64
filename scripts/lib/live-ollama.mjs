import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { constants } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { condaPrefix } from "./conda.mjs";
import { cache } from "./paths.mjs";
import { announce, capture, Failure } from "./process.mjs";

const version = "0.24.0";
const startSeconds = 120;
const folder = join(cache, "ollama-home");
const log = join(folder, "server.log");
const signals = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/** ChatML, without the system message that SmolLM2's own template adds. */
const template = `{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
`;

/**
 * Serves a ChatML model on a free loopback port, until `stop` or the end of this process.
 * @param {{ gguf: string, threads: number, contextTokens?: number }} options Without a context, it has Ollama's own.
 * @returns {Promise<{ baseURL: string, model: string, stop: () => Promise<void> }>}
 */
export async function startOllama({ gguf, threads, contextTokens }) {
  const program = join(condaPrefix(`ollama-${version}`, [`ollama=${version}=cpu*`]), "bin/ollama");
  const host = `127.0.0.1:${await freePort()}`;
  const env = {
    // Ollama keeps its settings and makes a key in the home folder, which an installed Ollama may be using.
    HOME: folder,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(folder, "models"),
    OLLAMA_NO_CLOUD: "1",
    // An empty value means Ollama's default, whatever the user has set.
    OLLAMA_NUM_PARALLEL: "",
    OLLAMA_CONTEXT_LENGTH: `${contextTokens ?? ""}`,
  };
  announce(`Starting Ollama at ${host} with ${gguf}`);
  const { server, stop } = await serve(program, env);
  try {
    await untilListening(server);
    const modelfile = `FROM "${gguf}"
TEMPLATE """${template}"""
PARAMETER stop <|im_end|>
PARAMETER num_thread ${threads}
`;
    return { baseURL: `http://${host}/v1`, model: await ensureImported(program, env, modelfile), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/**
 * @param {string} program
 * @param {import("./process.mjs").Env} env
 */
async function serve(program, env) {
  mkdirSync(folder, { recursive: true });
  const output = openSync(log, "w");
  // The model runs in a child of the server. A process group of their own lets one signal end both.
  const server = spawn(program, ["serve"], {
    detached: true,
    stdio: ["ignore", output, output],
    env: { ...process.env, ...env },
  });
  closeSync(output);
  await once(server, "spawn").catch((error) => {
    throw new Failure(`Could not run ${program}: ${error.message}`);
  });
  const exited = once(server, "exit");
  function kill() {
    try {
      process.kill(-Number(server.pid), "SIGKILL");
    } catch {
      // Both have ended already.
    }
  }
  // Without a handler, a signal would end this process with no "exit" event.
  const exit = (/** @type {NodeJS.Signals} */ signal) => process.exit(128 + constants.signals[signal]);
  process.on("exit", kill);
  for (const signal of signals) process.on(signal, exit);

  async function stop() {
    kill();
    await exited;
    process.off("exit", kill);
    for (const signal of signals) process.off(signal, exit);
  }
  return { server, stop };
}

/** @param {import("node:child_process").ChildProcess} server */
async function untilListening(server) {
  const deadline = Date.now() + startSeconds * 1000;
  while (server.exitCode === null && server.signalCode === null && Date.now() < deadline) {
    if (readFileSync(log, "utf8").includes("Listening on")) return;
    await sleep(100);
  }
  const ending = readFileSync(log, "utf8").trimEnd().split("\n").slice(-10).join("\n");
  throw new Failure(`Ollama did not start. The end of ${log}:\n${ending}`);
}

/**
 * An import reads all the weights, so a model is named after its Modelfile and imported once.
 * @param {string} program
 * @param {import("./process.mjs").Env} env
 * @param {string} modelfile
 * @returns {Promise<string>} Its name in Ollama.
 */
async function ensureImported(program, env, modelfile) {
  const name = `model-${createHash("sha256").update(modelfile).digest("hex").slice(0, 12)}`;
  if ((await capture(program, ["show", name], env)).ok) return name;
  const path = join(folder, `${name}.Modelfile`);
  writeFileSync(path, modelfile);
  const { ok, output } = await capture(program, ["create", name, "--file", path], env);
  if (!ok) throw new Failure(`Ollama could not import ${path}:\n${output.trimEnd().split("\n").at(-1)}`);
  return name;
}
