// Makes the rows for `npm run eval -- doc_merge`. They quote other people's texts, so keep them out of the repository.
import { writeFileSync } from "node:fs";
import { attempt, Failure } from "../lib/process.mjs";
import { accountRows } from "./merge-data/accounts.mjs";
import { contractRows } from "./merge-data/contracts.mjs";
import { readNdas } from "./merge-data/ndas.mjs";
import { versionRows } from "./merge-data/versions.mjs";

await attempt(async () => {
  const [data, licences, output, ...more] = process.argv.slice(2);
  if (!output?.endsWith(".jsonl") || more.length > 0) {
    throw new Failure("Usage: node scripts/eval/merge-data.mjs DATA_FOLDER LICENCE_FOLDER OUTPUT.jsonl");
  }
  const nda = readNdas(data);
  const rows = [...(await contractRows(nda)), ...(await versionRows(nda, licences)), ...(await accountRows(data))];
  writeFileSync(output, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  rows.forEach(({ id, input }, place) => {
    const words = input.documents.map((/** @type {{ text: string }} */ { text }) => text.split(/\s+/).length);
    console.log(`${String(place).padStart(2)} ${id.padEnd(20)} ${words.join(" + ")} words`);
  });
});
