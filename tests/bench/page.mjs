// How long the built playground holds up its page while it merges 3 MB, from Start to the shown answer.
import assert from "node:assert/strict";
import { buildSite } from "../../scripts/lib/site.mjs";
import { ensureChromium } from "../../scripts/lib/tools.mjs";
import { connect, field, press, repliesShown, see, statusIs } from "../browser/actions.mjs";
import { rightReply, startModelServer, startPlayground } from "../browser/harness.mjs";
import { problemOf } from "./lib/inputs.mjs";
import { repeats } from "./lib/measure.mjs";
import { megabytes, printTable, sum, verdict } from "./lib/report.mjs";

const TARGET_MS = 200;
const RUNS = repeats(3);
const PATIENCE_MS = 600_000;

const { documents } = problemOf("doc_merge", "auto", 500).input;

/** A long task is one of over 50 ms. A frame also has the style, layout and paint that follow its tasks. */
function watchPage() {
  globalThis.held = { longtask: [], "long-animation-frame": [] };
  for (const [type, durations] of Object.entries(globalThis.held)) {
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type,
    });
  }
}

const drawn = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 1000))));

async function measure(playground) {
  const cleanUps = [];
  const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
  try {
    const server = await startModelServer(scope, rightReply);
    const page = await playground.open(scope);
    page.setDefaultTimeout(PATIENCE_MS);
    await connect(page, server);
    const files = documents.map((text, index) => ({
      name: `${index + 1}.txt`,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    await page.locator("input[type=file]").first().setInputFiles(files);
    await field(page, "Name of document 4").waitFor();
    await see(page, /With no mistakes: \d{3}/);
    await page.evaluate(watchPage);

    const start = performance.now();
    await press(page, "Start run");
    await statusIs(page, "Done");
    await press(page, "See the answer");
    await page.locator(".merged-text p").first().waitFor();
    const seconds = (performance.now() - start) / 1000;
    await drawn(page);
    const { longtask: tasks, "long-animation-frame": frames } = await page.evaluate(() => globalThis.held);
    assert.equal(await repliesShown(page), server.requests.length);
    return { replies: server.requests.length, seconds, task: Math.max(50, ...tasks), frame: Math.max(50, ...frames) };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

buildSite();
process.env.CHROMIUM = await ensureChromium();
const playground = await startPlayground();
const rows = [];
try {
  for (let run = 1; run <= RUNS; run++) {
    const { replies, seconds, task, frame } = await measure(playground);
    rows.push([
      run,
      replies,
      seconds.toFixed(1),
      task.toFixed(0),
      frame.toFixed(0),
      `< ${TARGET_MS} ms`,
      verdict(task < TARGET_MS),
    ]);
  }
} finally {
  await playground.close();
}
printTable(
  `The playground merges ${megabytes(sum(documents.map(({ length }) => length)))} MB, with a server that answers at once.`,
  [["run", "replies", "s", "longest task, ms", "longest frame, ms", "target", ""], ...rows],
);
