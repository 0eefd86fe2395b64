// npm run test:live -- [NAME of tests/live/NAME.test.mjs]...
import { mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureModel } from "./lib/live-model.mjs";
import { withLlamaServer } from "./lib/live-server.mjs";
import { buildPackage } from "./lib/package.mjs";
import { filesIn, root } from "./lib/paths.mjs";
import { announce, attempt, Failure, run } from "./lib/process.mjs";
import { buildSite } from "./lib/site.mjs";
import { ensureChromium } from "./lib/tools.mjs";

/** @param {string[]} names */
function testFiles(names) {
  const files = new Map(filesIn("tests/live", /\.test\.mjs$/).map((file) => [basename(file, ".test.mjs"), file]));
  const unknown = names.find((name) => !files.has(name));
  if (unknown !== undefined) {
    throw new Failure(`Unknown name "${unknown}". Choose from: ${[...files.keys()].join(", ")}.`);
  }
  return [...files].filter(([name]) => names.length === 0 || names.includes(name)).map(([, file]) => file);
}

function threadCount() {
  const given = process.env.THOUGHTGRAPH_THREADS || "1";
  if (!/^[1-9]\d*$/.test(given)) throw new Failure(`THOUGHTGRAPH_THREADS must be 1 or more, not "${given}".`);
  return Number(given);
}

await attempt(async () => {
  const files = testFiles(process.argv.slice(2));
  const threads = threadCount();
  const gguf = await ensureModel();
  await buildPackage();
  const needsBrowser = files.some((file) => basename(file) === "browser.test.mjs");
  if (needsBrowser) buildSite();
  const browser = needsBrowser && { CHROMIUM: await ensureChromium() };

  const folder = join(root, "build/live");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const transcript = join(folder, "transcript.txt");
  await withLlamaServer({ gguf, threads, log: join(folder, "server.log") }, (baseURL) => {
    announce(`Prompts and replies go to ${transcript}`);
    const env = {
      THOUGHTGRAPH_BASE_URL: baseURL,
      THOUGHTGRAPH_GGUF: gguf,
      THOUGHTGRAPH_THREADS: `${threads}`,
      THOUGHTGRAPH_TRANSCRIPT: transcript,
    };
    // The servers share the processor, so the files take turns.
    run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=1", ...files], { ...env, ...browser });
  });
});
