import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

function runExample(name, { args = [], env, input = "" }) {
  const script = fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env, NO_COLOR: "1" } };
    const child = execFile(process.execPath, [script, ...args], options, (_, out, error) => resolve(out + error));
    child.stdin.end(input);
  });
}

test("step-by-hand.mjs", async () => {
  const output = await runExample("step-by-hand.mjs", { input: "Sure:\n- ibuprofen\n- naproxen\nEND\nNone.\nEND\n" });
  assert.match(output, /Which drug names[\s\S]*done \{ ibuprofen: 2, naproxen: 1 \}/);
});

test("solve.mjs goes on after a failure", async (t) => {
  let status = 401;
  const server = createServer((_, response) => {
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message: { content: '["tin"]' }, finish_reason: "stop" }] }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const folder = mkdtempSync(join(tmpdir(), "example-"));
  t.after(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  const file = join(folder, "box.txt");
  writeFileSync(file, "A tin box with a tin lid.");
  const settings = {
    args: [file, "metals"],
    env: { BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, MODEL: "any" },
  };

  assert.match(await runExample("solve.mjs", settings), /key/);
  assert.ok(existsSync(`${file}.run.json`));
  status = 200;
  assert.match(await runExample("solve.mjs", settings), /done \{ tin: 2 \}/);
  assert.ok(!existsSync(`${file}.run.json`));
});

test("compare.mjs runs generated problems, and goes on from what it saved", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "example-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const env = { BASE_URL: "", JOURNAL: join(folder, "progress.jsonl") };
  assert.match(
    await runExample("compare.mjs", { args: ["io,auto"], env }),
    /Simulated model: done[\s\S]*'auto'\W+10\W/,
  );

  const file = join(folder, "problems.csv");
  writeFileSync(file, 'id,numbers\n0,"[2, 1]"\n1,"[4, 3]"\n');
  assert.match(
    await runExample("compare.mjs", { args: ["io", file], env }),
    /journal .*another problem|other problems/,
  );
  assert.match(await runExample("compare.mjs", { args: ["io", file], env: { BASE_URL: "" } }), /'io'\W+2\W/);
});
