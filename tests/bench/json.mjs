// Reading malformed JSON from JavaScript, on the rows of tests/cases/tolerant.jsonl whose prompt asks for an object.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { load } from "thoughtgraph";
import { interleaved, milliseconds, repeats } from "./lib/measure.mjs";
import { importPeer } from "./lib/peers.mjs";
import { median, printTable, verdict } from "./lib/report.mjs";

const ROUNDS = repeats(200);
const PASSES = 50;

const tg = await load();
const { jsonrepair } = await importPeer("jsonrepair");

function repaired(text) {
  try {
    return JSON.parse(jsonrepair(text));
  } catch {
    return null;
  }
}

const readers = {
  ours: (text) => tg.readJson(text).value ?? null,
  peer: repaired,
};

const rows = readFileSync(new URL("../cases/tolerant.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ task, step }) => step === "split" || task === "keyword_counting");
const rightRows = (read, some) => some.filter(({ text, expected }) => isDeepStrictEqual(read(text), expected));

async function timeRow(name, some) {
  const timePasses = (read) =>
    milliseconds(() => {
      for (let pass = 0; pass < PASSES; pass++) for (const { text } of some) read(text);
    });
  await interleaved(readers, ROUNDS / 4, timePasses);
  const times = await interleaved(readers, ROUNDS, timePasses);
  const [ours, peer] = [times.ours, times.peer].map((each) => (1000 * median(each)) / PASSES / some.length);
  return [name, ours.toFixed(2), peer.toFixed(2), (peer / ours).toFixed(2), "> 1", verdict(ours < peer)];
}

const [ours, peer] = [readers.ours, readers.peer].map((read) => rightRows(read, rows));
const shared = rightRows(readers.peer, ours);
printTable(`readJson against jsonrepair and JSON.parse. Times are the median of ${ROUNDS} rounds.`, [
  ["", "thoughtgraph", "jsonrepair", "times better", "target", ""],
  [
    `rows right, of ${rows.length}`,
    ours.length,
    peer.length,
    (ours.length / peer.length).toFixed(2),
    "> 1",
    verdict(ours.length > peer.length),
  ],
  await timeRow("µs a row", rows),
  // jsonrepair throws on some rows, and that is slow.
  await timeRow(`µs a row, on the ${shared.length} that both get right`, shared),
]);
for (const { about } of rows.filter((row) => !ours.includes(row))) console.log(`Not right by readJson: ${about}`);
