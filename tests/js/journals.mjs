import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { modelWith } from "./problems.mjs";

/** A journal on an array, as one on a database would be. `before` is awaited before each append, and may throw. */
export function listJournal(lines = [], before = () => {}) {
  return {
    lines,
    open: async () => [...lines],
    async append(added) {
      await before(added);
      lines.push(...added);
    },
  };
}

export const idsIn = (lines) => lines.flatMap((line) => JSON.parse(line).id ?? []);

/** A path in a folder that is removed after the test. */
export function scratchPath(t, name = "job.jsonl") {
  const folder = mkdtempSync(join(tmpdir(), "thoughtgraph-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** The faultless simulated model, with the ids that it was asked in `asked`. */
export function countingModel() {
  const asked = [];
  const model = modelWith(({ id }) => void asked.push(id));
  return Object.assign(model, { asked });
}
