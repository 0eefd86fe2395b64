// The quote finder beside LangExtract's aligner, on the same altered and invented quotes. It needs Python 3.10.
// The figures are from the later 20 texts of each language. BENCH_TUNING=1 takes the first 10, and shows our mistakes.
import { load } from "thoughtgraph";
import { chinese, english, quoteFrom } from "./lib/altered-quotes.mjs";
import { seededRandom } from "./lib/inputs.mjs";
import { interleaved, repeats } from "./lib/measure.mjs";
import { pythonEnvironment, startPythonPeer } from "./lib/python-peers.mjs";
import { chineseNews, contracts } from "./lib/quoted-texts.mjs";
import { median, printTable, verdict } from "./lib/report.mjs";

const IS_TUNING = Boolean(process.env.BENCH_TUNING);
const ROUNDS = repeats(3);
/** In characters: the size of LangExtract's own chunks. */
const PART_SIZE = 1000;
const PARTS_OF_A_TEXT = 8;
/** A span is right if it shares so much of what it and the true span cover together. */
const LEAST_SHARED = 0.8;
const ELSEWHERE = "from another text";

const PEER_SETTINGS = {
  defaults: {},
  "no partial": { accept_match_lesser: false },
  "exact only": { accept_match_lesser: false, enable_fuzzy_alignment: false },
};

function partsOf(words) {
  const parts = [[]];
  let size = 0;
  for (const word of words) {
    parts.at(-1).push(word);
    size += word.length;
    if (size >= PART_SIZE * parts.length) parts.push([]);
  }
  return parts.slice(0, -1).slice(0, PARTS_OF_A_TEXT);
}

const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** For each part, a quote of each kind. They come in the order of the text, as LangExtract expects. */
function batchesOf(texts, { altered, invented }) {
  const random = seededRandom(1);
  return texts.flatMap((words, index) =>
    partsOf(words).map((part) => {
      const text = part.join("");
      const make = (kind, change, from = part) => ({ kind, ...quoteFrom(from, change, random) });
      const made = Object.entries({ ...altered, ...invented }).map(([kind, change]) => make(kind, change));
      const cases = [...made, make(ELSEWHERE, altered.verbatim, texts.at(index - 1))]
        .filter(({ kind, quote }) => quote && (kind in altered || !lettersOf(text).includes(lettersOf(quote))))
        .sort((a, b) => a.span.start - b.span.start);
      return { text, quotes: cases.map(({ quote }) => quote), cases: cases.map((each) => ({ ...each, text })) };
    }),
  );
}

function isRight({ text, span }, found) {
  if (!found) return false;
  const shared = Math.min(span.end, found.end) - Math.max(span.start, found.start);
  const covered = Math.max(span.end, found.end) - Math.min(span.start, found.start);
  const [wanted, given] = [span, found].map(({ start, end }) => lettersOf(text.slice(start, end)));
  return shared >= LEAST_SHARED * covered || wanted === given;
}

function findOurs(batches) {
  const start = process.cpuUsage();
  const spans = batches.flatMap(({ text, quotes }) => tg.findQuotes(text, quotes).map((found) => found?.span));
  const { user, system } = process.cpuUsage(start);
  return { spans, milliseconds: (user + system) / 1000 };
}

async function compare(language, texts, changes) {
  const batches = batchesOf(IS_TUNING ? texts.slice(0, 10) : texts.slice(10), changes);
  const cases = batches.flatMap((batch) => batch.cases);
  const question = { batches: batches.map(({ text, quotes }) => ({ text, quotes })), unicode: changes === chinese };
  const finders = { thoughtgraph: () => findOurs(batches) };
  for (const [name, settings] of Object.entries(PEER_SETTINGS))
    finders[name] = () => peer.ask({ ...question, settings });
  // The first round warms both up, and is not timed.
  const runs = Object.values(await interleaved(finders, ROUNDS + 1, (find) => find()));

  const counts = ({ kind, ...truth }, found) => (kind in changes.altered ? isRight(truth, found) : Boolean(found));
  const row = (name, kinds) => {
    const places = [...cases.keys()].filter((place) => kinds.includes(cases[place].kind));
    const each = runs.map(([{ spans }]) => places.filter((place) => counts(cases[place], spans[place])).length);
    return [`${name}, of ${places.length}`, ...each];
  };
  const [altered, invented] = [Object.keys(changes.altered), [...Object.keys(changes.invented), ELSEWHERE]];
  const right = row("found rightly", altered);
  const accepted = row("invented, and accepted", invented);
  const times = runs.map((rounds) => (1000 * median(rounds.slice(1).map((run) => run.milliseconds))) / cases.length);
  printTable(`${language}: findQuotes against LangExtract. The targets are set against its defaults.`, [
    ["", ...Object.keys(finders), "target", ""],
    [...right, "more", verdict(right[1] > right[2])],
    ...altered.map((kind) => row(`  ${kind}`, [kind])),
    [...accepted, "fewer", verdict(accepted[1] < accepted[2])],
    ...invented.map((kind) => row(`  ${kind}`, [kind])),
    [
      "µs of processor time a quote",
      ...times.map((time) => time.toFixed(0)),
      "a tenth",
      verdict(10 * times[0] <= times[1]),
    ],
  ]);
  for (const [place, each] of IS_TUNING ? cases.entries() : []) {
    const { kind, quote, text, span } = each;
    if (counts(each, runs[0][0].spans[place]) !== kind in changes.altered)
      console.log(JSON.stringify([kind, quote, text.slice(Math.max(span.start - 8, 0), span.end + 8)]));
  }
}

const tg = await load();
const peer = startPythonPeer(pythonEnvironment("langextract", "1.7.1"), "langextract_aligner.py");
try {
  const texts = await contracts();
  if (texts.length > 10) await compare("English", texts, english);
  else console.log("English is left out. Set BENCH_CONTRACTS to a folder of 30 contracts as PDF.");
  await compare("Chinese", chineseNews(), chinese);
} finally {
  peer.stop();
}
