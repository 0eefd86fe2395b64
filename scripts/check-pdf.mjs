// Compares our text of each PDF with that of Poppler's pdftotext, word by word.
// Usage: node scripts/check-pdf.mjs FILES [--differences]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { readDocument } from "../dist/files/index.js";

const { values, positionals: files } = parseArgs({
  options: { differences: { type: "boolean" } },
  allowPositionals: true,
});
if (files.length === 0) throw new Error("Name the PDF files to compare");

/** Words and figures, with the marks inside them. @param {string} text */
function wordsOf(text) {
  return (
    text
      .normalize("NFKC")
      .replace(/[\u00ad\u2010]/g, "-")
      .match(/[\p{L}\p{N}]+(?:[-.,'’^][\p{L}\p{N}]+)*/gu) ?? []
  );
}

/** The words of `words` that are left when each of `others` cancels one. @param {string[]} words @param {string[]} others */
function without(words, others) {
  const counts = new Map();
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) + 1);
  return words.filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word) < 0);
}

/** Each word with the next, to compare order. @param {string[]} words */
const pairsOf = (words) => words.slice(1).map((word, i) => `${words[i]} ${word}`);

/** @param {string} word */
const lettersOf = (word) => word.replace(/[-^]/g, "");

const total = { words: 0, same: 0, hyphenOrCaret: 0, setAside: 0, onlyTheirs: 0, onlyOurs: 0, otherNeighbour: 0 };
for (const file of files) {
  /** @type {string[]} */
  const notes = [];
  const ours = wordsOf(await readDocument(readFileSync(file), { onNote: ({ message }) => notes.push(message) }));
  const theirs = wordsOf(execFileSync("pdftotext", [file, "-"], { encoding: "utf8", maxBuffer: 2 ** 30 }));
  const [lacking, extra] = [without(theirs, ours), without(ours, theirs)];
  const unmatched = without(lacking.map(lettersOf), extra.map(lettersOf));
  const running = notes.find((note) => note.startsWith("Running"))?.replace(/^.*?: /, "") ?? "";
  const hasPageNumbers = running.includes("#") || notes.some((note) => note.startsWith("Page numbers"));
  const quoted = new Set(wordsOf(running).map(lettersOf));
  /** @param {string} word */
  const isSetAside = (word) => quoted.has(word) || (hasPageNumbers && /^(?:[A-Z]?\d{1,3}|[ivx]+)$/i.test(word));
  const onlyTheirs = unmatched.filter((word) => !isSetAside(word));
  const onlyOurs = without(extra.map(lettersOf), lacking.map(lettersOf));
  const reordered = without(pairsOf(ours.map(lettersOf)), pairsOf(theirs.map(lettersOf)));
  total.words += theirs.length;
  total.same += theirs.length - lacking.length;
  total.hyphenOrCaret += lacking.length - unmatched.length;
  total.setAside += unmatched.length - onlyTheirs.length;
  total.onlyTheirs += onlyTheirs.length;
  total.onlyOurs += onlyOurs.length;
  total.otherNeighbour += reordered.length;
  console.log(
    `${basename(file)}: ${theirs.length} words, ${onlyTheirs.length} only theirs, ${onlyOurs.length} only ours`,
  );
  if (!values.differences) continue;
  const lists = {
    "only theirs": onlyTheirs,
    "only ours": onlyOurs,
    "our spelling": extra.filter((word) => !onlyOurs.includes(lettersOf(word))),
    "set aside": unmatched.filter(isSetAside),
    "our order": reordered,
    notes,
  };
  for (const [name, list] of Object.entries(lists)) if (list.length > 0) console.log(`  ${name}: ${list.join(" | ")}`);
}
console.table(total);
