import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  choose,
  copied,
  copiedAnswer,
  downloaded,
  field,
  numbersIn,
  press,
  region,
  see,
  setUpSorting,
  statusIs,
} from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { digits, openSaved, runOf } from "./staged-runs.mjs";

const playground = await sharedPlayground();

const ROOT = new URL("../../", import.meta.url);
const open = (t, run, options) => openSaved(playground, t, run.save(), options);
const saved = (page, format) => downloaded(page, () => press(page, `Download ${format}`));
const merged = (documents, text) =>
  runOf({ task: "doc_merge", input: { documents } }, { model: async () => `<Merged>\n${text}\n</Merged>` });
const copiedCode = (page) => copied(page, () => press(page, "Copy as code"));

test("a bar leads to each place of its term, however far into the text", async (t) => {
  const text = `😀 Peru and Oman. ${"Nothing happened. ".repeat(60_000)}Back to Peru.`;
  const page = await open(t, await runOf({ task: "keyword_counting", input: { text, keywords: ["Peru", "Oman"] } }));
  const marks = region(page, "Counted text").locator("mark");
  await marks.first().waitFor();
  assert.deepEqual(await marks.allTextContents(), ["Peru", "Oman"]);
  await press(page, "Peru 2");
  await see(page, "Peru: 1 of 2 in the text");
  assert.deepEqual(await marks.allTextContents(), ["Peru"]);
  await press(page, "Next");
  await see(region(page, "Counted text"), "Back to Peru.");
  assert.deepEqual(await marks.allTextContents(), ["Peru"]);
  assert.equal(await saved(page, "CSV"), "\uFEFFterm,count\r\nPeru,2\r\nOman,1\r\n");
  await assertAccessible(page, "the counts");
});

test("a known term that the text lacks has a row with 0, on the page and in each file", async (t) => {
  const page = await open(t, await runOf({ task: "keyword_counting", input: { text: "Peru.", keywords: ["Chad"] } }));
  await press(page, "Chad 0");
  await see(page, "“Chad” was not found in the text.");
  assert.equal(await saved(page, "CSV"), "\uFEFFterm,count\r\nChad,0\r\n");
  assert.match(await saved(page, "Markdown"), /\| Chad \| 0 \|/);
  assert.deepEqual(JSON.parse(await saved(page, "JSON")).answer, { Chad: 0 });
});

test("a group shows its spellings, and its bar leads to them all", async (t) => {
  const input = { text: "The United States (US) buys from Peru. The US pays.", group: true };
  const page = await open(t, await runOf({ task: "keyword_counting", input }));
  await see(page, "US 2, United States 1");
  await press(page, "US 3");
  await see(page, "US: 1 of 3 in the text");
  assert.deepEqual(await region(page, "Counted text").locator("mark").allTextContents(), ["United States", "US", "US"]);
  await assertAccessible(page, "grouped counts");
});

test("a ranking is a list, and no cell of its CSV can become a formula", async (t) => {
  const cells = {
    "=1+1": "'=1+1",
    "@SUM(A1)": "'@SUM(A1)",
    "+2, or -2": `"'+2, or -2"`,
    "a;=B1": `"a;'=B1"`,
    'say "hi"': '"say ""hi"""',
  };
  const run = await runOf({ task: "ranking", input: { items: Object.keys(cells), criterion: "shortest first" } });
  const { answer } = run.result();
  const page = await open(t, run);
  assert.equal(
    await saved(page, "CSV"),
    `\uFEFFitem,rank,remark\r\n${answer.map((item, i) => `${cells[item]},${i + 1},\r\n`).join("")}`,
  );
  const rows = await page.getByRole("list", { name: "Ranking" }).getByRole("listitem").allTextContents();
  assert.deepEqual(
    rows,
    answer.map((item, i) => `${i + 1}${item}`),
  );
  assert.equal(rows.length, 5);
  assert.deepEqual(JSON.parse(await saved(page, "JSON")).answer, answer);
  assert.match(await saved(page, "Markdown"), /^\d\. =1\+1$/m);
  await assertAccessible(page, "the ranking");
});

test("HTML in a merged document is text, and its images are not fetched", async (t) => {
  const text = [
    "# Terms",
    '<img src="https://images.invalid/a.png" onerror="document.title = 1">',
    "Pay **now** <script>document.title = 1</script>",
    "![logo](https://images.invalid/b.png)",
    "[run](javascript:void(0)) or [read](https://docs.invalid/terms)",
  ].join("\n\n");
  const page = await open(t, await merged([text, "Pay **now**"], text));
  const article = page.getByRole("article", { name: "Merged document" });
  await article.getByRole("heading", { name: "Terms" }).waitFor();
  await see(article, '<img src="https://images.invalid/a.png"');
  await see(article, "<script>");
  await see(article, "Image not loaded: logo");
  assert.equal(await article.locator("img, script").count(), 0);
  assert.deepEqual(await article.locator("a").evaluateAll((links) => links.map((link) => link.href)), [
    "https://docs.invalid/terms",
  ]);
  assert.equal(await copiedAnswer(page), text);
});

test("an incomplete merge says so, with its sources, conflicts, losses and inventions", async (t) => {
  const documents = [
    "The buyer pays 100 dollars in May.\n\nGoods ship from Oslo within 14 days.",
    "The buyer pays 200 dollars in May.",
  ];
  const text = "The buyer pays 100 dollars in May.\n\nThe buyer pays 200 dollars in May.\nA fee of 999 applies.";
  const page = await open(t, await merged(documents, text), { viewport: { width: 390, height: 800 } });
  await see(page, "This answer is incomplete.");
  await page
    .getByRole("article")
    .locator("p", { hasText: "pays 100" })
    .getByRole("button", { name: /^From Document 1/ })
    .waitFor();
  const flagged = page.getByRole("article").locator("p", { hasText: "in no source" });
  assert.match(await flagged.textContent(), /In no sourceA fee of 999 applies\.$/);
  await see(region(page, "Conflicts"), "200");
  await see(region(page, "Lost"), "Oslo");
  await see(region(page, "In no source"), "999");
  assert.match(await saved(page, "Markdown"), /^> \*\*This answer is incomplete\.\*\*\n> - /);
  assert.equal(JSON.parse(await saved(page, "JSON")).status, "incomplete");
  await assertAccessible(page, "the merged document");
});

test("a list nested thousands deep is shown as plain text", async (t) => {
  const text = `One.\n\n${"- ".repeat(4500)}end`;
  const page = await open(t, await merged([text, "One."], text));
  await see(page.getByRole("article").locator("pre"), "- - - end");
});

test("the copied script gives the page's answer", async (t) => {
  const page = await playground.open(t);
  await setUpSorting(page, digits(32), "got");
  await press(page, "Start run");
  await statusIs(page, /Done|Incomplete/);
  const input = await copiedCode(page);
  const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd: ROOT, encoding: "utf8" });
  assert.deepEqual(JSON.parse(printed), numbersIn(await copiedAnswer(page)));
});

test("the script of a JSON task holds its definition, and never the key", async (t) => {
  const definition = JSON.parse(await readFile(new URL("examples/headline.json", ROOT), "utf8"));
  const reply = "<Answer>Rain at last</Answer> <Score>7</Score>";
  const problem = { task: definition.name, definition, input: { article: 'It "rained".\nimport x' } };
  const page = await open(t, await runOf(problem, { model: async () => reply }));
  await see(region(page, "Answer text"), "Rain at last");
  await choose(page, "Provider");
  await field(page, "API key").fill("secret-key");
  const code = await copiedCode(page);
  assert.match(code, /apiKey: process\.env\.API_KEY/);
  assert.doesNotMatch(code, /secret-key/);
  const input = code.replace(/^const model = .*$/m, `const model = async () => "${reply}";`);
  assert.doesNotMatch(input, /baseURL/);
  const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd: ROOT, encoding: "utf8" });
  assert.equal(printed, "Rain at last\n");
});
