// examples/queue, with a real Redis.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./install.mjs";
import { installed, LABELS, labelOf, modelServer, range, shell } from "./shell.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startRedis({ start }) {
  const port = await freePort();
  const { child } = start(process.env.REDIS_SERVER, ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""]);
  for (;;) {
    assert.equal(child.exitCode, null, "Redis has stopped");
    const socket = connect(port, "127.0.0.1");
    const isUp = await once(socket, "connect").catch(() => sleep(100, false));
    socket.destroy();
    if (isUp) return `redis://127.0.0.1:${port}`;
  }
}

export function describeQueue(app) {
  test("three workers finish a run, though one is killed, and then the coordinator", {
    timeout: 300_000,
  }, async (t) => {
    const recipe = join(app, "queue");
    cpSync(join(root, "examples/queue"), recipe, { recursive: true });
    symlinkSync(join(root, "tests/package/node_modules"), join(recipe, "node_modules"));
    const items = range(400).map((i) => `Ticket ${i} is about ${labelOf(i)}`);
    const problem = { task: "classification", input: { items, labels: LABELS }, options: { partSize: 10 } };
    const sh = shell(t, app, { "problem.json": JSON.stringify(problem) });
    const env = { REDIS_URL: await startRedis(sh), MODEL: "any", LOCK_MS: "5000", CONCURRENCY: "8" };
    const start = (script, args, more) =>
      sh.start(process.execPath, [join(recipe, script), ...args], { env: { ...env, ...more } });

    // No server replies until each has a request, so that all three workers take part.
    const servers = [];
    const workers = [];
    const asked = () => servers.flatMap(({ requests }) => requests.map(({ prompt }) => prompt));
    let coordinator;
    let killedAt;
    for (const index of range(3)) {
      const server = await modelServer(t, app, async (count) => {
        while (servers.some(({ requests }) => requests.length === 0)) await sleep(20);
        if (index === 0 && count === 1) {
          workers[0].child.kill("SIGKILL");
          await workers[0].ended;
        }
        if (asked().length < 20 || killedAt) return;
        killedAt = asked().length;
        coordinator.child.kill("SIGKILL");
      });
      servers.push(server);
    }
    for (const { host } of servers) workers.push(start("worker.mjs", [], { BASE_URL: `http://${host}/v1` }));
    coordinator = start("coordinator.mjs", ["problem.json"]);
    const killed = await coordinator.ended;
    assert.deepEqual([killed.code, killed.stdout], [null, ""], killed.stderr);

    const { stdout, stderr } = await start("coordinator.mjs", ["problem.json"]).ended;
    const { solve } = await installed(app, "index.js");
    const unbroken = await solve(problem, { model: (await installed(app, "testing.js")).simulatedModel() });
    assert.deepEqual(JSON.parse(stdout || assert.fail(stderr)), { status: "done", answer: unbroken.answer, notes: [] });
    // Only the request that died with the worker was asked twice.
    assert.deepEqual([new Set(asked()).size, asked().length], [unbroken.usage.replies, unbroken.usage.replies + 1]);
  });
}
