// Compiles consumer/ against dist/, with the package's declaration files checked too.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const CONSUMER = "tests/types/consumer";
const names = readdirSync(join(root, CONSUMER));

const NEWEST = "node_modules/typescript/bin/tsc";
const OLDEST = "tests/package/node_modules/typescript/bin/tsc";
const COMMON = { noEmit: true, strict: true, target: "es2022", resolveJsonModule: true, skipLibCheck: false };
const NODE = { module: "nodenext", lib: ["es2022"], types: ["node"] };
const BROWSER = { module: "esnext", moduleResolution: "bundler", lib: ["es2022", "dom"], types: [] };

/** Gives the compiler's complaints. */
function compile(compiler, options, folder = CONSUMER) {
  const config = { compilerOptions: { ...COMMON, ...options }, include: [join(root, folder)] };
  const args = [compiler, "--pretty", "false", "-p", scratch("config", [["tsconfig.json", JSON.stringify(config)]])];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? "" : stdout + stderr || "The compiler failed";
}

/** Writes files three folders below the root, as consumer/ is, so that its relative imports hold. */
function scratch(name, files) {
  const folder = `build/types/${name}`;
  rmSync(join(root, folder), { recursive: true, force: true });
  mkdirSync(join(root, folder), { recursive: true });
  for (const [file, text] of files) writeFileSync(join(root, folder, file), text);
  return folder;
}

test("for Node, without the DOM's types", () => assert.equal(compile(NEWEST, NODE), ""));
test("for a bundler, without Node's types", () => assert.equal(compile(NEWEST, BROWSER), ""));
test("by the oldest TypeScript that the manual names", () => assert.equal(compile(OLDEST, BROWSER), ""));

test("each mistake gets the message that follows its @ts-expect-error", () => {
  const sources = names.map((name) => [name, readFileSync(join(root, CONSUMER, name), "utf8")]);
  const unguarded = sources.map(([name, text]) => [name, text.replaceAll("@ts-expect-error", "")]);
  const errors = compile(NEWEST, BROWSER, scratch("mistakes", unguarded)).split(/^(?=\S)/m);
  for (const [name, text] of sources) {
    for (const [index, line] of text.split("\n").entries()) {
      const [, wanted] = line.split("@ts-expect-error ");
      const said = errors.filter((error) => error.includes(`/${name}(${index + 2},`)).join("");
      if (wanted) assert.ok(said.includes(wanted), `${name}:${index + 2} should say ${wanted}, but says:\n${said}`);
    }
  }
});

test("the samples of the README and of the API page compile as they are written", () => {
  const samples = ["README.md", "docs/api.md"].flatMap((page) =>
    [...readFileSync(join(root, page), "utf8").matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code], index) => [
      `${page.replace(/\W/g, "-")}-${index + 1}.ts`,
      `${code}export {};\n`,
    ]),
  );
  assert.ok(samples.length > 0);
  // As tests/js/doc-setting.mjs gives them.
  const given = `declare const tg: import("thoughtgraph").ThoughtGraph, model: import("thoughtgraph").Model,
    solve: typeof import("thoughtgraph").solve, apiKey: string;`;
  assert.equal(compile(NEWEST, NODE, scratch("samples", [...samples, ["given.d.ts", given]])), "");
});
