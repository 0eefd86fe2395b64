import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { load } from "thoughtgraph";
import { readDocument, writeDocx } from "thoughtgraph/files";
import { hasCode, range, seeded } from "./problems.mjs";
import { partsOf, shownIn } from "./written-docx.mjs";

const tg = await load();
const tracked = (before, after, options) => writeDocx(after, { changes: tg.changesBetween(before, after), ...options });

/** The file with insertions and deletions swapped. Our reader accepts changes, so this makes it reject them. */
function reversed(bytes) {
  const parts = partsOf(bytes);
  parts["word/document.xml"] = parts["word/document.xml"]
    .replace(/(?<=<\/?w:)(ins|del)\b/g, (tag) => (tag === "ins" ? "del" : "ins"))
    .replaceAll("w:delText", "w:t")
    .replace(/<w:pPr>(?:(?!<w:pPr>).)*?<w:pPrChange [^>]*>(.*?)<\/w:pPrChange><\/w:pPr>/g, "$1");
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** A renumbered item has its label as text, which reads back with other escapes, spaces and list breaks. */
const linesIn = async (bytes) =>
  (await readDocument(bytes))
    .replace(/\\|<!-- -->/g, "")
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter(Boolean);

async function assertBothVersions(bytes, before, after) {
  const about = JSON.stringify([before, after]);
  assert.deepEqual(await linesIn(bytes), await linesIn(await writeDocx(after)), about);
  assert.deepEqual(await linesIn(reversed(bytes)), await linesIn(await writeDocx(before)), about);
}

const redlineOf = (bytes) =>
  shownIn(
    partsOf(bytes)
      ["word/document.xml"].replace(/<w:(ins|del) [^>]*><\/w:\1>/g, "")
      .replace(/<w:ins [^>]*>(.*?)<\/w:ins>/g, "{+$1+}")
      .replace(/<w:del [^>]*>(.*?)<\/w:del>/g, "[-$1-]"),
  );

test("only the words that changed are marked, in headings, lists and tables of Word's own", async () => {
  const table = "| Item | Fee |\n| --- | --- |\n";
  const before = `# Lease of 2024\n\n1. Pay **£380** a month.\n2. Keep no pets.\n3. Clean the flat.\n\n${table}| Keys | 5 |\n| Bins | 9 |`;
  const after = `# Lease of 2025\n\n1. Pay **£395** a month.\n2. Clean the flat.\n\n${table}| Keys | 6 |`;
  const bytes = await tracked(before, after, { author: 'A & "B"' });
  assert.deepEqual(redlineOf(bytes).split("\n"), [
    "Lease of [-2024-]{+2025+}",
    "Pay [-£380-]{+£395+} a month.",
    "[-Keep no pets.-]",
    "[-3.-]{+2.+}Clean the flat.",
    ...["Item", "Fee", "Keys", "[-5-]{+6+}", "[-Bins-]", "[-9-]"],
  ]);
  const xml = partsOf(bytes)["word/document.xml"];
  for (const own of [/"Heading1"/, /<w:numPr>/, /<w:trPr><w:del /, /w:author="A &#38; &#34;B&#34;"/])
    assert.match(xml, own);
  await assertBothVersions(bytes, before, after);
});

test("a paragraph that was only wrapped otherwise has no change", async () => {
  const text = "The tenant pays the rent & the rates on the first day of each month, by transfer to the landlord.";
  assert.equal(redlineOf(await tracked(text.replace("by ", "by\n"), text.replace("to ", "to\n"))), text);
});

test("insertions on both sides of a paragraph's end differ in date, or LibreOffice would reject the end too", async () => {
  const xml = partsOf(await tracked("Pay the rent.", "Pay the rent. Now.\n\nKeep no pets."))["word/document.xml"];
  const [first, next] = [...xml.matchAll(/<w:ins w:id="\d+"([^>]*)>/g)].map(([, attributes]) => attributes);
  assert.notEqual(first, next);
});

test("whatever the changes, accepting them gives the later text and rejecting them the earlier", async () => {
  const random = seeded(13);
  const pick = (list) => list[random(list.length)];
  const words = [
    "rent",
    "the",
    "fee",
    "is",
    "due",
    "**now**",
    "£380",
    "5",
    "😀",
    "😁",
    "租金",
    "[a](https://a.org/)",
    "&lt;",
  ];
  const phrase = () =>
    range(1 + random(6))
      .map(() => pick(words))
      .join(" ");
  const row = () => `| ${phrase()} | ${phrase()} |`;
  const line = () =>
    pick([
      () => `\n${phrase()}.\n`,
      () => `\n## ${phrase()}\n`,
      () => `${1 + random(3)}. ${phrase()}`,
      () => `${pick(["-", "  -", "(a)", "2.1"])} ${phrase()}`,
      () => `\n${row()}\n| --- | --- |\n${row()}`,
      () => `\n| a | b | c |\n| --- | --- | --- |\n${row()}\n${row()}\n`,
      row,
    ])();
  for (const round of range(150)) {
    const lines = range(1 + random(8))
      .map(line)
      .join("\n")
      .split("\n");
    const edited = (each) => pick([[each], [each], [each], [], [line(), each], [each.replace(pick(words), phrase())]]);
    const [before, after] = [lines, lines.flatMap(edited)].map((each) => `Start\n\n${each.join("\n")}`);
    // Changes need not come from changesBetween, and may part words or even a surrogate pair.
    const shared = range(before.length).findIndex((at) => before[at] !== after[at]);
    const crude = [
      { kind: "same", text: before.slice(0, shared) },
      { kind: "added", text: after.slice(shared) },
      { kind: "removed", text: before.slice(shared) },
    ];
    const isCrude = round % 5 === 0 && shared >= 0;
    await assertBothVersions(
      await (isCrude ? writeDocx(after, { changes: crude }) : tracked(before, after)),
      before,
      after,
    );
  }
});

test("changes that do not fit the Markdown are an error", async () => {
  const refusals = [
    [{ changes: tg.changesBetween("new", "old") }, /must lead to the Markdown/],
    [{ changes: [{ kind: "moved", text: "new" }] }, /must be a list of/],
    [{ author: 5 }, /author/],
    [tg.changesBetween("old", "new"), /must be an object/],
  ];
  for (const [options, message] of refusals)
    await assert.rejects(writeDocx("new", options), hasCode("invalid_argument", message));
});
