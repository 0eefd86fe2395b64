// Compares the words that we read in .docx files with LibreOffice's text of them. It needs `soffice` and `diff`.
// Usage: node scripts/check-docx.mjs FILES
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { readDocument } from "../dist/files/index.js";

const files = process.argv.slice(2);
if (files.length === 0) throw new Error("Name the .docx files to compare");
const folder = mkdtempSync(join(tmpdir(), "thoughtgraph-"));

/** Words and figures, with the marks inside them, as in "2.1" or "1,200". @param {string} text */
function wordsOf(text) {
  const plain = text.replaceAll("\xad", "").normalize("NFC");
  return plain.match(/[\p{L}\p{M}\p{N}]+(?:[.,]\p{N}+)*/gu) ?? [];
}

/**
 * What a renderer shows, so that a label which Markdown swallows or renumbers is a difference too.
 * @param {import("marked").Token[]} tokens
 * @returns {string}
 */
function shown(tokens) {
  /** @param {import("marked").MarkedToken} token @returns {string} */
  function textOf(token) {
    if (token.type === "list") {
      const number = (/** @type {number} */ i) => (token.ordered ? Number(token.start) + i : "");
      return token.items.map((item, i) => `\n${number(i)} ${shown(item.tokens)}\n`).join("");
    }
    if (token.type === "table")
      return [token.header, ...token.rows].flat().reduce((all, cell) => `${all + shown(cell.tokens)}\n`, "\n");
    if (token.type === "html" || token.type === "def") return "";
    if (!("tokens" in token) || !token.tokens) return "text" in token ? token.text : "\n";
    return shown(token.tokens) + (["paragraph", "heading", "text"].includes(token.type) ? "\n" : "");
  }
  return /** @type {import("marked").MarkedToken[]} */ (tokens).map(textOf).join("");
}

/** LibreOffice's text has the marks of footnotes, but not their text. @param {string} file */
async function ourWords(file) {
  const [body] = (await readDocument(readFileSync(file))).split(/^\[\^[^\]]+\]:/m);
  return wordsOf(shown(marked.lexer(body.replace(/\[\^([^\]]+)\]/g, "$1"))));
}

/** @param {string[]} theirs @param {string[]} ours */
function differences(theirs, ours) {
  const paths = [theirs, ours].map((words, i) => {
    writeFileSync(join(folder, `words-${i}`), words.map((word) => `${word}\n`).join(""));
    return join(folder, `words-${i}`);
  });
  const { stdout, error } = spawnSync("diff", paths, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) throw error;
  const hunks = stdout.split(/^\d.*\n/m).slice(1);
  return hunks.map((hunk) => ({ theirs: hunk.match(/(?<=^< ).*/gm) ?? [], ours: hunk.match(/(?<=^> ).*/gm) ?? [] }));
}

/** Numbered copies, since two files may have one name. */
function convertAll() {
  const copies = files.map((file, i) => {
    copyFileSync(file, join(folder, `${i}.docx`));
    return join(folder, `${i}.docx`);
  });
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  const options = [profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir", folder];
  // LibreOffice ignores arguments past about 250.
  while (copies.length > 0) execFileSync("soffice", [...options, ...copies.splice(0, 200)], { stdio: "ignore" });
}

const total = { files: 0, "files alike": 0, "LibreOffice's words": 0, "only theirs": 0, "only ours": 0 };

/** @param {string} file @param {string} converted */
async function compare(file, converted) {
  if (!existsSync(converted)) return console.log(`${file}: LibreOffice could not read it`);
  const theirs = wordsOf(readFileSync(converted, "utf8"));
  const ours = await ourWords(file).catch((error) => {
    if (error.code !== "empty_file") console.log(`${file}: ${error.message}`);
    return [];
  });
  const found = differences(theirs, ours);
  total.files++;
  total["LibreOffice's words"] += theirs.length;
  if (found.length === 0) total["files alike"]++;
  else console.log(file);
  for (const difference of found) {
    total["only theirs"] += difference.theirs.length;
    total["only ours"] += difference.ours.length;
    console.log(`  LibreOffice: ${difference.theirs.join(" ") || "∅"}  |  ours: ${difference.ours.join(" ") || "∅"}`);
  }
}

try {
  convertAll();
  for (const [i, file] of files.entries()) await compare(file, join(folder, `${i}.txt`));
  console.log(total);
} finally {
  rmSync(folder, { recursive: true });
}
