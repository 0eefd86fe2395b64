// Independent accounts of one event: the project's own, and pairs of news sentences that people have merged.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readTable } from "thoughtgraph/files";
import { readBytes, readJsonl } from "../jsonl.mjs";
import { literal } from "../merges/readings.mjs";

const ownAccounts = fileURLToPath(new URL("../../../tests/eval/accounts.jsonl", import.meta.url));
const digests = 3;
const eventsInDigest = 7;

/** @param {string} text @returns {string[]} Its figures, and the capitalised words that start no sentence. */
const particularsOf = (text) => text.match(/(?<=[a-z,] )[A-Z][a-z]{3,}\b|\b\d+(?:[.,]\d+)*\b/g) ?? [];

/** @param {string} data The folder that holds `unions/`. */
export async function accountRows(data) {
  const { rows } = await readTable(readBytes(join(data, "unions", "unions.csv")));
  // The file tells of some events many times. A pair that shares a name with an earlier one may be of the same event.
  const seen = new Set();
  const events = rows.filter(([one, other]) => {
    const names = `${one} ${other}`.match(/\b[A-Z][a-z]{4,}/g)?.filter((name) => !name.endsWith("day")) ?? [];
    const isNew = particularsOf(one).length > 0 && names.every((name) => !seen.has(name));
    for (const name of names) seen.add(name);
    return isNew;
  });
  return [
    ...readJsonl(ownAccounts).map(({ value }) => value),
    ...Array.from({ length: digests }, (_, i) =>
      digestOf(i, events.slice(i * eventsInDigest, (i + 1) * eventsInDigest)),
    ),
  ];
}

/**
 * Two digests of the same events, in opposite orders. The facts are the figures and names that the person kept.
 * @param {number} index
 * @param {(readonly string[])[]} events
 */
function digestOf(index, events) {
  const texts = [events.map(([one]) => one), events.map(([, other]) => other).reverse()];
  const facts = events.flatMap(([one, other, merged]) =>
    particularsOf(merged).filter((word) => particularsOf(`${one}\n${other}`).includes(word)),
  );
  return {
    id: `news-${index + 1}`,
    input: {
      documents: texts.map((items, place) => ({ name: `digest-${place + 1}.txt`, text: items.join("\n\n") })),
      kind: "news digests",
    },
    expected: { facts: [...new Set(facts)].map((fact) => `\\b${literal(fact)}`) },
  };
}
