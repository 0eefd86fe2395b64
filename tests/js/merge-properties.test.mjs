// Whatever a model replies, a verbatim merge invents nothing and loses nothing unsaid.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulatedModel } from "thoughtgraph/testing";
import { at, judgeThat, linesOf, merge, word } from "./merging.mjs";

const RELATIONS = ["same", "a_covers_b", "b_covers_a", "conflict", "different"];

function seeded(seed) {
  let state = seed * 2654435761 + 1;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

/** Versions of one document with every kind of block. Each block is one line. */
function documentsFor(below) {
  const pick = (items) => items[below(items.length)];
  const sentence = () =>
    `${pick(["The Tenant", "The Owner", "Ünal 🏠", "承租人"])} ${pick(["shall", "may", "shall not"])} ${word(below(30))} the ${word(below(30))}${pick(["", ` in ${1 + below(5)} days`, " under clause 2"])}.`;
  const makers = [
    () => [`${pick(["#", "##", "###"])} On ${word(below(6))}`],
    () => [sentence()],
    () => [`${sentence()} ${sentence()}`],
    () => [`${1 + below(4)}. ${sentence()}`, `(a) ${sentence()}`],
    () => [`The ${word(below(4))} ${pick(["may", "may not"])}:`, `- ${word(below(5))} it`, `- ${word(below(5))} them`],
    () => ["| Item | Fee |", "| --- | --- |", ...[0, 1, 2].map(() => `| ${word(below(6))} | $${below(4)} |`)],
  ];
  const base = Array.from({ length: 2 + below(14) }, () => pick(makers)());
  const edited = (line) =>
    line.includes("---") || below(5) > 0
      ? line
      : pick([
          line.replace(/\d(?= |$)/, below(9)),
          line.replace("shall", "may"),
          line.replace(/\.$/, `. ${sentence()}`),
        ]);
  return Array.from({ length: 2 + below(3) }, () => {
    const groups = base.flatMap((group) => pick([[], [group, pick(makers)()], ...Array(6).fill([group.map(edited)])]));
    if (groups.length > 1 && below(3) === 0) groups.push(...groups.splice(below(groups.length), 1));
    return [...groups, [sentence()]].map((group) => group.join("\n")).join(pick(["\n\n", "\n\n\n"]));
  });
}

function modelFor(below, documents) {
  const isReal = (text) => documents.some((document) => linesOf(document).some((line) => line.endsWith(text)));
  return [
    simulatedModel(),
    // It passes most controls, and is wild about the rest.
    judgeThat((a, b) => (isReal(a) && isReal(b) && below(8) > 0 ? RELATIONS[below(4)] : undefined)),
    async ({ schema }) => JSON.stringify(Object.fromEntries(schema.required.map((key) => [key, RELATIONS[below(5)]]))),
    async ({ prompt }) => [prompt, "<Merged>All is agreed.</Merged>", '{"1": "same"}', ""][below(4)],
  ][[0, 1, 1, 1, 2, 3][below(6)]];
}

const bodyOf = (line) => line.replace(/^(#+|\d+\.|\(a\)|-) /, "");
const cellsOf = (row) =>
  row
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) => cell.trim());

/** The sources' lines that a line of the answer spells: itself, or one for each version in its markers. */
function versionsIn(line) {
  const partsOf = (text) =>
    text
      .match(/^\[Conflict: (.*)\]$/)?.[1]
      .split(/ \\?\| (?=document)/)
      .map((part) => part.replace(/^document[^:]*: /, ""));
  if (!line.startsWith("|")) return partsOf(bodyOf(line))?.map(bodyOf) ?? [bodyOf(line)];
  const cells = cellsOf(line).map((cell) => partsOf(cell) ?? [cell]);
  const count = Math.max(...cells.map(({ length }) => length));
  return Array.from({ length: count }, (_, i) => `| ${cells.map((cell) => cell[i] ?? cell[0]).join(" | ")} |`);
}

test("every passage of the answer is a source's, and every block is in the answer or in `dropped`", async () => {
  const seen = new Set();
  for (let seed = 0; seed < 400; seed++) {
    const below = seeded(seed);
    const documents = documentsFor(below);
    const prefer = [undefined, undefined, "first", "last"][below(4)];
    const { answer, evidence, notes } = await merge(documents, { model: modelFor(below, documents), prefer });
    const about = `seed ${seed}`;
    assert.ok(!notes.some(({ code }) => code === "task_error"), about);

    const own = new Set(documents.flatMap(linesOf).map(bodyOf));
    for (const version of linesOf(answer).flatMap(versionsIn)) assert.ok(own.has(version), `${about}: ${version}`);

    const accounted = documents.map((document) => [...document.replace(/\S/g, "x")]);
    const account = ({ source, span }) => accounted[source].fill(" ", span.start, span.end);
    for (const dropped of evidence.dropped) {
      assert.equal(at(documents[dropped.source], dropped.span), dropped.text, about);
      assert.ok(
        dropped.reason === "emptied" || evidence.paragraphs.some(({ span }) => span.start === dropped.keptAs.start),
        about,
      );
      assert.ok(dropped.by !== "prefer" || prefer, about);
      seen.add(`${dropped.reason} by ${dropped.by}`);
      account(dropped);
    }
    for (const { span, passages } of evidence.paragraphs) {
      const written = linesOf(at(answer, span)).flatMap(versionsIn);
      for (const passage of passages) {
        const lines = linesOf(at(documents[passage.source], passage.span));
        if (lines.every((line) => written.includes(bodyOf(line)))) account(passage);
      }
    }
    for (const marks of accounted) assert.equal(marks.indexOf("x"), -1, about);
    if (evidence.conflicts.length > 0) seen.add("conflict");
  }
  assert.deepEqual([...seen].sort(), [
    "conflict",
    "covered by judge",
    "emptied by code",
    "outranked by prefer",
    "same by code",
    "same by judge",
  ]);
});
