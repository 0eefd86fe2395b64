import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { DATE, extract, filler, isChoice, NUMBER, schemaOf, TEXT, textIn } from "./extracting.mjs";
import { finish, range, seeded } from "./problems.mjs";

const tg = await load();
const faultless = simulatedModel();
const SMALL = { contextTokens: 2000 };
const schema = schemaOf({ tenant: TEXT, rent: NUMBER });
const lease = "The tenant is Acme. The rent is $500.";
const codes = ({ notes }) => notes.map(({ code }) => code).filter((code) => code !== "step_skipped");
const reasons = ({ evidence }) => evidence.gaps.map(({ field, reason }) => `${field} ${reason}`);
const tenant = { quote: "tenant is Acme", value: "Acme" };
const rent = { quote: "rent is $500", value: 500 };

test("each cell has its quote, span and page, also outside ASCII", async () => {
  const first = "🏠 Übersicht 租约\n\nThe tenant is Zoë 🌱 Ltd.\n\n";
  const documents = [lease, { name: "b.pdf", text: `${first}The rent is €75.`, pages: [0, first.length] }];
  const result = await extract({ documents, schema }, faultless);
  assert.deepEqual(result.answer, [
    { tenant: "Acme", rent: 500 },
    { tenant: "Zoë 🌱 Ltd", rent: 75 },
  ]);
  assert.deepEqual(
    [result.status, result.notes, result.evidence.cells.map(({ page }) => page)],
    ["done", [], [undefined, undefined, 1, 2]],
  );
  const span = { start: first.length, end: first.length + 16 };
  assert.deepEqual(result.evidence.cells[3], {
    row: 1,
    field: "rent",
    source: 1,
    span,
    page: 2,
    quote: "The rent is €75.",
  });
});

test("only a field that could not be confirmed is asked again, with the reason", async () => {
  const replies = [{ tenant, rent: { quote: "rent is $550", value: 550 } }, { rent }];
  const result = await extract({ documents: [lease], schema }, (_, count) => replies[count - 1]);
  assert.deepEqual([result.status, result.answer, result.notes], ["done", [{ tenant: "Acme", rent: 500 }], []]);
  assert.deepEqual(result.requests[1].schema.required, ["rent"]);
  assert.match(result.requests[1].prompt, /"rent", with the value 550.*the quote is not in the document/);
});

test("a value that stays unconfirmed is left out and named", async () => {
  const model = () => ({ tenant, rent: { quote: "rent is $550", value: 550 } });
  const result = await extract({ documents: [{ name: "a.txt", text: lease }], schema }, model);
  assert.deepEqual(
    [result.answer, reasons(result), result.requests.length],
    [[{ tenant: "Acme", rent: null }], ["rent unsupported"], 2],
  );
  const reason = "the quote is not in the document";
  assert.deepEqual(result.evidence.rejected, [
    { source: 0, row: 0, field: "rent", value: 550, quote: "rent is $550", reason },
  ]);
  assert.match(result.notes[0].message, /a\.txt: 550 for "rent"/);
});

test("a model may take back what it made up, but not a value whose quote is real", async () => {
  const after = (claim) =>
    extract({ documents: [lease], schema }, (_, count) => ({ tenant, rent: count === 1 ? claim : null }));
  const madeUp = await after({ quote: "a yearly sum of $9", value: 9 });
  assert.deepEqual([madeUp.status, reasons(madeUp), codes(madeUp)], ["done", ["rent absent"], ["withdrawn"]]);
  const real = await after({ ...rent, value: 6000 });
  assert.deepEqual([real.status, reasons(real)], ["incomplete", ["rent unsupported"]]);
});

test("a list's other entries do not make up for one that the model drops", async () => {
  const input = {
    documents: ["Between Acme Ltd and Bolt Inc."],
    schema: schemaOf({ party: { type: "array", items: TEXT } }),
  };
  const entry = (value, quote = value) => ({ quote, value });
  const after = async (wrong, ...again) => {
    const { status, answer, notes } = await extract(input, (_, count) => ({
      party: [entry("Acme Ltd"), ...(count > 1 ? again : [wrong])],
    }));
    return [status, answer[0].party.length, notes.map(({ code }) => code)];
  };
  assert.deepEqual(await after(entry("Bolt Inc", "Bolt, of Ohio")), ["incomplete", 1, ["unsupported"]]);
  assert.deepEqual(await after(entry("Crane LLC")), ["done", 1, ["withdrawn"]]);
  assert.deepEqual(await after(entry("Bolt Incorporated"), entry("Bolt Inc")), ["done", 2, []]);
});

test("a value from another thing's line is rejected in records, and not in prose", async () => {
  const row = (payee, amount) => ({
    quote: payee,
    fields: { payee: { quote: payee, value: payee }, amount: { quote: `${amount}`, value: amount } },
  });
  const amountsIn = async (text) => {
    const input = { documents: [text], each: "payment", schema: schemaOf({ payee: TEXT, amount: NUMBER }) };
    return (await extract(input, () => ({ rows: [row("Hart", 86), row("Water", 420)] }))).answer.map(
      ({ amount }) => amount,
    );
  };
  for (const text of [
    "payee,amount\nHart,420\nWater,86",
    '"Hart";"420"\n"Water";"86"',
    "- Hart: 420\n- Water: 86",
    "1. Hart got 420.\n2. Water got 86.",
    "3 Mar  Hart  420\n4 Mar  Water  86",
  ])
    assert.deepEqual(await amountsIn(text), [null, null], text);
  assert.deepEqual(await amountsIn("Of 1,000 in all, Hart got the sum of\n86, and Water got 420."), [86, 420]);
});

test("what a document does not state differs from what could not be read", async () => {
  const documents = ["The tenant is Acme.", "The tenant is Borden.", " \n"];
  const model = (request) => (request.prompt.includes("Borden") ? { text: "", refused: true } : faultless(request));
  const result = await extract(
    { documents, schema: schemaOf({ tenant: TEXT, guest: { type: "array", items: TEXT } }) },
    model,
  );
  assert.deepEqual(result.answer, [{ tenant: "Acme", guest: [] }, ...Array(2).fill({ tenant: null, guest: null })]);
  assert.deepEqual(reasons(result), ["guest absent", "tenant unread", "guest unread", "tenant unread", "guest unread"]);
  assert.deepEqual(
    [result.evidence.unread.map(({ source }) => source), codes(result)],
    [
      [1, 2],
      ["empty_document", "unread"],
    ],
  );
});

test("a model that finds nothing anywhere is tested before it is believed", async () => {
  const input = { documents: ["Minutes of the chess club."], schema };
  const blind = await extract(input, ({ schema }) => Object.fromEntries(schema.required.map((name) => [name, null])));
  assert.deepEqual([blind.status, codes(blind)], ["incomplete", ["model_failed"]]);
  const sound = await extract(input, faultless);
  assert.deepEqual([sound.status, reasons(sound)], ["done", ["tenant absent", "rent absent"]]);
});

test("a long document is read whole, in prompts that fit", async () => {
  const text = `${filler(80)}\n\nThe tenant is Acme.\n\n${filler(80, 80)}\n\nThe rent is $500.`;
  const result = await extract({ documents: [text], schema }, faultless, SMALL);
  assert.deepEqual([result.status, result.answer, result.notes], ["done", [{ tenant: "Acme", rent: 500 }], []]);
  const parts = result.requests.map(({ prompt }) => textIn(prompt));
  assert.ok(
    parts.length > 4 && text.split("\n\n").every((paragraph) => parts.some((part) => part.includes(paragraph))),
  );
});

test("a part that gets no usable reply leaves the document's values in doubt", async () => {
  const text = `The tenant is Acme.\n\n${filler(80)}\n\nA forbidden word.`;
  const model = (request) => (request.prompt.includes("forbidden") ? "No." : faultless(request));
  const result = await extract({ documents: [text], schema }, model, SMALL);
  assert.deepEqual([result.answer[0].tenant, reasons(result)], ["Acme", ["tenant unread", "rent unread"]]);
  const [{ span }, ...others] = result.evidence.unread;
  assert.ok(others.length === 0 && span.end === text.length && span.end - span.start < 600, JSON.stringify(span));
});

test("parts that disagree are settled only by a judge that chooses the same in both orders", async () => {
  const documents = [`The rent is $500.\n\n${filler(80)}\n\nFrom May the rent is $650.`];
  const judgedBy = (choose) =>
    extract(
      { documents, schema: schemaOf({ rent: NUMBER }) },
      (request) => (isChoice(request) ? { choice: choose(request.prompt) } : faultless(request)),
      SMALL,
    );
  const settled = await judgedBy((prompt) => Number(prompt.match(/\[(\d)\] 650/)[1]));
  assert.deepEqual([settled.status, settled.answer, codes(settled)], ["done", [{ rent: 650 }], ["settled"]]);
  assert.equal(settled.evidence.conflicts[0].chosen, 1);
  for (const choice of [0, 1, 2, 3]) {
    const open = await judgedBy(() => choice);
    assert.deepEqual([open.answer, reasons(open)], [[{ rent: null }], ["rent conflict"]]);
    assert.deepEqual(
      open.evidence.conflicts[0].versions.map(({ quote }) => quote),
      ["The rent is $500.", "From May the rent is $650."],
    );
    assert.match(open.notes[0].message, /rent is \$500.*rent is \$650/);
  }
});

const ledger = { schema: schemaOf({ amount: NUMBER, date: DATE }), each: "payment" };
const payment = (i) => `A payment of $${100 + (i % 7)} was made on ${1 + (i % 28)} May ${2000 + Math.floor(i / 28)}.`;
const amounts = (count) => range(count).map((i) => 100 + (i % 7));

test("a thing on the border of two parts appears once", async () => {
  const result = await extract(
    { documents: [range(200).map(payment).join(" "), payment(0)], ...ledger },
    faultless,
    SMALL,
  );
  assert.ok(
    result.requests.flatMap(({ prompt }) => textIn(prompt).match(/payment/g)).length > 220,
    "the parts overlap",
  );
  assert.deepEqual([result.status, result.answer.map(({ amount }) => amount)], ["done", [...amounts(200), 100]]);
  assert.deepEqual(result.evidence.rows.at(-1), {
    source: 1,
    span: { start: 0, end: payment(0).length },
    quote: payment(0),
  });
});

test("things that agree in every field stay apart, each with its own passage", async () => {
  const result = await extract({ documents: [Array(90).fill(payment(0)).join("\n")], ...ledger }, faultless, SMALL);
  assert.equal(new Set(result.evidence.cells.map(({ span }) => span.start)).size, 90);
  assert.equal(result.answer.length, 90);
});

test("a thing appears once although two parts quote it differently", async () => {
  const model = ({ prompt }, count) => ({
    rows: [...textIn(prompt).matchAll(/(A payment of \$(\d+)) (was made on (\d+ May \d+))/g)].map(
      ([, start, amount, end, date]) => ({
        quote: count % 2 ? start : end,
        fields: { amount: { quote: `$${amount}`, value: Number(amount) }, date: { quote: date, value: date } },
      }),
    ),
  });
  const text = range(100).map(payment).join(" ");
  const result = await extract({ documents: [text], ...ledger }, model, SMALL);
  assert.deepEqual(
    result.answer.map(({ amount }) => amount),
    amounts(100),
  );
  const sentenceOf = ({ start }) => text.slice(0, start).split(".").length - 1;
  for (const { row, span } of result.evidence.cells) assert.equal(sentenceOf(span), row);
});

test("one sentence may name two things, and a row that is repeated or made up is not kept", async () => {
  const quote = "We paid $5 and then $7";
  const row = (amount, words = quote) => ({
    quote: words,
    fields: { amount: { quote: `$${amount}`, value: amount }, date: null },
  });
  const result = await extract({ documents: [`${quote}.`], ...ledger }, () => ({
    rows: [row(5), row(7), row(7), row(9, "We gave $9")],
  }));
  assert.deepEqual([result.status, result.answer.map(({ amount }) => amount)], ["incomplete", [5, 7]]);
  assert.deepEqual(
    result.evidence.rejected.map(({ row, value }) => [row, value]),
    [[undefined, 9]],
  );
});

test("a part whose reply is cut off is read in halves", async () => {
  const model = async (request) => ({ ...(await faultless(request)), truncated: textIn(request.prompt).length > 700 });
  const result = await extract({ documents: [range(30).map(payment).join(" ")], ...ledger }, model);
  assert.deepEqual([result.status, result.answer.map(({ amount }) => amount)], ["done", amounts(30)]);
});

test("a later part is shown the document's opening and its table's header, and may quote them", async () => {
  const lines = range(150).map((i) => `| payment | ${1000 + i} |`);
  const documents = [`Statement of Acme\n\n${filler(12)}\n\n| Kind | Sum |\n| --- | --- |\n${lines.join("\n")}`];
  const model = ({ prompt }) => ({
    rows: [...textIn(prompt).matchAll(/payment \| (\d+)/g)].map(([quote, sum]) => ({
      quote,
      fields: { sum: Number(sum), payer: { quote: "Statement of Acme", value: "Acme" } },
    })),
  });
  const result = await extract(
    { documents, schema: schemaOf({ sum: NUMBER, payer: TEXT }), each: "payment" },
    model,
    SMALL,
  );
  assert.deepEqual([result.status, result.answer], ["done", range(150).map((i) => ({ sum: 1000 + i, payer: "Acme" }))]);
  assert.match(result.requests.at(-1).prompt, /\| Kind \| Sum \|/);
});

test("a waiting run gives its table so far, and goes on from its saved text", async () => {
  const run = tg.createRun({
    task: "extraction",
    input: { documents: [lease, lease.replace("Acme", "Borden")], schema },
  });
  const second = run.pending()[1];
  run.answer(second.id, await faultless(second));
  const { answer, evidence } = run.answerSoFar();
  assert.deepEqual(
    [answer.map((row) => row.tenant), reasons({ evidence })],
    [
      [null, "Borden"],
      ["tenant unread", "rent unread"],
    ],
  );
  const opened = tg.openRun(run.save());
  await finish(opened);
  assert.deepEqual(
    opened.result().answer.map((row) => row.tenant),
    ["Acme", "Borden"],
  );
});

test("whatever the model replies, each quote is the source's text at its span, and bears out its value", async () => {
  const words = [
    "Zoë",
    "Zoe\u0308",
    "承租人",
    "🙂",
    "\ud83d",
    "not",
    "ﬁne",
    "“Acme”",
    "</Text>",
    "1,500",
    "42",
    "-7",
    "3 May 2025",
    ".",
    "\n",
    "\n\n",
    "|",
  ];
  const fields = {
    name: TEXT,
    count: NUMBER,
    day: DATE,
    flag: { type: "boolean" },
    tags: { type: "array", items: TEXT },
  };
  let cells = 0;
  for (let seed = 1; seed <= 120; seed++) {
    const below = seeded(seed);
    const pick = (items) => items[below(items.length)];
    const documents = range(1 + below(3)).map(() =>
      range(below(400))
        .map(() => pick(words))
        .join(" ")
        .toWellFormed(),
    );
    const model = (request) => {
      if (isChoice(request)) return { choice: below(4) };
      const text = textIn(request.prompt);
      const quote = () => {
        const start = below(text.length);
        const cut = text.slice(start, start + below(60));
        return pick([cut, cut, cut.toUpperCase(), cut.replace(/\s+/g, " "), cut.replace(/\d/, "9"), pick(words), ""]);
      };
      const entry = () =>
        pick([
          null,
          pick(words),
          ...range(6).map(() => ({ quote: quote(), value: pick([pick(words), 42, 1500, 7, "2025-05-03", true, {}]) })),
        ]);
      const row = () =>
        Object.fromEntries(
          Object.keys(fields).flatMap((name) => (below(12) ? [[name, below(4) ? entry() : [entry(), entry()]]] : [])),
        );
      const reply = JSON.stringify(
        request.schema.properties.rows
          ? { rows: range(below(5)).map(() => ({ quote: quote(), fields: row() })) }
          : row(),
      );
      return pick([reply.slice(0, below(reply.length)), request.prompt, ...Array(8).fill(reply)]);
    };
    const { answer, evidence } = await extract(
      { documents, schema: schemaOf(fields), each: pick([undefined, "thing"]) },
      model,
      SMALL,
    );
    const letters = (text) =>
      text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, "");
    for (const { row, field, quote, index } of evidence.cells) {
      const value = index === undefined ? answer[row][field] : answer[row][field][index];
      const shown = `seed ${seed}: ${value} from ${quote}`;
      if (field === "name" || field === "tags")
        assert.ok(letters(quote).includes(letters(value)) || /\d/.test(value), shown);
      if (field === "count") assert.ok(letters(quote).includes(letters(String(value))), shown);
      cells++;
    }
  }
  assert.ok(cells > 500, `${cells} cells`);
});
