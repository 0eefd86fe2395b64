// Runs each `js` sample of the README and the manual. What follows "// →" must be among its output.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = join(root, "build/doc-samples");
const setting = new URL("doc-setting.mjs", import.meta.url).href;
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), "utf8");

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
describe("the manual", { concurrency: 2 }, () => {
  for (const page of pages) {
    for (const [index, [, code]] of [...textOf(page).matchAll(/^```js\n(.*?)^```/gms)].entries()) {
      test(`${page}, sample ${index + 1}`, async () => {
        const script = join(folder, `${page.replace(/\W/g, "-")}-${index + 1}.mjs`);
        writeFileSync(script, code);
        const options = { cwd: folder, env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined } };
        const { stdout } = await promisify(execFile)(process.execPath, ["--import", setting, script], options);
        for (const [, printed] of code.matchAll(/\/\/ → (.*)/g))
          assert.ok(stdout.includes(printed), `${printed} is in:\n${stdout}`);
      });
    }

    test(`the links of ${page} lead somewhere`, () => {
      for (const [link, path, anchor] of textOf(page)
        .replace(/^```.*?^```/gms, "")
        .matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)) {
        const target = path ? join(dirname(page), path) : page;
        assert.ok(existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor)), link);
      }
    });
  }
});
