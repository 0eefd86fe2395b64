// npm test -- [cpp] [js] [browser] [types] [package] [sanitize]
import { testNative } from "./lib/native.mjs";
import { ensureNodeModules } from "./lib/node-modules.mjs";
import { buildPackage } from "./lib/package.mjs";
import { filesIn } from "./lib/paths.mjs";
import { attempt, Failure, run, runSteps } from "./lib/process.mjs";
import { buildSite } from "./lib/site.mjs";
import { ensureChromium, ensureFirefox, ensureRedis } from "./lib/tools.mjs";

/** @type {Promise<void> | undefined} */
let packageBuild;

function buildPackageOnce() {
  packageBuild ??= buildPackage();
  return packageBuild;
}

/**
 * @param {string} folder
 * @param {import("./lib/process.mjs").Env} [env]
 */
function runNodeTests(folder, env) {
  const files = filesIn(folder, /\.test\.mjs$/);
  if (files.length === 0) throw new Failure(`There are no tests in ${folder}.`);
  run(process.execPath, ["--test", "--test-reporter=spec", ...files], env);
}

const suites = {
  cpp: () => testNative("native"),
  async js() {
    await buildPackageOnce();
    runNodeTests("tests/js");
  },
  async browser() {
    await buildPackageOnce();
    buildSite();
    runNodeTests("tests/browser", { CHROMIUM: await ensureChromium(), FIREFOX: await ensureFirefox() });
  },
  async types() {
    await buildPackageOnce();
    ensureNodeModules("tests/package");
    runNodeTests("tests/types");
  },
  async package() {
    ensureNodeModules();
    ensureNodeModules("tests/package");
    runNodeTests("tests/package", { CHROMIUM: await ensureChromium(), REDIS_SERVER: ensureRedis() });
  },
  sanitize: () => testNative("sanitize"),
};

await attempt(() => runSteps(suites, process.argv.slice(2), ["cpp", "js", "browser"]));
