// Plants changes in real contracts, and counts how many the merge check catches without a judge.
// See docs/evaluation.md.
// Usage: node scripts/check-meaning.mjs DATA_FOLDER [--misses]
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readDocument } from "../dist/files/index.js";
import { solve } from "../dist/index.js";
import { copies, harmful, harmless, planted } from "./lib/planted-changes.mjs";

const [folder, flag] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds nda/*.pdf");

/** Whether a run is refused in which the model gives this merge. @param {string} source @param {string} merged */
async function isRefused(source, merged) {
  const last = "Lunch is served at noon.";
  const { status } = await solve(
    { task: "doc_merge", input: { documents: [source, last] }, options: { tries: 0, contextTokens: 400_000 } },
    { model: async () => `<Merged>\n${merged}\n\n${last}\n</Merged>` },
  );
  return status !== "done";
}

/** @param {string} path @param {(name: string) => boolean} isWanted */
const filesIn = (path, isWanted) =>
  (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [])
    .filter((entry) => entry.isFile() && isWanted(entry.name))
    .map((entry) => join(path, entry.name))
    .sort();

/** The text with its lines broken as on the page. @param {string[]} paths */
function wrapped(paths) {
  try {
    return paths.map((path) => execFileSync("pdftotext", [path, "-"], { encoding: "utf8" }));
  } catch {
    console.log("pdftotext is not installed, so hard-wrapped contracts are left out.");
    return [];
  }
}

const contracts = filesIn(join(folder, "nda"), (name) => name.endsWith(".pdf"));
if (contracts.length === 0) throw new Error(`There is no PDF in ${join(folder, "nda")}`);
const sets = {
  contracts: await Promise.all(contracts.map((name) => readDocument(readFileSync(name), { name }))),
  "hard-wrapped": wrapped(contracts),
  licences: filesIn("/usr/share/common-licenses", () => true).map((path) => readFileSync(path, "utf8")),
};

for (const [name, all] of Object.entries(sets)) {
  // The check was tuned on the first, the third and so on.
  const texts = all.filter((_, index) => index % 2 === 1);
  if (texts.length === 0) continue;
  for (const [what, plants, shouldRefuse, least] of /** @type {const} */ ([
    ["changes of meaning caught", harmful, true, 0.9],
    ["harmless edits passed", harmless, false, 0.97],
  ])) {
    let [right, count] = [0, 0];
    for (const [index, text] of texts.entries()) {
      for (const { kind, sentence, changed, merged } of planted(text, plants, 1, index + 1)) {
        count++;
        if ((await isRefused(text, merged)) === shouldRefuse) right++;
        else if (flag === "--misses") console.log(`${kind}:\n  ${sentence}\n  ${changed}`);
      }
    }
    console.log(`${name}: ${right} of ${count} ${what}`);
    if (right < least * count) process.exitCode = 1;
  }
  for (const [kind, copy] of Object.entries(copies)) {
    let refused = 0;
    for (const text of all) refused += Number(await isRefused(text, copy(text)));
    console.log(`${name}, ${kind}: ${refused} of ${all.length} refused`);
    if (refused > 0 && kind !== "unwrapped") process.exitCode = 1;
  }
}
