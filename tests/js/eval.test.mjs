// Runs scripts/eval.mjs on dist/ as it is, against a mock server and with a file of replies.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { simulatedModel } from "thoughtgraph/testing";
import { readRows } from "../../scripts/eval/data.mjs";
import { requestKeys } from "../../scripts/eval/keys.mjs";
import { revise } from "../../scripts/eval/merge-data/edits.mjs";
import { recordedModel } from "../../scripts/eval/recorded-source.mjs";
import { Recording } from "../../scripts/eval/recording.mjs";
import { serverAt } from "../../scripts/eval/servers.mjs";
import { loadTask } from "../../scripts/eval/task.mjs";

const script = fileURLToPath(new URL("../../scripts/eval.mjs", import.meta.url));
const rankingData = fileURLToPath(new URL("../eval/ranking.jsonl", import.meta.url));
const accounts = fileURLToPath(new URL("../eval/accounts.jsonl", import.meta.url));
const jsonl = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const simulated = async (prompt) => (await simulatedModel()({ id: "1", prompt })).text;
const isPlain = (prompt) => prompt.endsWith("Reply with only a JSON object that maps each name to its count.");

// The simulated model does not know Narnia, so its second answer is wrong, and no check can see that.
const countries = `ID,Text,Countries
0,"Peru borders Chile. Peru is dry.","[Peru, Chile, Peru]"
1,"She left France for Narnia.","[France, Narnia]"
`;

/** A folder that stands for the cache and for where the command was typed. */
function workspace(t, files = { "countries.csv": countries }) {
  const folder = mkdtempSync(join(tmpdir(), "thoughtgraph-eval-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, text] of Object.entries(files)) writeFileSync(path(name), text);
  // With no conda to be found, a mistake here cannot start to install Ollama.
  const env = { INIT_CWD: folder, THOUGHTGRAPH_CACHE: path("cache"), THOUGHTGRAPH_API_KEY: "sk-test", PATH: "" };
  return {
    path,
    lines: (name) => readFileSync(path(name), "utf8").split("\n").filter(Boolean).map(JSON.parse),
    run: (command, ...more) =>
      new Promise((resolve) => {
        execFile(process.execPath, [script, ...command.split(" "), ...more], { env }, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
      }),
  };
}

/** `reply` gives `{ text, finish }`, or `{ status }`. Without a `finish`, the stream stays open. */
async function mockServer(t, reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, authorization: request.headers.authorization });
    const { text, finish, status } = await reply(body.messages[0].content);
    if (status) return response.writeHead(status).end('{"error": {"message": "Out of credit"}}');
    const send = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ choices: [{ delta: { content: text } }] });
    if (!finish) return;
    send({ choices: [{ delta: {}, finish_reason: finish }], usage: { prompt_tokens: 100, completion_tokens: 10 } });
    response.end("data: [DONE]\n\n");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

async function countingReply(prompt) {
  if (!isPlain(prompt)) return { text: await simulated(prompt), finish: "stop" };
  if (prompt.includes("Peru")) return { text: 'Sure! {"peru": 1, "Chile": 1, "Cuba": 2}', finish: "stop" };
  return { text: '{"France": 1, "Fran', finish: "length" };
}

/** The summary, as the cells of each line by its label. */
const figures = (stdout) =>
  Object.fromEntries(
    stdout.split("\n").map((line) => {
      const [label, ...cells] = line.trim().split(/ {2,}/);
      return [label, cells.join(" ")];
    }),
  );

test("grades a method beside the plain prompt, and measures again from the recording alone", async (t) => {
  const { run, path } = workspace(t);
  const { url, requests } = await mockServer(t, countingReply);
  const first = await run(`keyword_counting countries.csv --url ${url} --model smollm2-1.7b`);
  assert.equal(first.code, 0, first.stderr);
  assert.match(first.stdout, /^row 0 +plain answered +miscounts 3.*\| missed peru \| extra cuba ×2$/m);
  assert.match(first.stdout, /^row 1 +plain unreadable miscounts 2.*cut off/m);
  const found = figures(first.stdout);
  const expected = {
    "right answers": "1 0",
    miscounts: "1 5",
    missed: "1 3",
    extra: "0 2",
    "share of 5 mentions": "20.0% 100.0%",
    "wrong but done": "1 -",
    "right but incomplete": "0 -",
    "unreadable replies": "- 1",
    replies: `${requests.length - 2} 2`,
    "prompt tokens": `${100 * (requests.length - 2)} 200`,
  };
  for (const [label, cells] of Object.entries(expected)) assert.equal(found[label], cells, label);
  for (const { temperature, max_tokens, authorization } of requests) {
    assert.deepEqual([temperature, max_tokens, authorization], [0, 1024, "Bearer sk-test"]);
  }
  assert.doesNotMatch(readFileSync(path("cache/eval/recording.jsonl"), "utf8"), /sk-test|127\.0\.0\.1/);

  const again = await run("keyword_counting countries.csv");
  assert.match(again.stdout, new RegExp(`Replies: 0 new, ${requests.length} from`));
  assert.equal(figures(again.stdout).miscounts, "1 5");
  assert.equal(again.stderr, "", "no server is started");
});

test("goes on after a failure and a torn line, and asks again only for what a lower cap cut off", async (t) => {
  const { run, path } = workspace(t);
  let broke = true;
  const { url, requests } = await mockServer(t, (prompt) =>
    broke && prompt.includes("Narnia") ? { status: 402 } : countingReply(prompt),
  );
  const command = `keyword_counting countries.csv --only plain --url ${url} --model m --record r.jsonl`;
  const failed = await run(command);
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /Out of credit/);
  assert.doesNotMatch(failed.stdout, /right answers/);

  broke = false;
  appendFileSync(path("r.jsonl"), '{"key":"12');
  assert.match((await run(command)).stdout, /1 new, 1 from/);
  assert.match((await run(command)).stdout, /0 new, 2 from/);
  assert.match((await run(`${command} --max-tokens 2000`)).stdout, /1 new, 1 from/);
  assert.equal(requests.at(-1).max_tokens, 2000);
});

test("a reply that is stopped as a loop is recorded as cut off", async (t) => {
  const { path } = workspace(t);
  const { url, requests } = await mockServer(t, () => ({ text: "Peru, Peru, Peru," }));
  const server = serverAt({ url, name: "m", maxTokens: 100 });
  const model = (cap) => recordedModel(server, new Recording(path("r.jsonl")), cap, { asked: 0, replayed: 0 });
  const stopper = new AbortController();
  const reply = await model(100)({ id: "1", prompt: "List.", signal: stopper.signal, onText: () => stopper.abort() });
  assert.deepEqual(reply, { text: "Peru, Peru, Peru,", truncated: true });
  assert.deepEqual(await model(200)({ id: "2", prompt: "List." }), reply);
  assert.equal(requests.length, 1);
});

test("a key stays as recordings have it, and tells apart models, schemas and samples", () => {
  const keyOf = requestKeys("m");
  const keys = [
    keyOf({ prompt: "p" }),
    keyOf({ prompt: "p" }),
    keyOf({ prompt: "p", schema: { type: "object" } }),
    requestKeys("n")({ prompt: "p" }),
  ];
  assert.equal(keys[0], "2b0d9c0c7d76e8bfdae6");
  assert.equal(new Set(keys).size, 4);
});

test("takes replies from a file, a round at a time, with no totals until none wait", async (t) => {
  const descending = (from) => ({ input: { numbers: [5, 4, 3, 2, 1, 0].map((step) => from + step) } });
  const { run, path, lines } = workspace(t, { "lists.jsonl": jsonl([descending(10), descending(20)]) });
  const round = () => run('sorting lists.jsonl --replies r.jsonl --model pen-pal --options {"partSize":3}');
  const first = await round();
  assert.equal(first.code, 2);
  assert.match(first.stdout, /wait for a reply: 6,/, "two parts and a plain prompt for each row");

  let last = first;
  for (let rounds = 0; last.code === 2 && rounds < 5; rounds++) {
    assert.doesNotMatch(last.stdout, /right answers/);
    for (const { key, prompt, ...rest } of lines("r.prompts.jsonl")) {
      assert.deepEqual(rest, {});
      const reply = prompt.includes("the numbers above") ? "[10, 11, 12, 13, 14, 15]" : await simulated(prompt);
      appendFileSync(path("r.jsonl"), jsonl([{ key, reply }]));
    }
    last = await round();
  }
  assert.equal(last.code, 0, last.stderr);
  assert.equal(figures(last.stdout).errors, "0 12");
  assert.match(last.stdout, /Model: pen-pal.*r\.jsonl/);
  assert.match(last.stdout, /Tokens are estimated/);
  assert.deepEqual(lines("r.prompts.jsonl"), []);
});

test("counts a right answer that ended incomplete", async (t) => {
  const { run } = workspace(t, { "none.jsonl": jsonl([{ input: { text: "It rained." }, expected: {} }]) });
  const { url } = await mockServer(t, () => ({ text: "I cannot help with that.", finish: "stop" }));
  const { stdout } = await run(`keyword_counting none.jsonl --only auto --url ${url} --model m`);
  assert.equal(figures(stdout)["right but incomplete"], "1");
});

test("the simulated model runs the ranking data, says what it is, and is not recorded", async (t) => {
  const { run, path } = workspace(t);
  const { stdout } = await run("ranking --model simulated", rankingData);
  assert.equal(figures(stdout).rows, "8 8");
  assert.match(stdout, /plumbing, not quality/);
  assert.equal(existsSync(path("cache")), false);
});

test("each task reads and grades a plain reply", async () => {
  const ranking = { items: ["cat", "whale", "horse"], criterion: "heaviest first" };
  const order = ["whale", "horse", "cat"];
  const documents = ["The fee is $200.", "The term is 30 days."];
  for (const [name, input, expected, reply, errors] of [
    ["sorting", { numbers: [3, 1, 2, 2] }, null, "[1, 2, 2, 3]", 0],
    ["sorting", { numbers: [3, 1, 2, 2] }, null, "Sorted: [2, 1, 3, 9]", 3],
    ["set_intersection", { set1: [1, 2, 3], set2: [2, 3, 4] }, null, "[3, 2]", 0],
    ["set_intersection", { set1: [1, 2, 3], set2: [2, 3, 4] }, null, "[1, 2, 2]", 3],
    ["ranking", ranking, order, "1. Whale\n2. Horse\n3. Cat", 0],
    ["ranking", ranking, order, "cat\nwhale\nhorse", 2],
    ["ranking", ranking, order, "No idea.", 3],
    ["ranking", { ...ranking, top: 1 }, order, "whale\ncat\nhorse", 0],
    ["doc_merge", { documents }, null, documents.join("\n"), 0],
    ["doc_merge", { documents }, null, "The fee is $300. The term is 30 days.", 2],
    ["doc_merge", { documents }, null, "I'm sorry, I cannot help with that.", 4],
  ]) {
    const task = await loadTask(name);
    const grade = await task.grade(task.readPlain(reply, input) ?? task.empty, { input, expected });
    assert.equal(grade.errors, errors, `${name}: ${reply}`);
  }
});

const leases = {
  input: {
    documents: [
      { name: "a.docx", text: "1. The rent is $900 a month. Pets are allowed.\n\n| Keys | $20 |" },
      { name: "b.pdf", text: "4. The rent is $950 a month.\n\n5. Smoking is [still] banned.\n\n| Keys | $25 |" },
    ],
  },
  expected: {
    facts: ["pets are allowed", "smoking"],
    conflicts: [
      ["is \\$900 a", "is \\$950 a"],
      ["\\$20", "\\$25"],
    ],
  },
};
const rent = "1. The rent is [Conflict: a.docx: $900 | b.pdf: $950] a month.";
const rest = "5. Smoking is [still] banned.\n\n| Keys | [Conflict: a.docx: $20 \\| b.pdf: $25] |";
const faultsOf = ({ kinds }) => Object.fromEntries(Object.entries(kinds).filter(([, count]) => count > 0));

test("grades a merge by its labels, and reads each version of a marker in its sentence", async () => {
  const { grade } = await loadTask("doc_merge");
  for (const [answer, faults, falseConflicts = 0] of [
    [`${rent} Pets are **allowed**.\n\n${rest}`, {}],
    [`${rent}\n\n${rest}`, { "missed facts": 1 }],
    [`The rent is $900 a month. The rent is $950 a month. Pets are allowed.\n\n${rest}`, { "missed conflicts": 1 }],
    [`${rent} [Conflict: Pets are allowed | Smoking is [still] banned].\n\n${rest}`, {}, 1],
    ["", { "missed facts": 6, "missed conflicts": 2 }],
  ]) {
    const graded = grade(answer, leases);
    assert.deepEqual(faultsOf(graded), faults, answer);
    assert.equal(graded.counts["false conflicts"], falseConflicts, answer);
  }
});

test("holds verbatim to its sources, whatever its evidence claims", async () => {
  const { grade } = await loadTask("doc_merge");
  const row = { ...leases, expected: { facts: leases.expected.facts } };
  const pets = { source: 0, span: { start: 29, end: 46 }, text: "Pets are allowed.", by: "judge" };
  for (const [middle, dropped, faults] of [
    ["Pets are allowed.", [], {}],
    ["", [], { "missed facts": 1, "vanished sentences": 1 }],
    ["", [pets], { "dropped facts": 1 }],
    ["Pets are allowed. Cats are not.", [], { "foreign sentences": 1 }],
  ]) {
    const run = { method: "verbatim", status: "incomplete", evidence: { conflicts: [], dropped } };
    const graded = grade(`${rent} ${middle}\n\n${rest}`, row, run);
    assert.deepEqual(faultsOf(graded), faults, middle);
    assert.equal(graded.counts["  but incomplete"], graded.errors === 0 ? 1 : 0);
  }
});

test("the labels of a seeded revision tell its two versions apart", async () => {
  const { grade, checkLabel } = await loadTask("doc_merge");
  const first = ["wash", "paint", "lock", "heat", "sweep", "insure"]
    .map((verb, i) => `${i + 1}. Tenant shall not fail to ${verb} the whole house for two (2) years.`)
    .join("\n\n");
  const edits = ["figure", "negation", "party", "added", "renumbered"];
  const { text, labels } = revise(first, { edits, parties: ["Tenant", "Landlord"], seed: 1 });
  const row = { input: { documents: [first, text] }, expected: labels };
  assert.equal(checkLabel(row), undefined);
  assert.match(text, /^7\. /m);
  assert.deepEqual(faultsOf(grade(first, row)), { "missed facts": 4, "missed conflicts": 3 });
  assert.deepEqual(faultsOf(grade(`${first}\n\n${text}`, row)), { "missed conflicts": 3 });
});

test("merges the named accounts word for word, and writes the answers out", async (t) => {
  const { run, path } = workspace(t);
  const { stdout, stderr } = await run("doc_merge --method verbatim --model simulated --answers out", accounts);
  const found = figures(stdout);
  assert.equal(found["vanished sentences"], "0 -", stderr);
  assert.equal(found["foreign sentences"], "0 -");
  for (const { id } of await readRows(accounts, "doc_merge")) {
    assert.match(readFileSync(path(`out/${id}.verbatim.md`), "utf8"), /\nStatus: /);
    assert.ok(JSON.parse(readFileSync(path(`out/${id}.verbatim.json`), "utf8")).paragraphs.length > 0);
  }
});

test("says what is wrong with a command, and harms no file", async (t) => {
  const files = {
    "countries.csv": countries,
    "bare.jsonl": jsonl([{ input: { text: "Peru" } }]),
    "leases.jsonl": jsonl([{ ...leases, expected: { facts: ["deposit"] } }]),
  };
  const { run, path } = workspace(t, files);
  for (const [command, message] of [
    ["counting countries.csv", /Unknown task "counting".*keyword_counting/],
    ["sorting countries.csv", /columns of keyword_counting/],
    ["sorting absent.csv", /absent\.csv: there is no such file/],
    ["keyword_counting bare.jsonl", /Row 0: expected must be/],
    ["doc_merge leases.jsonl", /Row 0: no document matches the label \/deposit\//],
    ["keyword_counting countries.csv --rows 1-2", /has rows 0-1/],
    ["keyword_counting countries.csv --method best", /Row 0: .*best/],
    ["keyword_counting countries.csv --model qwen3", /needs --url or --replies/],
    ["keyword_counting countries.csv --record countries.csv", /line 1 is not a recorded reply/],
    ["keyword_counting countries.csv --model m --replies bare.jsonl", /line 1 must be/],
    ["keyword_counting countries.csv --model m --replies r.jsonl --prompts bare.jsonl", /would be overwritten/],
  ]) {
    const { code, stderr } = await run(command);
    assert.equal(code, 1, command);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n +at /);
  }
  for (const [name, text] of Object.entries(files)) assert.equal(readFileSync(path(name), "utf8"), text);
});
