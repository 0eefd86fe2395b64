import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { see, statusIs } from "./actions.mjs";
import { startBin } from "./bin.mjs";
import { sharedPlayground } from "./harness.mjs";

const playground = await sharedPlayground();
const bin = fileURLToPath(new URL("../../bin/thoughtgraph.mjs", import.meta.url));

test("the page opens the journal of a command, at the printed address only", async (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "review-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const args = [bin, "extract", "--schema", "tenant", "--model", "simulated", "--journal", "my run.jsonl", "--json"];
  const { stdout } = spawnSync(process.execPath, args, { cwd, input: "Tenant: Marlow Bakery" });
  const url = await startBin(t, bin, "review", join(cwd, JSON.parse(stdout).journal));

  const page = await playground.open(t);
  await page.goto(url);
  await statusIs(page, "Done");
  await see(page.getByRole("table", { name: "Answer table" }), "Marlow Bakery");
  await page.getByText("Simulated", { exact: true }).first().waitFor();
  assert.equal(new URL(page.url()).hash, "#run");

  await page.goto(url.replace(/review=\w+/, "review=0"));
  await page.getByText("This address is of an earlier").waitFor();
});
