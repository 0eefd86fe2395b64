import assert from "node:assert/strict";
import { test } from "node:test";
import { ThoughtGraphError } from "thoughtgraph";

export async function withNotes(read, source, options) {
  const notes = [];
  return [await read(source, { ...options, onNote: (note) => notes.push(note.message) }), notes.join("\n")];
}

/** A row is a source, what it gives or the error that it must raise, and options. */
export function cases(read, rows) {
  for (const [source, expected, options] of rows) {
    test(`${JSON.stringify(source.name ?? String(source).slice(0, 70))} ${JSON.stringify(options) ?? ""}`, async () => {
      if (!(expected instanceof RegExp)) return assert.deepEqual(await read(source, options), expected);
      await assert.rejects(read(source, options), (error) => {
        assert.ok(error instanceof ThoughtGraphError, error.stack);
        assert.match(`${error.code}: ${error.message}`, expected);
        return true;
      });
    });
  }
}
