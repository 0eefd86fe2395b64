// Contracts of any length, with headings, numbered clauses, lists and tables. They depend only on the seed.
import { seededRandom } from "./inputs.mjs";

const PARTIES = ["The Supplier", "The Customer", "The Contractor", "The Landlord", "The Agent"];
const VERBS = "inspect maintain insure replace deliver certify store repair test label approve remove".split(" ");
const THINGS = "records pumps licences drawings meters samples vehicles invoices cables permits valves".split(" ");
const QUALITIES = "spare leased original damaged imported sealed temporary shared surplus critical".split(" ");
const SYLLABLES = "al bar cot den el far gil ham ing kes lor mer nor os pen quar ros stan tor wick".split(" ");
const ENDINGS = [
  "at its own cost",
  "unless the other party agrees otherwise in writing",
  "in accordance with good industry practice",
  "and keep written evidence that it has done so",
  "except where the law forbids it",
  "before the end of the term",
];

/** Writes clauses. As in real text, a few words are common and the rare ones grow in number with the length. */
function drafter(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const place = () =>
    Array.from({ length: 2 + below(3) }, () => pick(SYLLABLES))
      .join("")
      .replace(/^./, (letter) => letter.toUpperCase());
  const task = () => `${pick(VERBS)} the ${pick(QUALITIES)} ${pick(THINGS)} at ${place()}`;
  const sentence = () => `${pick(PARTIES)} ${pick(["shall", "may", "shall not"])} ${task()}, ${pick(ENDINGS)}.`;
  return {
    heading: () => `The ${pick(THINGS)} at ${place()}`,
    clause: () =>
      [`${pick(PARTIES)} shall ${task()} within ${2 + below(88)} days.`]
        .concat(Array.from({ length: 1 + below(3) }, sentence))
        .join(" "),
    list: () => `${pick(PARTIES)} shall:\n\n(a) ${task()};\n\n(b) ${task()}; and\n\n(c) ${task()}.`,
    row: () => `| ${place()} | ${pick(THINGS)} | $${100 + below(9000)} |`,
  };
}

/** Each gives what stands in a clause's place in the second version. */
const EDITS = [
  (clause) => [clause.replace(/\d+(?= days)/, (days) => Number(days) + 5)],
  (clause) => [clause.replace("shall", "shall not")],
  (clause) => [clause.replace("shall", "may")],
  (clause) => [clause.replace("within", "no later than")],
  (clause, draft) => [clause, draft.clause()],
  () => [],
];

/** Two versions, each of about `bytes`, that differ in a tenth of their clauses and table rows. */
export function twoVersions(bytes, seed) {
  const random = seededRandom(seed);
  const draft = drafter(random);
  const versions = [[], []];
  for (let section = 1, length = 0, drafted = 0; length < bytes; section++) {
    const clauses = Array.from({ length: 4 + Math.floor(random() * 6) }, draft.clause);
    const revised = clauses.flatMap((clause) =>
      ++drafted % 10 === 0 ? EDITS[(drafted / 10) % EDITS.length](clause, draft) : [clause],
    );
    const [heading, list] = [`## ${section}. ${draft.heading()}`, draft.list()];
    const rows = section % 5 === 0 ? Array.from({ length: 10 }, draft.row) : [];
    const table = rows.length > 0 ? `\n\n| Site | Item | Charge |\n| --- | --- | --- |\n${rows.join("\n")}` : "";
    const [first, second] = [clauses, revised].map((each) =>
      [heading, ...[...each, list].map((clause, index) => `${section}.${index + 1} ${clause}`)].join("\n\n"),
    );
    versions[0].push(first + table);
    versions[1].push(second + table.replace("$", () => "$1"));
    length += first.length + table.length;
  }
  return versions.map((sections) => `# Services Agreement\n\n${sections.join("\n\n")}`);
}

/** Two contracts that share their stock phrases and no clause. */
export const unrelated = (bytes, seed) => [seed, seed + 1000].map((each) => twoVersions(bytes, each)[0]);
