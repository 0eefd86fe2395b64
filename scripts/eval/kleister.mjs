// The contracts of Kleister NDA, as rows for `npm run eval -- extraction`.
import { join } from "node:path";
import { readNamedDocument } from "thoughtgraph/files";
import { readBytes } from "./jsonl.mjs";

const schema = {
  type: "object",
  properties: {
    effective_date: {
      type: "string",
      format: "date",
      description: "when the agreement takes effect, or else its date",
    },
    jurisdiction: { type: "string", description: "the state or country whose law governs it: the name alone" },
    party: {
      type: "array",
      items: { type: "string" },
      description: "the name of each company or person that is a party to it, once, and not a word such as Recipient",
    },
    term_length: { type: "number", description: "how long the agreement as a whole lasts, if that is a fixed time" },
    term_unit: { type: "string", enum: ["days", "months", "years"], description: "the unit of term_length" },
  },
};

/**
 * @param {string} folder It holds the PDF files, and `expected.tsv`: a file's name, a tab, and `key=value` pairs.
 * @returns {Promise<import("./task.mjs").Row[]>}
 */
export async function readContracts(folder) {
  const lines = new TextDecoder()
    .decode(readBytes(join(folder, "expected.tsv")))
    .trim()
    .split("\n");
  const rows = [];
  for (const line of lines) {
    const [name, pairs = ""] = line.split("\t");
    /** @param {string} key */
    const values = (key) =>
      pairs.split(/\s+/).flatMap((pair) => (pair.startsWith(`${key}=`) ? [pair.slice(key.length + 1)] : []));
    const labels = {
      effective_date: values("effective_date"),
      jurisdiction: values("jurisdiction"),
      party: values("party"),
      "term_length + term_unit": values("term").map((term) => term.replace(/s?$/, "s")),
    };
    const document = await readNamedDocument(readBytes(join(folder, name)), { name });
    rows.push({ id: String(rows.length), input: { documents: [document], schema }, expected: [labels] });
  }
  return rows;
}
