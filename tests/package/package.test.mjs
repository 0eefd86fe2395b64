// One file, so that the package is packed and installed once.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { chromium } from "playwright-core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describeBatches } from "./batches.mjs";
import { outcomeOf, serve } from "./browser.mjs";
import { bundlers, dependenciesOf, startViteDev, streamingBundlers } from "./bundlers.mjs";
import { describeCommand } from "./command.mjs";
import { filesBelow, installBothWays, root, run } from "./install.mjs";
import { describeQueue } from "./queue.mjs";

const SORTED = { status: "done", answer: [3, 5, 8] };
const EVERY_ENTRY = {
  main: SORTED,
  models: SORTED,
  compare: 2,
  csv: [["tea", "3"]],
  docx: true,
  pdf: true,
  characterMaps: true,
  html: true,
  mail: true,
  written: ["# Lease", [["007", "1"]]],
};

const folder = realpathSync(mkdtempSync(join(tmpdir(), "thoughtgraph-package-")));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const { tarball, app, gitApp } = await installBothWays(folder);
const installed = join(app, "node_modules/thoughtgraph");
const files = filesBelow(installed);

describe("the tarball", () => {
  test("holds the library, the command, the site and the manual, and nothing else", () => {
    const kinds = [
      /^package\.json$/,
      /^README\.md$/,
      /^LICENSE$/,
      /^bin\/(thoughtgraph|serve)\.mjs$/,
      /^dist\/[a-z/-]+\.(js|d\.ts)$/,
      /^docs\/[a-z-]+\.md$/,
      /^docs\/images\/[a-z-]+\.png$/,
      /^examples\/(queue\/)?[\w-]+\.(mjs|json)$/,
      /^examples\/native\/(\w+\.cpp|CMakeLists\.txt)$/,
      /^wasm\/prebuilt\/thoughtgraph\.wasm$/,
      /^web\/dist\/[\w-]+\.(html|svg|txt|md)$/,
      /^web\/dist\/assets\/[\w.-]+\.(m?js|css|wasm|svg)$/,
    ];
    const strays = files.filter((file) => !kinds.some((kind) => kind.test(file)));
    const lacking = kinds.filter((kind) => !files.some((file) => kind.test(file)));
    assert.deepEqual({ strays, lacking }, { strays: [], lacking: [] });
  });

  test("names no folder in which it was built", () => {
    const names = (file) => [folder, root].some((path) => readFileSync(join(installed, file)).includes(path));
    assert.deepEqual(files.filter(names), []);
  });

  test("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
    assert.deepEqual(
      messages.map((message) => formatMessage(message, pkg, { color: false })),
      [],
    );
  });

  test("passes Are the Types Wrong, as ESM only", async () => {
    const pack = createPackageFromTarballData(new Uint8Array(readFileSync(tarball)));
    const { types, problems } = await checkPackage(pack, { excludeEntrypoints: ["thoughtgraph.wasm"] });
    assert.equal(types.kind, "included");
    const ofCommonJs = ({ resolutionKind }) => ["node10", "node16-cjs"].includes(resolutionKind);
    assert.deepEqual(
      problems.filter((problem) => !ofCommonJs(problem)),
      [],
    );
  });

  // So the bundlers and browsers below need try only one of the two.
  test("is what a git URL installs, byte for byte", () => {
    const fromGit = join(gitApp, "node_modules/thoughtgraph");
    assert.deepEqual(filesBelow(fromGit), files);
    const differs = (file) => !readFileSync(join(installed, file)).equals(readFileSync(join(fromGit, file)));
    assert.deepEqual(files.filter(differs), []);
  });

  test("loads no dependency up front, but for the adapters' stream parser", async () => {
    for (const entry of ["", "/streaming", "/testing", "/compare", "/files"])
      assert.deepEqual(await dependenciesOf(app, `thoughtgraph${entry}`), [], entry);
    assert.deepEqual(await dependenciesOf(app, "thoughtgraph/models"), ["eventsource-parser"]);
  });
});

for (const [source, cwd] of Object.entries({ "the tarball": app, "a git URL": gitApp })) {
  describe(`Node, from ${source}`, () => {
    async function printedBy(script) {
      const { stdout, stderr } = await run(cwd, process.execPath, [script]);
      assert.equal(stderr, "");
      return JSON.parse(stdout);
    }
    test("import", async () => assert.deepEqual(await printedBy("node.js"), EVERY_ENTRY));
    test("dynamic import from CommonJS", async () => assert.deepEqual(await printedBy("node.cjs"), SORTED));
    test("load({ module })", async () => assert.deepEqual(await printedBy("precompiled.js"), SORTED));
    test("a journal in a file", async () => assert.deepEqual(await printedBy("journal.js"), [1, 2]));
    test("the command", async () => {
      const { stdout } = await run(cwd, join(cwd, "node_modules/.bin/thoughtgraph"), ["--help"]);
      assert.match(stdout, /^Usage: thoughtgraph/);
    });
  });
}

describeCommand(app);
describeBatches(app);
describeQueue(app);

describe("Chromium, in a page and in a worker", () => {
  let browser;
  before(async () => {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  });
  after(() => browser?.close());

  test("a plain module script", async (t) => {
    assert.deepEqual(await outcomeOf(browser, `${await serve(t, app)}plain.html`), { main: SORTED, worker: SORTED });
  });

  test("an adapter, with an import map", async (t) => {
    assert.deepEqual(await outcomeOf(browser, `${await serve(t, app)}import-map.html`), SORTED);
  });

  test("Vite's dev server", async (t) => {
    const { url, warnings } = await startViteDev(t, app);
    assert.deepEqual(await outcomeOf(browser, url), { ...EVERY_ENTRY, worker: SORTED });
    assert.deepEqual(warnings, []);
  });

  for (const [name, bundle] of Object.entries(streamingBundlers)) {
    test(`the streaming entry, built by ${name}, has the module as a file and not in its script`, async (t) => {
      const out = join(app, `.streamed-by-${name}`);
      await bundle(app, out);
      const large = filesBelow(out).filter((file) => readFileSync(join(out, file)).length > 400_000);
      assert.deepEqual(large.map(extname), [".wasm"]);
      assert.deepEqual(await outcomeOf(browser, `${await serve(t, out)}streaming.html`), SORTED);
    });
  }

  for (const [name, bundle] of Object.entries(bundlers)) {
    test(`a build by ${name}`, async (t) => {
      const out = join(app, `.built-by-${name}`);
      assert.deepEqual(await bundle(app, out), []);
      assert.deepEqual(await outcomeOf(browser, await serve(t, out)), { ...EVERY_ENTRY, worker: SORTED });
    });
  }
});
