// Two versions of one document: contracts with seeded edits, and licences as they were really revised.
import { join } from "node:path";
import { readBytes } from "../jsonl.mjs";
import { revise } from "./edits.mjs";
import { clauseOf } from "./ndas.mjs";

/** @import { Edit } from "./edits.mjs" */

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @type {{ party: import("./ndas.mjs").Party, clauses: number[], parties: string[], edits: Edit[], table?: true }[]} */
const excerpts = [
  {
    party: "penumbra",
    clauses: range(3, 7),
    parties: ["Recipient", "Penumbra"],
    edits: ["negation", "party", "reworded", "added", "renumbered"],
  },
  {
    party: "verizon",
    clauses: [2, 5, 6, 8, 9, 10, 13],
    parties: [],
    edits: ["figure", "removed", "moved", "renumbered"],
  },
  {
    party: "virgin",
    clauses: [4, 5, 8, 11, 14, 15],
    parties: [],
    edits: ["duty", "negation", "moved", "renumbered"],
    table: true,
  },
  {
    party: "cubic",
    clauses: [3, 4, 6, 9, 10, 13],
    parties: ["Recipient", "Cubic"],
    edits: ["party", "figure", "added", "renumbered"],
    table: true,
  },
  {
    party: "peoples",
    clauses: [4, 6, 7, 8, 13, 14, 15, 18],
    parties: ["Employee", "the Bank"],
    edits: ["figure", "negation", "removed", "added"],
  },
];

/** @type {(courier: string, more?: string) => string} */
const fees = (courier, more = "") => `

## Schedule of Charges

| Service | Charge | Due |
| --- | --- | --- |
| Secure storage | $120 a month | In advance |
| Courier return | ${courier} a box | On delivery |
| Certified shredding | $45 a box | On delivery |${more}`;

/** @type {(id: string, texts: string[], expected: import("../merges/labels.mjs").Labels) => import("../task.mjs").Row} */
const rowOf = (id, texts, expected) => ({
  id,
  input: {
    documents: texts.map((text, index) => ({ name: `v${index + 1}.docx`, text })),
    kind: "versions of a document",
  },
  expected,
});

/**
 * @param {import("./ndas.mjs").NdaReader} nda
 * @param {string} licences A folder with LGPL-2, LGPL-2.1, GFDL-1.2 and GFDL-1.3.
 */
export async function versionRows(nda, licences) {
  const rows = [];
  for (const [seed, { party, clauses, parties, edits, table }] of excerpts.entries()) {
    const { text: first } = await nda(party, clauses);
    const { text: second, labels } = revise(first, { edits, parties, seed });
    const tables = table ? [fees("$380"), fees("$395", "\n| Disk wiping | $60 a disk | In advance |")] : ["", ""];
    if (table) {
      labels.facts.push("\\$120", "\\$45", "\\$60");
      labels.conflicts.push(["\\$380", "\\$395"]);
    }
    rows.push(rowOf(`${party}-revised`, [first + tables[0], second + tables[1]], labels));
  }
  return [...rows, ...licenceRows(licences), await twentyPages(nda)];
}

/** @param {string} folder */
function licenceRows(folder) {
  /** @type {(names: string[], numbers: number[]) => string[]} */
  const sections = (names, numbers) =>
    names.map((name) => {
      const text = new TextDecoder().decode(readBytes(join(folder, name)));
      const present = numbers.filter((number) => new RegExp(`^ *${number}\\. `, "m").test(text));
      return present.map((number) => clauseOf(text, number)).join("\n\n");
    });
  return [
    rowOf("gfdl", sections(["GFDL-1.2", "GFDL-1.3"], [9, 10, 11]), {
      facts: [
        "is void",
        "full compliance",
        "60 days",
        "30 days",
        "not permanently reinstated",
        "similar in spirit",
        "proxy",
        "public wiki",
        "San Francisco",
        "November 1, 2008",
        "August 1, 2009",
      ],
      conflicts: [],
      debatable: ["full compliance"],
    }),
    rowOf("lgpl", sections(["LGPL-2", "LGPL-2.1"], [6]), {
      facts: [
        "reverse engineering",
        "prominent notice",
        "shared library mechanism",
        "interface-compatible",
        "three years",
        "designated place",
        "already received",
        "materials to be distributed",
        "source code distributed",
        "also compile or",
        "also combine or",
        "cannot use both",
      ],
      conflicts: [],
      debatable: ["also compile or", "source code distributed"],
    }),
  ];
}

/**
 * No contract of the set has 20 pages, so one of 3 is the annex of one of 17. 9 of their 80 or so clauses change.
 * @param {import("./ndas.mjs").NdaReader} nda
 */
async function twentyPages(nda) {
  const first = `${(await nda("maximus")).text}\n\nANNEX\n\n${(await nda("stilwell")).text}`;
  /** @type {Edit[]} */
  const edits = ["figure", "figure", "negation", "negation", "duty", "party", "reworded", "reworded", "removed"];
  const { text, labels } = revise(first, { edits, parties: ["Executive", "Corporation"], seed: 20 });
  return rowOf("twenty-pages", [first, text], labels);
}
