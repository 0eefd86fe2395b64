// Reads a file in a process of its own, to see the most memory that this takes.
import { execFileSync } from "node:child_process";

const SCRIPT = `
  import { buffer } from "node:stream/consumers";
  import { readDocument } from "thoughtgraph/files";
  const bytes = await buffer(process.stdin);
  const start = performance.now();
  const outcome = await readDocument(bytes).then((text) => ({ text }), ({ code }) => ({ code }));
  const [milliseconds, peakBytes] = [performance.now() - start, process.resourceUsage().maxRSS * 1024];
  console.log(JSON.stringify({ ...outcome, milliseconds, peakBytes }));`;

/** Gives `text` or an error's `code`, with `milliseconds` and `peakBytes`. */
export function readAlone(bytes, flags = []) {
  const options = { input: bytes, cwd: new URL(".", import.meta.url), encoding: "utf8", maxBuffer: 2 ** 27 };
  return JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", SCRIPT], options));
}
