import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { publicTypes } from "./public-types.mjs";

const snapshot = new URL("public-types.txt", import.meta.url);

test("the public types are those of the snapshot", () => {
  const types = publicTypes(fileURLToPath(new URL("../..", import.meta.url)));
  if (process.env.UPDATE_TYPES) writeFileSync(snapshot, types);
  const expected = readFileSync(snapshot, "utf8");
  if (types !== expected) console.error("If this change is meant, run: UPDATE_TYPES=1 npm test -- types");
  assert.deepEqual(types.split("\n"), expected.split("\n"));
});
