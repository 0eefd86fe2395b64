import assert from "node:assert/strict";
import { simulatedModel } from "thoughtgraph/testing";

export const sloppy = simulatedModel({ seed: 3, errorRate: 0.3 });
export const repliesOf = ({ rows }) => rows.reduce((sum, row) => sum + row.usage.replies, 0);

export function recording(model = sloppy) {
  const asked = [];
  const record = (request) => {
    asked.push(request);
    return model(request);
  };
  return { asked, model: record };
}

/** It fails a caller that breaks the rules of a journal. */
export function memoryJournal(lines = []) {
  let isAppending = false;
  const journal = {
    lines: [...lines],
    isOpen: false,
    async open() {
      assert.ok(!journal.isOpen);
      journal.isOpen = true;
      return [...journal.lines];
    },
    async append(more) {
      assert.ok(journal.isOpen && !isAppending && more.length > 0);
      isAppending = true;
      await Promise.resolve();
      journal.lines.push(...more);
      isAppending = false;
    },
    async close() {
      journal.isOpen = false;
    },
  };
  return journal;
}
