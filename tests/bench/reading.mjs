// Time against size for each reader, through the package. Linear time grows 8 times from 1 MB to 8 MB, quadratic 64.
import { cpus } from "node:os";
import { load } from "thoughtgraph";

const tg = await load();
const MB = 2 ** 20;
const sorting = new tg.SortingParser();
const counting = new tg.KeywordCountingParser();
const start = { original: "[2, 1]", current: "", phase: 0 };

const readers = {
  numbers: (text) => tg.readNumbers(text, { echoes: [[2, 1]], mayBeEmpty: true }),
  json: (text) => tg.readJson(text),
  counts: (text) => counting.parseGenerateAnswer({ ...start, method: "io" }, [text]),
  lists: (text) => sorting.parseGenerateAnswer({ ...start, method: "got" }, [text]),
  texts: (text) => counting.parseGenerateAnswer({ ...start, method: "got4" }, [text]),
  tagged: (text) => tg.readTagged(text, "Merged"),
  rating: (text) => tg.readRating(text, { label: "Score" }),
  verdict: (text) => sorting.parseValidationAnswer({ ...start, current: "[1, 2]", method: "io" }, [text]),
};

/** A reply of at most `bytes`: the head, as many units as fit, and the tail. A unit may be a function of its index. */
function repeated(unit, head = "", tail = "") {
  return (bytes) => {
    let room = bytes - Buffer.byteLength(head + tail);
    if (typeof unit === "string") return head + unit.repeat(room / Buffer.byteLength(unit)) + tail;
    const units = [];
    while (room > 100) {
      units.push(unit(units.length + 1));
      room -= Buffer.byteLength(units.at(-1));
    }
    return head + units.join("") + tail;
  };
}

const replies = {
  "one long list": repeated("1234, ", "[", "5]"),
  "one long object": repeated((i) => `"term ${i}": 3, `, "{", '"last": 1}'),
  "one long document": repeated("The term is **two** years.\n", "<Merged>", "</Merged>"),
  "long reasoning": repeated("Wait, is it [3, 1, 2]? Let me check.\n", "<think>", "</think>[1, 2, 3]"),
  prose: repeated("It took 3 days, and nobody's sure why. "),
  "many drafts": repeated((i) => `Output: [${i}, 2] or {"Peru": ${i}}\n`),
  "many list parts": repeated((i) => `List ${i}: [1, 2, 3]\n`),
  "many paragraphs": repeated((i) => `Paragraph ${i}: Ana flew to Peru.\n`),
  "many ratings": repeated("<Score>7</Score> Valid: yes, Score "),
  "many table rows": repeated((i) => `| term ${i} | 3 |\n`),
  ...Object.fromEntries(
    [
      ...["[", "]", "{", "(", '"', "'", "“", "<", "`", "*", "$", "\\", "&", "|", " ", "\n", "9", "1 ", "1,", "1+"],
      ...["[]", "[1,", '{"a":', '{"', '["a" ', "[/*", "[1 (", "{a:1 ", "```\n", "\\boxed{", "<Merged>", "</Merged>"],
      ...["<Merged ", "<think>", "</think>", "<|", "<|channel|>"],
    ].map((unit) => [`only ${JSON.stringify(unit)}`, repeated(unit)]),
  ),
};

/** Processor time, which other programs disturb less than they do the clock. */
function milliseconds(action) {
  globalThis.gc?.();
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const printRow = (name, cells) => console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(13)).join(""));

console.log(`${cpus()[0]?.model}, Node ${process.version}. Each cell: ms for 8 MB, and its ratio to 1 MB.`);
printRow("reply", Object.keys(readers));
const results = [];
for (const [name, make] of Object.entries(replies)) {
  const texts = [make(MB), make(8 * MB)];
  const row = Object.entries(readers).map(([reader, read]) => {
    const [small, large] = texts.map((text) => milliseconds(() => read(text)));
    return { name: `${reader} on ${name}`, time: large, growth: large / small };
  });
  printRow(
    name,
    row.map(({ time, growth }) => `${time.toFixed(0)} ×${growth.toFixed(1)}`),
  );
  results.push(...row);
}

for (const [key, unit] of Object.entries({ growth: "times", time: "ms" })) {
  const sorted = results.toSorted((a, b) => a[key] - b[key]);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)];
  console.log(`${key}: median ${median[key].toFixed(1)} ${unit}, worst ${worst[key].toFixed(1)} (${worst.name})`);
}
const list = replies["one long list"](8 * MB);
const ratio = milliseconds(() => tg.readNumbers(list)) / milliseconds(() => JSON.parse(list));
console.log(`readNumbers takes ${ratio.toFixed(0)} times as long as JSON.parse on an exact 8 MB list`);
