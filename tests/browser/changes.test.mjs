// What the run's worker sends the page. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const source = fileURLToPath(new URL("../../web/src/worker/changes.ts", import.meta.url));
const { ChangeReader, ChangeWriter } = (await runnerImport(source)).module;

const long = (letter) => letter.repeat(10_000);

test("each value arrives as it was, whatever came before it", () => {
  const [writer, reader] = [new ChangeWriter(), new ChangeReader()];
  const odd = JSON.parse(`{"__proto__": ["#0", "${long("a")}"], "#1": "#", "n": null}`);
  const list = Array(100).fill(1);
  for (const value of [odd, [list, JSON.stringify(list)], "#0", [odd, long("b")], [], odd, { a: [[odd], [odd]] }]) {
    assert.deepEqual(reader.read(structuredClone(writer.write(value))), value);
  }
});

test("only what is new is sent, and the rest stays the same object", () => {
  const [writer, reader] = [new ChangeWriter(), new ChangeReader()];
  const rows = (...letters) =>
    letters.map((id) => ({ id, list: Array(100).fill(id), shared: long("s"), own: long(id) }));
  const before = reader.read(writer.write(rows("a", "b", "c")));
  const changes = writer.write(rows("a", "d", "c"));
  assert.ok(JSON.stringify(changes).length < 12_000);
  assert.equal(changes.dropped.length, changes.added.length);
  assert.equal(reader.read(changes)[2].list, before[2].list);
});
