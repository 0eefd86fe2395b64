// How classification and extraction grow, up to 200,000 items and 1,000 contracts. Each size has a new process.
import { twoVersions } from "./lib/long-contracts.mjs";
import { probe, repeats } from "./lib/measure.mjs";
import { megabytes, printTable, verdict } from "./lib/report.mjs";

/** For ten times the input, linear cost gives 1 and quadratic 10. */
const MOST_GROWTH = 1.5;
const MOST_BYTES = 1e9;
const CONTRACT_BYTES = 20_000;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const schemaOf = (properties) => ({ type: "object", properties });

function items(count) {
  const labels = times(77, (i) => `topic_${i}`);
  const answer = times(count, (i) => labels[(i * i) % 77]);
  const texts = answer.map(
    (label, i) => `Message ${i}: I wrote last week about ${label}, and have heard nothing since.`,
  );
  return { problem: { task: "classification", input: { items: texts, labels } }, answer };
}

function contracts(count) {
  const answer = times(count, (i) => ({
    guarantor: `Bank ${i}`,
    deposit: 100 + i,
    "signing date": `2025-05-${10 + (i % 20)}`,
  }));
  const documents = answer.map(
    ({ guarantor, deposit }, i) =>
      `The guarantor is ${guarantor}.\n\n${twoVersions(CONTRACT_BYTES, i)[0]}\n\nThe deposit is $${deposit}. The signing date is ${10 + (i % 20)} May 2025.`,
  );
  const schema = schemaOf({
    guarantor: { type: "string" },
    deposit: { type: "number" },
    "signing date": { type: "string", format: "date" },
  });
  return { problem: { task: "extraction", input: { documents, schema } }, answer };
}

function payments(count) {
  const answer = times(count, (i) => ({ amount: 100 + (i % 900) }));
  const documents = [answer.map(({ amount }) => `A payment of $${amount} was entered in the ledger.`).join("\n")];
  return {
    problem: {
      task: "extraction",
      input: { documents, schema: schemaOf({ amount: { type: "number" } }), each: "payment" },
    },
    answer,
  };
}

const rows = [["", "replies", "seconds", "growth", "process MB", "target", ""]];
for (const [make, largest] of [
  [items, 200_000],
  [contracts, 1000],
  [payments, 50_000],
]) {
  let smaller;
  for (const count of [largest / 10, largest].map(repeats)) {
    const { ms, resident, replies } = probe("table", make(count), ["--no-liftoff"]);
    const growth = smaller && ms / count / smaller;
    const judged = smaller ? [`≤ ${MOST_GROWTH}, < 1 GB`, verdict(growth <= MOST_GROWTH && resident < MOST_BYTES)] : [];
    rows.push([
      `${count} ${make.name}`,
      replies,
      (ms / 1000).toFixed(2),
      growth?.toFixed(2),
      megabytes(resident),
      ...judged,
    ]);
    smaller = ms / count;
  }
}
printTable("Runs with the simulated model. Growth is the time for each item, over that of the row above.", rows);
