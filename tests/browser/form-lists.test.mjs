// Inputs of the kinds `items`, `labels` and `fields`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cannotStart, copiedAnswer, field, hasFocus, openLink, press, see, sharedInput, statusIs } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";

const playground = await sharedPlayground();

test("known terms may have commas between them, or in them", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "Text").fill("From Peru to Chad, and back to Peru.");
  await field(page, "Known terms").fill("Peru, Chad");
  await press(page, "Start run");
  await statusIs(page, "Done");
  assert.equal(await copiedAnswer(page), "Peru: 2\nChad: 1");

  await field(page, "Known terms").fill("Korea, South\nFiji");
  assert.deepEqual(await field(page, "Known terms, as read").getByRole("listitem").allTextContents(), [
    "Korea",
    "South",
    "Fiji",
  ]);
  await press(page, "Keep each line whole");
  assert.deepEqual((await sharedInput(page)).keywords, ["Korea, South", "Fiji"]);
});

test("labels are read as people type them", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("classification");
  for (const [text, labels] of [
    ["billing, bug,other,", ["billing", "bug", "other"]],
    ["a; b\n\ntype:bug\n好，坏", ["a", "b", "type:bug", "好", "坏"]],
    ["billing: charges, refunds\nother", { billing: "charges, refunds", other: "" }],
    ["billing: charges, other", { billing: "charges", other: "" }],
    ["billing\tcharges\nbug\tcrashes", { billing: "charges", bug: "crashes" }],
    ['"Toys, games", “Food, drink”, 5" disks', ["Toys, games", "Food, drink", '5" disks']],
    ['["yes", "no"]', ["yes", "no"]],
  ]) {
    await field(page, "Labels").fill(text);
    assert.deepEqual((await sharedInput(page)).labels, labels);
  }
  await see(page, "With no mistakes");
  await assertAccessible(page, "labels");
  await field(page, "Labels").fill("bug, other, bug");
  await cannotStart(page, "Labels: “bug” is there twice");
});

test("any labels and any schema come back from the form as they went in", async (t) => {
  const odd = ["a, b", "c: d", '"e"', "[f]", " g", "h\ni", "j:", "__proto__", "k\\"];
  const classify = (labels) => ({ task: "classification", input: { items: ["x"], labels } });
  const extract = (properties, rest) => ({
    task: "extraction",
    input: { documents: ["x"], schema: { type: "object", properties, ...rest } },
  });
  const problems = [
    [classify(odd), "Labels"],
    [classify(Object.fromEntries(odd.map((name) => [name, name]))), "Labels"],
    [classify({ late: "a day, or more" }), "Labels"],
    [extract({ a: { items: { enum: odd, type: "string" }, type: "array" } }), "Choices of field 1"],
    [extract({ a: { type: "string" } }, { required: ["a"] }), "Fields, as JSON Schema"],
    [extract({ a: { type: ["number", "null"], minimum: 0 } }), "Fields, as JSON Schema"],
  ];
  for (const [problem, control] of problems) {
    const page = await playground.open(t);
    await openLink(page, { problem });
    await field(page, control).waitFor();
    assert.deepEqual(await sharedInput(page), problem.input);
    await page.close();
  }
});

test("fields are named in an editor, which says what is missing", async (t) => {
  const page = await playground.open(t, { viewport: { width: 390, height: 800 } });
  await field(page, "Task").selectOption("extraction");
  await field(page, "Example").selectOption("Your own input");
  await field(page, "Text of document 1").fill("The parties are Ada and Bo.");
  await cannotStart(page, "Fill in “Fields”");
  await field(page, "Description of field 1").fill("who signs");
  await cannotStart(page, "Fields: give field 1 a name");
  await field(page, "Name of field 1").fill("parties");
  await field(page, "Field 1 is a list").check();
  await press(page, "Add a field");
  await hasFocus(field(page, "Name of field 2"));
  await page.keyboard.type("parties");
  await cannotStart(page, "Fields: two are named “parties”");
  await field(page, "Name of field 2").fill("kind");
  await field(page, "Type of field 2").selectOption("Choice");
  await cannotStart(page, "Fields: give the choices for “kind”");
  await field(page, "Choices of field 2").fill("mutual, one-way");
  await press(page, "Add a field");
  await page.keyboard.type("start");
  await field(page, "Type of field 3").selectOption("Date");
  await assertAccessible(page, "the editor of fields");

  await press(page, "Edit as JSON");
  await press(page, "Edit as a form");
  await page.reload();
  const properties = {
    parties: { type: "array", items: { type: "string" }, description: "who signs" },
    kind: { type: "string", enum: ["mutual", "one-way"] },
    start: { type: "string", format: "date" },
  };
  assert.deepEqual((await sharedInput(page)).schema, { type: "object", properties });
  await press(page, "Remove field 1");
  assert.deepEqual(Object.keys((await sharedInput(page)).schema.properties), ["kind", "start"]);
});

test("what the library refuses is named by its label", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("ranking");
  await field(page, "Only the best").fill("0");
  await see(page, "“Only the best” must be");
  await field(page, "Task").selectOption("extraction");
  await press(page, "Edit as JSON");
  await field(page, "Fields, as JSON Schema").fill('{"type":"object","properties":{"home address":{"type":"object"}}}');
  await see(page, "“home address”");
});
