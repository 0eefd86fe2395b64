import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { startBin } from "./bin.mjs";
import { startPlayground } from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "packed-"));
after(() => rmSync(folder, { recursive: true }));

/** Packs a copy without `prepare`, which would rebuild the site under the other tests, and unpacks it alone. */
function unpackedBin() {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const copy = join(folder, "copy");
  for (const path of ["bin", "web/dist", ".gitignore"]) cpSync(join(root, path), join(copy, path), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  execSync("npm pack ./copy", { cwd: folder, stdio: "pipe" });
  execSync(`tar -xzf ${manifest.name}-${manifest.version}.tgz`, { cwd: folder });
  return join(folder, "package", manifest.bin.thoughtgraph);
}

const bin = unpackedBin();
const runBin = (...args) => spawnSync(process.execPath, [bin, ...args], { encoding: "utf8", timeout: 30_000 });

test("the packed command serves a playground that runs, isolated for threads", async (t) => {
  const url = await startBin(t, bin);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const playground = await startPlayground();
  const page = await playground.open(t);
  t.after(() => playground.close());
  await page.goto(`${url}#compare`);
  assert.equal(await page.evaluate(() => crossOriginIsolated), true);
  await page.getByLabel("Problems", { exact: true }).fill("1");
  await page.getByRole("button", { name: "Run comparison" }).click();
  await page.getByText("Error (simulated model)").waitFor();
});

test("it serves the site's files and nothing else", async (t) => {
  const url = await startBin(t, bin);
  const statusOf = (path) =>
    new Promise((resolve) => get(url, { path }, (response) => resolve(response.resume().statusCode)));
  const paths = ["/?a=1", "/icon.svg", "/assets", "/../../package.json", "/%"];
  assert.deepEqual(await Promise.all(paths.map(statusOf)), [200, 200, 404, 404, 404]);
  assert.equal((await fetch(url, { method: "POST" })).status, 405);

  const { status, stderr } = runBin("--port", new URL(url).port);
  assert.equal(status, 1);
  assert.match(stderr, /is in use. Pick another with --port/);
});

test("it explains its options", () => {
  assert.match(runBin("--help").stdout, /^Usage: thoughtgraph/);
  for (const args of [["--port", "http"], ["--port", "70000"], ["--port"], ["--prot", "1"]]) {
    const { status, stderr } = runBin(...args);
    assert.equal(status, 2);
    assert.match(stderr, /--p[or]+t[\s\S]*Usage/);
  }
});
