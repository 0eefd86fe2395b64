import assert from "node:assert/strict";
import { existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { root } from "./install.mjs";
import { CLASSIFY, installed, labelledCsv, modelServer, shell, ticketsCsv } from "./shell.mjs";

const LEASES = {
  "leases/2.txt": "Tenant: Marlow Bakery\nRent: £1,850\nStart: 1 March 2025\n",
  "leases/10.txt": "Tenant: Lindqvist Ceramics\nRent: £640\n",
};
const EXTRACT = ["extract", "leases", "--schema", "tenant, rent (number): a month, start (date)"];
const SIMULATED = ["--model", "simulated"];
const journalIn = (stderr) => stderr.match(/thoughtgraph review (\S+)/)[1];

/** A promise, and the function that resolves it. */
function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

function describeJobs(app) {
  test("extract reads a folder in order, and writes a workbook with its quotes", async (t) => {
    const { run, read } = shell(t, app, { ...LEASES, "leases/.hidden": "Tenant: Nobody" });
    const { code, stdout } = await run([...EXTRACT, ...(await modelServer(t, app)).flags, "-o", "table.xlsx"]);
    const rows = await (await installed(app, "files/index.js")).readRows(read("table.xlsx"));
    assert.deepEqual(
      [code, stdout, rows.map((row) => [row.document, row.tenant, row.rent, row.start])],
      [
        0,
        "",
        [
          ["leases/2.txt", "Marlow Bakery", "1850", "2025-03-01"],
          ["leases/10.txt", "Lindqvist Ceramics", "640", ""],
        ],
      ],
    );
    assert.match(rows[0]["rent quote"], /1,850/);
  });

  test("unreadable files are named, in the table too, and cost none of the others", async (t) => {
    const bad = { "leases/cut.docx": "PK\x03\x04", "leases/gone.pdf": "404 Not Found" };
    const { run } = shell(t, app, { ...LEASES, ...bad });
    const { code, stdout, stderr } = await run([...EXTRACT, "typo.pdf", ...(await modelServer(t, app)).flags]);
    assert.equal(code, 3);
    assert.match(stdout, /Marlow Bakery.*Lindqvist.*cut\.docx.*gone\.pdf.*typo\.pdf"" does not exist/s);
    assert.match(stderr, /Incomplete.*cut\.docx.*gone\.pdf.*typo\.pdf/s);
  });

  test("counting given keywords needs no model", async (t) => {
    const { run } = shell(t, app, { "a.txt": "Peru, Chad and Peru" });
    const { code, stdout } = await run(["count", "a.txt", "--keywords", "Peru,Chad"]);
    assert.deepEqual([code, /Peru,2/.test(stdout)], [0, true]);
  });

  test("a page that may be a scan makes the run incomplete", async (t) => {
    const args = ["extract", join(root, "tests/cases/files/lease.pdf"), "--schema", "rent", ...SIMULATED];
    const { code, stdout } = await shell(t, app).run(args);
    assert.equal(code, 3);
    assert.match(stdout, /lease\.pdf: These pages have no text.*2/);
  });

  test("classify keeps every column in its place, and shows the model only the chosen one", async (t) => {
    const server = await modelServer(t, app);
    const { run, read } = shell(t, app, { "tickets.csv": ticketsCsv(30) });
    const { code, stdout, stderr } = await run([...CLASSIFY, ...server.flags, "--prices", "1000,0"]);
    assert.deepEqual([code, stdout], [0, labelledCsv(30)]);
    assert.ok(!server.requests.some(({ prompt }) => prompt.includes("0029")));
    assert.match(stderr, /^1 of about 3 replies, 110 tokens, \$0\.10, about \d+ s left$/m);
    assert.match(stderr, /^Done: 3 replies, 330 tokens, \$0\.30\.$/m);
    assert.ok(!stderr.includes("\r"));

    await run([...CLASSIFY, ...server.flags, "-o", "out.csv"]);
    assert.deepEqual([read("out.csv").subarray(0, 5).toString(), server.requests.length], ["\ufeffid", 3]);
  });

  test("classify takes each document of a folder as an item, and hides its name from the model", async (t) => {
    const { run } = shell(t, app, { "mail/billing.txt": "Hello.\nA bug!", "mail/b.txt": "My billing" });
    const { stdout } = await run(["classify", "mail", "--labels", "billing,bug", ...SIMULATED]);
    assert.equal(
      stdout,
      'file,text,label,remark\nmail/b.txt,My billing,billing,\nmail/billing.txt,"Hello.\nA bug!",bug,\n',
    );
  });

  test("rank reads standard input, and --json gives the whole result", async (t) => {
    const args = ["rank", "--by", "largest", "--top", "2", "--json", ...(await modelServer(t, app)).flags];
    const { code, stdout } = await shell(t, app).run(args, { input: "lot 3\nlot 9\nlot 5\n" });
    const { status, answer, evidence, usage } = JSON.parse(stdout);
    assert.deepEqual(
      [code, status, answer, evidence.indices, usage.replies],
      [0, "done", ["lot 9", "lot 5"], [1, 2], 2],
    );
  });

  test("count says in which files each term is", async (t) => {
    const { run } = shell(t, app, { "a.txt": "Peru and Chad.", "b.txt": "Peru, then Peru." });
    const { stdout } = await run(["count", "a.txt", "b.txt", ...(await modelServer(t, app)).flags]);
    assert.equal(stdout, 'term,count,where\nPeru,3,"a.txt (1); b.txt (2)"\nChad,1,a.txt (1)\n');
  });

  test("merge writes Word, word for word unless it has an instruction", async (t) => {
    const { run, read } = shell(t, app, { "a.txt": "The rent is $900.", "b.txt": "Pets are allowed." });
    const merge = ["merge", "a.txt", "b.txt", ...(await modelServer(t, app)).flags];
    const methodOf = ({ stderr }) => JSON.parse(String(read(journalIn(stderr))).split("\n")[0]).problem.method;
    assert.equal(methodOf(await run([...merge, "-o", "both.docx"])), "verbatim");
    assert.match(await (await installed(app, "files/index.js")).readDocument(read("both.docx")), /\$900.*Pets/s);
    assert.notEqual(methodOf(await run([...merge, "--instruction", "be brief"])), "verbatim");
  });

  test("run takes a problem, and a JSON task with its input", async (t) => {
    const { run } = shell(t, app, {
      "sort.json": JSON.stringify({ task: "sorting", input: { numbers: [3, 1, 2] } }),
      "title.json": JSON.stringify({ name: "title", prompts: { generate: "A title, in <Answer>: {{article}}" } }),
      "news.txt": "The bridge reopens.",
    });
    assert.equal((await run(["run", "sort.json", ...(await modelServer(t, app)).flags])).stdout, "1, 2, 3\n");
    const server = await modelServer(t, app, () => ({ text: "<Answer>Open again</Answer>" }));
    const { stdout } = await run(["run", "title.json", "--input", "article=@news.txt", ...server.flags]);
    assert.deepEqual(
      [stdout, server.requests[0].prompt],
      ["Open again\n", "A title, in <Answer>: The bridge reopens."],
    );
  });

  test("a model that cannot do the job makes the run incomplete, and the file says so", async (t) => {
    const server = await modelServer(t, app, () => ({ text: "\x1b[2JNo." }));
    const { run, read } = shell(t, app, { "a.txt": "Peru and Chad." });
    const { code, stderr } = await run(["count", "a.txt", ...server.flags, "-o", "counts.md"]);
    assert.deepEqual([code, stderr.includes("\x1b")], [3, false]);
    assert.match(String(read("counts.md")), /incomplete/);
  });

  test("the key comes from the environment, the judge gets its requests, and no journal has a key", async (t) => {
    const [writer, judge] = [await modelServer(t, app), await modelServer(t, app)];
    const { run, read } = shell(t, app, {
      "a.txt": "The rent is $900 a month.",
      "b.txt": "Each month $900 rent is due.",
    });
    const models = ["--model", "openai/big", "--base-url", `http://${writer.host}/v1`, "--judge", "ollama/small"];
    const env = { OPENAI_API_KEY: "secret-of-the-test", OLLAMA_HOST: judge.host };
    const { stderr } = await run(["merge", "a.txt", "b.txt", "--method", "io", ...models], { env });
    await run(["merge", "a.txt", "b.txt", "--method", "tot", "--samples", "2", ...models], { env });
    const used = ({ requests }) => [...new Set(requests.map(({ key, body }) => `${body.model} ${key}`))];
    assert.deepEqual([used(writer), used(judge)], [["big Bearer secret-of-the-test"], ["small undefined"]]);
    assert.ok(!read(journalIn(stderr)).includes("secret"));
  });

  test("--estimate needs no model, and leaves nothing behind", async (t) => {
    const { run, cwd } = shell(t, app, { "tickets.csv": ticketsCsv(30) });
    const { code, stdout } = await run([...CLASSIFY, "--estimate", "--prices", "1,2"]);
    assert.deepEqual([code, readdirSync(cwd)], [0, ["tickets.csv"]]);
    assert.match(stdout, /^3 replies, about [\d,]+ tokens, \$0\.00\d+\n$/);
  });

  test("the simulated model says what it is, and its replies never reach a real run", async (t) => {
    const server = await modelServer(t, app);
    const { run } = shell(t, app, { "tickets.csv": ticketsCsv(3) });
    assert.match((await run([...CLASSIFY, ...SIMULATED, "--journal", "j.jsonl"])).stderr, /The model is simulated/);
    await run([...CLASSIFY, ...server.flags, "--journal", "j.jsonl"]);
    assert.equal(server.requests.length, 1);
  });

  test("the help names every command, and each command its task's flags", async (t) => {
    const { run } = shell(t, app);
    const { stdout } = await run(["--help"]);
    for (const { command, inputs } of (await (await installed(app, "index.js")).load()).describeTasks()) {
      if (!command) continue;
      assert.match(stdout, new RegExp(`^  ${command} `, "m"));
      assert.ok((await run([command, "--help"])).stdout.includes(inputs.at(-1).label));
    }
  });
}

function describeGoingOn(app) {
  const files = { "tickets.csv": ticketsCsv(100) };
  /** Starts a run whose third and fourth replies wait for `open`. */
  async function held(t) {
    const [asked, replies] = [gate(), gate()];
    const server = await modelServer(t, app, (count) => {
      if (count === 4) asked.open();
      return count === 3 || count === 4 ? replies.opened : undefined;
    });
    const sh = shell(t, app, files);
    const args = [...CLASSIFY, ...server.flags, "--concurrency", "2"];
    const running = sh.start("thoughtgraph", args);
    await Promise.race([asked.opened, running.ended.then(({ stderr }) => assert.fail(stderr))]);
    return { ...running, server, open: replies.open, again: (...more) => sh.run([...args, ...more]) };
  }

  test("the first Ctrl+C waits for the replies under way, and the same command goes on", async (t) => {
    const { child, says, ended, open, again, server } = await held(t);
    child.kill("SIGINT");
    await says(/Waiting for the replies/);
    open();
    const { code, stdout, stderr } = await ended;
    assert.deepEqual([code, stdout], [4, ""]);
    assert.match(stderr, /Waiting, after 4 replies/);
    assert.deepEqual([(await again()).stdout, server.requests.length], [labelledCsv(100), 6]);
  });

  test("a second Ctrl+C stops without them", async (t) => {
    const { child, ended } = await held(t);
    const pressing = setInterval(() => child.kill("SIGINT"), 400);
    t.after(() => clearInterval(pressing));
    assert.match((await ended).stderr, /Waiting, after 2 replies/);
  });

  test("a live run keeps its journal from others, and a killed one costs only the requests under way", async (t) => {
    const { child, ended, again, server } = await held(t);
    for (const more of [[], ["--fresh"]]) assert.match((await again(...more)).stderr, /in use by a live run/);
    child.kill("SIGKILL");
    await ended;
    assert.deepEqual([(await again()).stdout, server.requests.length], [labelledCsv(100), 8]);
  });

  test("a budget is for the whole run, and leaves the output as it was", async (t) => {
    const server = await modelServer(t, app);
    const { run, read } = shell(t, app, { ...files, "out.csv": "old" });
    const within = async (budget) =>
      (await run([...CLASSIFY, ...server.flags, "-o", "out.csv", "--budget", budget])).code;
    assert.deepEqual([await within("2replies"), await within("2 replies"), server.requests.length], [4, 4, 2]);
    assert.equal(String(read("out.csv")), "old");
    assert.deepEqual([await within("9replies"), server.requests.length], [0, 6]);
  });

  test("a provider's failure is an error that keeps the replies; --fresh asks again and keeps them too", async (t) => {
    const server = await modelServer(t, app, (count) => (count === 3 ? { status: 401 } : undefined));
    const { run, cwd } = shell(t, app, files);
    const args = [...CLASSIFY, ...server.flags, "--concurrency", "1"];
    const { code, stderr } = await run(args);
    assert.equal(code, 1);
    assert.match(stderr, /answered 401.*The same command goes on/s);
    assert.deepEqual([(await run(args)).code, server.requests.length], [0, 7]);
    assert.deepEqual([(await run([...args, "--fresh"])).code, server.requests.length], [0, 13]);
    assert.equal(readdirSync(join(cwd, ".thoughtgraph")).filter((name) => name.endsWith(".jsonl")).length, 2);
  });

  test("an output inside the folder that is read is no input the next time, unless it was edited", async (t) => {
    const server = await modelServer(t, app);
    const { run, write } = shell(t, app, LEASES);
    const args = [...EXTRACT, ...server.flags, "-o", "leases/table.csv"];
    assert.deepEqual([(await run(args)).code, (await run(args)).code, server.requests.length], [0, 0, 2]);
    write("leases/table.csv", "my own notes");
    assert.match((await run(args)).stderr, /is an input/);
  });

  test("an input that is the same as an output is still an input", async (t) => {
    const { run, read } = shell(t, app, {
      "docs/a.txt": "Rent is $900.\n\nTerm is 2 years.\n",
      "docs/b.txt": "Rent is $900.",
    });
    const merge = ["merge", "docs", ...SIMULATED];
    await run([...merge, "-o", "merged.md"]);
    assert.deepEqual(read("merged.md"), read("docs/a.txt"));
    assert.match((await run(merge)).stdout, /2 years/);
  });

  test("a reader of the messages that goes away stops nothing", async (t) => {
    const { start, read } = shell(t, app, files);
    const { child, ended } = start("thoughtgraph", [...CLASSIFY, ...SIMULATED, "-o", "out.csv"]);
    child.stderr.destroy();
    assert.equal((await ended).code, 0);
    assert.match(String(read("out.csv")), /Ticket 99/);
  });
}

function describeMistakes(app) {
  const COUNT = ["count", "a.txt"];
  const WRONG = [
    [["frob"], 2, /unknown command/],
    [[...COUNT, "--api-key", "x"], 2, /unknown option/],
    [[...COUNT, "--model", "qwen3"], 2, /provider\/name.*ollama\/qwen3/s],
    [[...COUNT, "--budget", ".50"], 2, /Give it a unit/],
    [[...COUNT, "--budget", "2usd"], 2, /--prices/],
    [[...COUNT, "-o", "link.txt"], 2, /is an input/],
    [[...COUNT, "--journal", "./a.txt"], 2, /is an input/],
    [[...COUNT, "-o", "out.pdf"], 2, /cannot be written as/],
    [[...COUNT, "-o", "nowhere/out.csv"], 1, /"nowhere" does not exist/],
    [[...COUNT, "-o", "out.xlsx", "--format", "csv"], 2, /what its name says/],
    [[...COUNT, "--batch", "t.csv"], 2, /holds no requests/],
    [[...COUNT, "--journal", "t.csv", "--fresh"], 2, /holds no journal/],
    [[...COUNT, "--take", "t.csv", "--fresh"], 2, /cannot be used with/],
    [["classify", "header.csv", "--labels", "a,b"], 1, /no rows/],
    [["count", "empty.txt", "gone.txt"], 1, /empty\.txt.*gone\.txt/s],
    [["merge", "a.txt", "-o", "out.xlsx"], 2, /can be \.docx/],
    [["merge", "a.txt", "--prefer", "both"], 2, /first, last/],
    [["extract", "a.txt"], 2, /--schema/],
    [["extract", "a.txt", "--schema", "rent (nubmer)"], 2, /is no field/],
    [["extract", "a.txt", "--schema", "rent, rent (number)"], 2, /twice/],
    [["classify", "t.csv", "--labels", "bug"], 2, /--labels has 1 label/],
    [["classify", "t.csv", "--header", "--labels", "a,b", "--columns", "body"], 2, /--columns.*id, subject/],
    [
      ["classify", "t.csv", "u.csv", "--header", "--labels", "a,b", "--columns", "id,subject"],
      2,
      /u\.csv.*no column "subject"/,
    ],
    [["classify", "t.csv", "--labels", "a,b", "--labels", "c,d"], 2, /given twice/],
    [["extract", "a.txt", "--schema", "rent: a month (number)"], 2, /before the colon/],
    [["rank", "t.csv", "--by", "size", "--top", "0"], 2, /--top must be/],
    [["run", "a.txt"], 1, /not JSON/],
    [["run", "bad.json"], 1, /input\.numbers/],
  ];
  test("each mistake is named before any request, and changes no file", async (t) => {
    const server = await modelServer(t, app);
    const bad = JSON.stringify({ task: "sorting", input: { numbers: "1" } });
    const { run, cwd, read } = shell(t, app, {
      "a.txt": "Peru",
      "empty.txt": "",
      "header.csv": "id,text\n",
      "t.csv": ticketsCsv(3),
      "u.csv": "id,Subject\n1,A bug\n",
      "bad.json": bad,
    });
    linkSync(join(cwd, "a.txt"), join(cwd, "link.txt"));
    for (const [[command, ...args], exitCode, words] of WRONG) {
      const { code, stdout, stderr } = await run([command, ...server.flags, ...args]);
      assert.deepEqual([code, stdout], [exitCode, ""], stderr);
      assert.match(stderr, words);
    }
    assert.match((await run(COUNT)).stderr, /no model.*--model ollama\/qwen3.*--model simulated/s);
    assert.match((await run(["review", "gone.jsonl"])).stderr, /no journal/);
    assert.deepEqual(
      [server.requests, String(read("a.txt")), existsSync(join(cwd, ".thoughtgraph"))],
      [[], "Peru", false],
    );
  });
}

/** Each `sh` block of a page runs in one folder, in order. What follows "# →" must be among its output. */
function describeManual(app) {
  const manual = ["command", "merging", "extraction", "classification", "ranking", "counting"];
  for (const page of ["README.md", ...manual.map((name) => `docs/${name}.md`)]) {
    test(`the commands in ${page}`, async (t) => {
      const server = await modelServer(t, app);
      const sample = (name) => readFileSync(join(root, name));
      const pdf = sample("tests/cases/files/chinese.pdf");
      const { start } = shell(t, app, {
        ...LEASES,
        "contracts/a.pdf": pdf,
        "report.pdf": pdf,
        "b.pdf": pdf,
        "a.docx": await (await installed(app, "files/index.js")).writeDocx("The rent is $900."),
        "tickets.csv": ticketsCsv(30).replace("2024", "team"),
        "draft.txt": "1. Pets need a leash.\n2. The rent is $900 a month.",
        "signed.txt": "1. Pets need a leash.\n2. The rent is $950 a month.\n3. Keys go back in June.",
        "inbox.csv":
          "id,subject,body\n101,Charged twice,My billing is wrong.\n102,Export fails,A bug empties the file.\n",
        "bugs.txt": "Typo seen by 3 users\nLogin fails for 900 users\nSlow search for 40 users\n",
        "trade.txt": "Exports to Peru rose, and Chad bought less. Peru now buys more than South Sudan.",
        "problem.json": JSON.stringify({ task: "sorting", input: { numbers: [3, 1, 2] } }),
      });
      const blocks = [...String(sample(page)).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
      const commands = blocks.filter((block) => /^(.* \| )?thoughtgraph /m.test(block));
      assert.ok(commands.length > 0);
      for (const block of commands) {
        // A run that waits is no failure.
        const script = `set -e; thoughtgraph() { command thoughtgraph "$@" || [ $? = 4 ]; }\n${block}`;
        const { code, stdout, stderr } = await start("sh", ["-c", script], { env: { OLLAMA_HOST: server.host } }).ended;
        assert.equal(code, 0, `${block}\n${stderr}`);
        for (const [, printed] of block.matchAll(/# → (.*)/g))
          assert.ok((stdout + stderr).includes(printed), `${printed} is in:\n${stdout}${stderr}`);
      }
    });
  }
}

export function describeCommand(app) {
  describe("the command", { concurrency: 2, timeout: 900_000 }, () => {
    for (const part of [describeJobs, describeGoingOn, describeMistakes, describeManual]) part(app);
  });
}
