import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { publicTypes } from "./public-types.mjs";

const snapshot = fileURLToPath(new URL("public-types.txt", import.meta.url));

test("the public types are those of the snapshot", () => {
  const types = publicTypes(fileURLToPath(new URL("../..", import.meta.url)));
  if (process.env.UPDATE_TYPES) writeFileSync(snapshot, types);
  if (types === readFileSync(snapshot, "utf8")) return;
  const { stdout } = spawnSync("git", ["diff", "--no-index", "--", snapshot, "-"], { input: types, encoding: "utf8" });
  assert.fail(`${stdout}\nIf this change is meant, run: UPDATE_TYPES=1 npm test -- types`);
});
