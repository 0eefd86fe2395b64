// Clauses on like subjects from two unrelated contracts. Model-labelled.

/** @typedef {import("../merges/labels.mjs").Labels} Labels */

/** @type {({ id: string, clauses: Partial<Record<import("./ndas.mjs").Party, number[]>> } & Labels)[]} */
const pairs = [
  {
    id: "exceptions",
    clauses: { virgin: [3, 4], penumbra: [3, 5] },
    facts: [
      "tortious",
      "without reference to",
      "copy of the order",
      "confidential treatment",
      "competent evidence",
      "burden of",
      "without liability",
      "protective order",
      "prompt written notice",
    ],
    conflicts: [],
    debatable: ["tortious"],
  },
  {
    id: "return-and-term",
    clauses: { penumbra: [8, 9], tesaro: [8, 11] },
    facts: [
      "business relationship",
      "archival",
      "retention polic",
      "back-?up tapes",
      "memoranda",
      "confirmation of",
      "one (\\(1\\) )?copy",
      "two \\(2\\) years|second anniversary",
    ],
    conflicts: [["indefinitely", "five \\(5\\) years"]],
    debatable: ["second anniversary", "back-up tapes"],
  },
  {
    id: "boilerplate",
    clauses: { cubic: [9, 10, 11, 13], verizon: [10, 13, 14] },
    facts: [
      "final judgment",
      "deemed modified",
      "not be deemed (to be )?a waiver",
      "1654",
      "prepared by both",
      "exclusive jurisdiction",
      "as if not containing",
      "facsimile",
      "become binding",
    ],
    conflicts: [["State of California", "State of New York"]],
    debatable: ["deemed modified", "as if not containing"],
  },
  {
    id: "remedies",
    clauses: { virgin: [8, 10, 14, 15], cubic: [5, 10, 12] },
    facts: [
      "permanently erase",
      "written certification",
      "coterminous",
      "difficult to ascertain",
      "post a bond",
      "indemnif",
      "San Diego",
      "substantially prevailing",
      "subsequent breach",
      "strict performance",
    ],
    conflicts: [],
    debatable: ["may cause irreparable", "substantially prevailing", "permanently erase"],
  },
  {
    id: "general-terms",
    clauses: { penumbra: [11, 13, 14, 15, 16], stilwell: [5, 6, 7, 9, 10] },
    facts: [
      "heirs",
      "merger or acquisition",
      "new confidentiality agreement",
      "strict performance",
      "PDF",
      "inconvenient",
      "conformed to prevailing law",
      "negotiations",
      "exclusive jurisdiction",
    ],
    conflicts: [["State of California", "State of Washington"]],
    debatable: ["conformed to prevailing law"],
  },
  {
    id: "one-template",
    clauses: { jda: [17, 18, 19, 20, 21], participant: [17, 18, 19, 20, 21] },
    facts: [
      "any purchaser",
      "New Castle",
      "registered mail",
      "inconvenient forum",
      "modified form",
      "no presumption",
      "all obligations and other provisions",
      "two years",
      "November 8, 2011",
    ],
    conflicts: [],
  },
  {
    id: "no-obligation",
    clauses: { tesaro: [6, 7, 9, 10], virgin: [6, 9, 11] },
    facts: [
      "refuse to accept",
      "sole discretion",
      '"as is"',
      "has the right to disclose",
      "patent",
      "commercialization",
      "due diligence",
      "compete with",
      "joint venture",
      "independent contractor",
    ],
    conflicts: [],
    debatable: ["has the right to disclose"],
  },
  {
    id: "whole-contracts",
    clauses: { stilwell: undefined, cubic: undefined },
    facts: [
      "January,? (11, )?2012",
      "October 1, 2018",
      "September 30, 2019",
      "243\\.100",
      "401\\(f\\)",
      "insider trading",
      "shall survive",
      "Karpiak",
      "9333 Balboa",
      "strictest confidence",
      "one year",
      "written certification",
      "505-2499",
      "wholly-owned",
      "1654",
      "County of San Diego",
      "Secrecy Agreement",
      "July 11, 2017",
      "conformed to prevailing law",
    ],
    conflicts: [["laws of the State of Washington", "laws of the State of California"]],
    debatable: [
      "October 1, 2018",
      "entire agreement",
      "monetary damages may not",
      "conformed to prevailing law",
      "County of San Diego",
    ],
  },
];

/** @param {import("./ndas.mjs").NdaReader} nda */
export const contractRows = (nda) =>
  Promise.all(
    pairs.map(async ({ id, clauses, ...expected }) => {
      const parties = /** @type {import("./ndas.mjs").Party[]} */ (Object.keys(clauses));
      const documents = await Promise.all(parties.map((party) => nda(party, clauses[party])));
      return { id, input: { documents, kind: "contracts" }, expected };
    }),
  );
