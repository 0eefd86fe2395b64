// Which values follow from their quotes, and which schemas and replies are understood.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { z } from "zod";
import { DATE, extract, NUMBER, schemaOf, TEXT } from "./extracting.mjs";
import { hasCode } from "./problems.mjs";

const tg = await load();
const ONCE = { tries: 0, retries: 0 };
const numberIn = (description) => ({ ...NUMBER, description });

// The field, the text with the quote in «», the model's value, and what the answer has.
for (const [field, marked, value, expected = value] of [
  [TEXT, "Signed by «ACME, INC., a Delaware corporation».", "Acme Inc"],
  [TEXT, "It lasts «three (3) years».", "3 years"],
  [TEXT, "It lasts «for two years».", "2 years"],
  [TEXT, "It lasts «for two years».", "3 years", null],
  [TEXT, "The buyer is Acme. «The seller is Borden».", "Acme", null],
  [TEXT, "The deposit «is not refundable».", "refundable", null],
  [TEXT, "The deposit is not «refundable on request».", "refundable", null],
  [TEXT, "It is «a non-exclusive licence».", "exclusive", null],
  [TEXT, "🏠 本合同的«承租人是王小明»。", "王小明"],
  [NUMBER, "Rent is «$1,850.50 a month».", 1850.5],
  [NUMBER, "Rent is «$1,850 a month».", "$1,850", 1850],
  [NUMBER, "Rent is «$1,850 a month».", 850, null],
  [NUMBER, "Rent is «$1,850 a month».", 22200, null],
  [NUMBER, "Die Miete beträgt «1.850,50 €».", 1850.5],
  [NUMBER, "月租金为«三千五百元»。", 3500],
  [NUMBER, "الإيجار «٣٥٠٠ ريال»", 3500],
  [NUMBER, "Notice is «forty-five days».", 45],
  [NUMBER, "It ends on «the second anniversary».", 2],
  [NUMBER, "It lasts «a year».", 1],
  [NUMBER, "It cost «$1.2 million».", 1200000],
  [NUMBER, "It cost «$1.2» million.", 1.2, null],
  [numberIn("in millions"), "It cost «$1.2 million».", 1.2],
  [numberIn("in months"), "It lasts «two years».", 24],
  [numberIn("in months"), "It lasts «two years».", 2, null],
  [NUMBER, "Interest is «4.5%».", 0.045],
  [NUMBER, "The balance is «-500».", -500],
  [NUMBER, "The balance is «-500».", 500, null],
  [NUMBER, "The balance is «500».", -500, null],
  [NUMBER, "| Loss | «(1,200)» |", -1200],
  [NUMBER, "There is «no fee».", 0, null],
  [NUMBER, "Built on «3 May 1987».", 1987],
  [TEXT, "«Account 00123»", "123", "00123"],
  [TEXT, "«Version 1.10»", "1.1", "1.10"],
  [TEXT, "«It is written in C++»", "C#", "C++"],
  [TEXT, "«Write to john.smith@example.com»", "johnsmith@example.com", "john.smith@example.com"],
  [{ type: "integer" }, "«Parcel 9400111899223197428490»", "9400111899223197428490", null],
  ...[
    ["EUR 1.250,-", 1250, 1.25],
    ["合計 １，２５０円", 1250, 250],
    ["1億2000万円", 120_000_000, 20_000_000],
    ["half a million", 500_000, 1_000_000],
    ["half a year", 0.5, 1],
    ["two and a half years", 2.5, 2],
    ["3 and a half million", 3_500_000, 3],
    ["3 mln zł", 3_000_000, 3],
    ["Saldo 450,00-", -450, 450],
    ["Balance: − 450.00", -450, 450],
    ["a net loss of $5 million", -5_000_000, 5],
    ["Widget 2 150.00 300.00", 150, 15],
    ["2025-01-04,Tesco,12,450.00", 450, 45],
    ["Net30", 30, 3],
    ["(in thousands) Revenue | 4,200", 4_200_000, 42_000],
  ].flatMap(([text, right, wrong]) => [
    [NUMBER, `«${text}»`, right],
    [NUMBER, `«${text}»`, wrong, null],
  ]),
  ...[
    "Tesco,«-12.50»",
    "Payee,Amount,Balance\n«Tesco,-12.50,987.50»",
    '"Tesco",«"-12.50"»',
    "Payee;Amount\n«Tesco;-12,50»",
    "«03/03/2025,-12.50,Tesco»",
    "«Tesco  03/03/2025  -12.50»",
    "Tesco 1001 «-12.50»",
  ].flatMap((text) => [
    [NUMBER, text, -12.5],
    [NUMBER, text, 12.5, null],
  ]),
  [NUMBER, "It takes «10 -20 days».", 20],
  [NUMBER, "Item,Qty,Price\n«Bolt,2,150»", 150],
  [NUMBER, "Item,Qty,Price\n«Bolt,2,150»", 2150, null],
  [NUMBER, 'Item,Price\n«Bolt,"2,150"»', 2150],
  [TEXT, "Write to «ann.roy@x.com».", "roy@x.com", null],
  [TEXT, "Write to «ann@x.co.uk».", "ann@x.co", null],
  [TEXT, "Write to «ann@x.co.uk».", "ann@x.co.uk"],
  [TEXT, "See «INV-1042-B».", "INV-1042", null],
  [DATE, "Born on «05/03/62».", "1962-03-05"],
  [DATE, "Born on «05/03/62».", "1963-03-05", null],
  [DATE, "Paid on «15.3.25».", "2025-03-15"],
  [DATE, "Held «March 3-5, 2025».", "2025-03-05"],
  [DATE, "Held «March 3-5, 2025».", "2025-03-04", null],
  [DATE, "Statement for 2025. «03/13» Tesco", "2025-03-13"],
  [DATE, "Statement for 2025. «03/13» Tesco", "2024-03-13", null],
  [DATE, "From 15 December 2024 to 14 January 2025. «20 Dec» Tesco", "2024-12-20"],
  [DATE, "From 15 December 2024 to 14 January 2025. «20 Dec» Tesco", "2025-12-20", null],
  [DATE, "Sent on 19 Dec 2025. Answer «by 5 January».", "2026-01-05"],
  [numberIn("in days"), "Notice is «3 months».", 3, null],
  [numberIn("leave per year"), "Leave is «30 days».", 30],
  [numberIn("in millions"), "It cost «$1.2 million».", 1200000, null],
  [numberIn("in dollars"), "It costs «50 cents».", 0.5],
  [numberIn("in dollars"), "It costs «50 cents».", 50, null],
  ...["05-Mar-25", "5 Mar '25", "05MAR2025", "20250305", "5–7 March 2025", "2025. 3. 5.", "5. Mrz. 2025"].flatMap(
    (text) => [
      [DATE, `«${text}»`, "2025-03-05"],
      [DATE, `«${text}»`, "2025-05-03", null],
    ],
  ),
  [{ type: "integer" }, "It weighs «2.5 kg».", 2.5, null],
  [{ ...NUMBER, maximum: 10 }, "It scored «12».", 12, null],
  [DATE, "Made «this 20th day of May, 2014».", "2014-05-20"],
  [DATE, "Made «the twenty-first day of May, 2014».", "2014-05-21"],
  [DATE, "Made on «May 20, 2014».", "20 May 2014", "2014-05-20"],
  [DATE, "Made on «May 20, 2014».", "2014-05-21", null],
  [DATE, "Made on «May 20, 2014».", "2015-05-20", null],
  [DATE, "Made in «May 2014».", "2014-05-01", null],
  [DATE, "Made on «03/04/2024».", "2024-03-04"],
  [DATE, "Made on «03/04/2024».", "03/04/2024", null],
  [DATE, "签订于«2024年3月5日»。", "2024-03-05"],
  [DATE, "Minutes of 2025. We met on «3 March».", "2025-03-03"],
  [DATE, "Minutes of 2024 and 2025. We met on «3 March».", "2025-03-03", null],
  [DATE, "Made on «30 February 2024».", "2024-02-30", null],
  [{ type: "boolean" }, "«Pets are forbidden».", false],
  [{ type: "boolean" }, "«Pets are forbidden».", "perhaps", null],
  [{ enum: ["Mutual", "One-way"] }, "«Each side is bound».", "mutual", "Mutual"],
  [{ enum: ["Mutual", "One-way"] }, "«Each side is bound».", "both", null],
  [{ enum: [1, 2] }, "«It is of the top tier».", "1", 1],
]) {
  test(`${JSON.stringify(value)} ${expected === null ? "does not follow" : "follows"} from: ${marked}`, async () => {
    const [, quote] = marked.match(/«(.*)»/);
    const input = { documents: [marked.replace(/[«»]/g, "")], schema: schemaOf({ it: field }) };
    const { status, answer, evidence } = await extract(input, () => ({ it: { quote, value } }), ONCE);
    assert.deepEqual([answer, status], [[{ it: expected }], expected === null ? "incomplete" : "done"]);
    assert.deepEqual(
      evidence.rejected.map((each) => each.value),
      expected === null ? [value] : [],
    );
  });
}

const lease = {
  documents: ["The tenant is Acme. The rent is $5."],
  schema: schemaOf({ "the tenant": TEXT, pets: TEXT }),
};
const ACME = '{"quote": "tenant is Acme", "value": "Acme"}';
for (const [reply, tenant, reasons] of [
  [`Sure!\n\`\`\`json\n{"The_Tenant": ${ACME}, "pets": {"quote": null, "value": null},}\n\`\`\``, "Acme", ["absent"]],
  [`{"form": {"the tenant": [${ACME}], "pets": "N/A"}}`, "Acme", ["absent"]],
  ['{"the tenant": "Acme", "pets": ""}', "Acme", ["absent"]],
  ['{"the tenant": "Borden", "pets": null}', null, ["unsupported", "absent"]],
  [`{"the tenant": ${ACME}}`, "Acme", ["unread"]],
  [`{"the tenant": ${ACME}, "pets": {"quote": "none"}}`, "Acme", ["unread"]],
  [`{"the tenant": ${ACME}, "pets": {"quote": "The rent is", "value": null}}`, "Acme", ["unread"]],
  [`{"the tenant": ${ACME}, "pets": {"quote": "not stated", "value": null}}`, "Acme", ["absent"]],
  [`{"pets": null, "the tenant": ${ACME}`, null, ["unread", "unread"]],
  ["{}", null, ["unread", "unread"]],
  ["I could not find anything.", null, ["unread", "unread"]],
]) {
  test(`reads ${reply}`, async () => {
    const { answer, evidence } = await extract(lease, () => reply, ONCE);
    assert.deepEqual([answer[0]["the tenant"], evidence.gaps.map(({ reason }) => reason)], [tenant, reasons]);
  });
}

const stock = { documents: ["Bolts | 10\nNuts | 20"], schema: schemaOf({ count: NUMBER }), each: "article" };
const rowOf = (quote, value) => JSON.stringify({ quote, fields: { count: { quote: `${value}`, value } } });
const [BOLTS, NUTS] = [rowOf("Bolts", 10), rowOf("Nuts", 20)];
for (const [reply, counts, status] of [
  [`{"rows": [${BOLTS}, ${NUTS}]}`, [10, 20], "done"],
  [`<think>{"rows": [${BOLTS}]}</think>{"rows": [${BOLTS}, ${NUTS}]}`, [10, 20], "done"],
  [`{"rows": [${BOLTS}, ${rowOf("Bolts | 10", 10)}, ${NUTS}]}`, [10, 20], "done"],
  [`{"rows": [${rowOf("Bolts", 20)}, ${rowOf("Nuts", 10)}]}`, [null, null], "incomplete"],
  [`${BOLTS}\n${NUTS}`, [], "incomplete"],
  [`{"rows": [${BOLTS}]}\n{"rows": [${NUTS}]}`, [], "incomplete"],
  [`{"rows": [${BOLTS}], "rows": [${NUTS}]}`, [], "incomplete"],
]) {
  test(`reads the rows of ${reply}`, async () => {
    const result = await extract(stock, () => reply, ONCE);
    assert.deepEqual([result.answer.map(({ count }) => count), result.status], [counts, status]);
  });
}

test("a quote that cuts a figure in two is told so", async () => {
  const input = { documents: ["Tesco,12,450.00"], schema: schemaOf({ it: NUMBER }) };
  const { evidence } = await extract(input, () => ({ it: { quote: "450.00", value: 450 } }), ONCE);
  assert.match(evidence.rejected[0].reason, /within a word or a figure/);
});

test("a Zod schema works as its JSON Schema does", async () => {
  const shared = z.string().meta({ id: "name" });
  const schema = z.object({
    tenant: shared.describe("who rents it"),
    guest: z.array(shared),
    start: z.iso.date().nullable(),
    rooms: z.int().optional(),
    kind: z.union([z.literal("shop"), z.literal("flat")]),
    pets: z.boolean().default(false),
  });
  const documents = ["Tenant: Acme\nGuest: Ann\nGuest: Bo\nStart: 1 May 2025\nRooms: 3\nKind: flat\nPets: no"];
  const row = { tenant: "Acme", guest: ["Ann", "Bo"], start: "2025-05-01", rooms: 3, kind: "flat", pets: false };
  for (const each of [schema, z.toJSONSchema(schema)]) {
    const { status, answer, requests } = await extract({ documents, schema: each }, simulatedModel());
    assert.deepEqual([status, answer], ["done", [row]]);
    assert.match(requests[0].prompt, /who rents it/);
    assert.deepEqual(requests[0].schema.required, Object.keys(row));
  }
});

test("bad input gets a clear error", () => {
  const start = (input, options) => () => tg.createRun({ task: "extraction", input: { ...lease, ...input }, options });
  const invalid = (words) => hasCode("invalid_argument", words);
  assert.throws(start({ documents: [] }), invalid(/documents is empty/));
  assert.throws(start({ schema: { party: "string" } }), invalid(/schema has no fields/));
  assert.throws(start({ schema: schemaOf({ party: "string" }) }), invalid(/properties\.party must be an object/));
  assert.throws(
    start({ schema: schemaOf({ party: schemaOf({ name: TEXT }) }) }),
    invalid(/party must be text.*input\.each/),
  );
  assert.throws(start({ schema: schemaOf({ kind: { enum: [] } }) }), invalid(/kind\.enum/));
  assert.throws(start({ schema: schemaOf({ loop: { $ref: "#/properties/loop" } }) }), invalid(/refers to itself/));
  assert.throws(start({ schema: z.object({ start: z.date() }) }), invalid(/z\.iso\.date/));
  assert.throws(
    start({ schema: { "~standard": { vendor: "old", validate() {} } } }),
    invalid(/cannot give a JSON Schema/),
  );
  const wordy = schemaOf({ party: { ...TEXT, description: "word ".repeat(900) } });
  assert.throws(start({ schema: wordy }, { contextTokens: 1000 }), hasCode("limit_exceeded", /contextTokens/));
});
