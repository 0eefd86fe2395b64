// How long the built playground holds up its page while 3 MB is merged, and while that merge is reviewed.
import assert from "node:assert/strict";
import { buildSite } from "../../scripts/lib/site.mjs";
import { ensureChromium } from "../../scripts/lib/tools.mjs";
import { button, choose, connect, field, press, region, repliesShown, see, statusIs } from "../browser/actions.mjs";
import { rightReply, startModelServer, startPlayground } from "../browser/harness.mjs";
import { problemOf } from "./lib/inputs.mjs";
import { repeats } from "./lib/measure.mjs";
import { megabytes, printTable, sum, verdict } from "./lib/report.mjs";

const TARGET_MS = 200;
const RUNS = repeats(3);
const PATIENCE_MS = 600_000;

const [first, second, third, fourth] = problemOf("doc_merge", "auto", 500).input.documents;
const documents = [
  first,
  second,
  // As list items, its clauses are dropped as duplicates.
  third.replace(/^(?=The)/gm, "- "),
  // Every hundredth amount is a conflict.
  fourth.replaceAll("01.", "01.50."),
];

/** The tasks of the page's main thread in a trace of Chromium's: scripts, and also style, layout and paint. */
function tasksIn(trace) {
  const events = JSON.parse(trace).traceEvents;
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const mainThreads = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const tasks = events.filter((event) => event.name === "RunTask" && mainThreads.has(threadOf(event)));
  assert.ok(tasks.length > 10, "The trace has the page's tasks");
  return tasks;
}

const longest = (tasks, key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;

const drawn = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 1000))));

/** How long `act` takes, and the longest task of the page meanwhile. */
async function traced(page, act) {
  const browser = page.context().browser();
  await drawn(page);
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const start = performance.now();
  await act(page);
  const seconds = (performance.now() - start) / 1000;
  await drawn(page);
  const tasks = tasksIn(await browser.stopTracing());
  return { seconds, task: longest(tasks, "dur"), busy: longest(tasks, "tdur") };
}

const STAGES = {
  async merge(page) {
    await press(page, "Start run");
    await statusIs(page, "Done");
    await press(page, "See the answer");
    await page.locator(".merged-text p").first().waitFor();
  },
  async "settle a conflict"(page) {
    await button(region(page, "Conflicts"), "Show").last().click();
    await region(page, "Source passages").getByRole("button", { name: /^Keep/ }).first().click();
    await see(page, "1 decision applied");
  },
  async "restore a passage"(page) {
    const duplicates = region(page, "Duplicates");
    await duplicates.getByRole("button", { name: /^Show more \(\d+,\d{3} left/ }).click();
    await button(duplicates, "Restore").first().click();
    await see(page, "2 decisions applied");
  },
  async "show the changes"(page) {
    await choose(page, "Changes");
    await page.locator(".redline ins").first().waitFor();
  },
};

async function measure(playground, method) {
  const cleanUps = [];
  const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
  try {
    const server = await startModelServer(scope, rightReply);
    const page = await playground.open(scope);
    page.setDefaultTimeout(PATIENCE_MS);
    await field(page, "Method").selectOption(method);
    await connect(page, server);
    const files = documents.map((text, index) => ({
      name: `${index + 1}.txt`,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    await page.locator("input[type=file]").first().setInputFiles(files);
    await field(page, "Name of document 4").waitFor();
    await see(page, /With no mistakes: \d/);
    const measured = [];
    const stages = Object.entries(STAGES).slice(0, method === "verbatim" ? undefined : 1);
    for (const [stage, act] of stages) measured.push({ stage, ...(await traced(page, act)) });
    assert.equal(await repliesShown(page), server.requests.length);
    return measured.map((each) => ({ ...each, replies: server.requests.length }));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

buildSite();
process.env.CHROMIUM = await ensureChromium();
const playground = await startPlayground();
const rows = [];
try {
  for (const method of ["verbatim", "auto"]) {
    for (let run = 1; run <= RUNS; run++) {
      for (const { stage, replies, seconds, task, busy } of await measure(playground, method)) {
        const times = [seconds.toFixed(1), task.toFixed(0), busy.toFixed(0)];
        rows.push([method, run, replies, stage, ...times, `< ${TARGET_MS} ms`, verdict(task < TARGET_MS)]);
      }
    }
  }
} finally {
  await playground.close();
}
printTable(
  `The playground merges ${megabytes(sum(documents.map(({ length }) => length)))} MB, with a server that answers at once.`,
  [["method", "run", "replies", "stage", "s", "longest task, ms", "most CPU in a task, ms", "target", ""], ...rows],
);
