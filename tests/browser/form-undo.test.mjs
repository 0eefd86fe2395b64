// What a user gave is never lost without a way back.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  drop,
  field,
  hasFocus,
  openLink,
  press,
  see,
  setUpSorting,
  sharedInput,
  sharedProblem,
  statusIs,
} from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const linkToSort = (page, numbers) => openLink(page, { problem: { task: "sorting", input: { numbers } } });
const shows = (page, name, text) => becomes(() => field(page, name).inputValue(), text);
const bringBack = (page) => press(page, "Bring it back");

test("input that links replaced comes back, in a task that was not on show and after a reload", async (t) => {
  const page = await playground.open(t, { viewport: { width: 390, height: 800 } });
  await setUpSorting(page, [3, 1, 2]);
  await field(page, "Task").selectOption("ranking");
  await linkToSort(page, [9, 8]);
  await see(page, "The link replaced your input.");
  await assertAccessible(page, "the offer to undo");
  await linkToSort(page, [7, 6]);
  await shows(page, "Numbers", "7, 6");
  await page.reload();
  await bringBack(page);
  await shows(page, "Numbers", "9, 8");
  await bringBack(page);
  await shows(page, "Numbers", "3, 1, 2");
  assert.equal(await button(page, "Bring it back").count(), 0);
});

test("an example offers to bring back input, options or a definition, and nothing for another example", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("sorting");
  await field(page, "Example").selectOption({ index: 1 });
  assert.equal(await button(page, "Bring it back").count(), 0);
  await field(page, "Context, in tokens").fill("2000");
  await field(page, "Example").selectOption({ index: 0 });
  await bringBack(page);
  await shows(page, "Context, in tokens", "2000");

  await field(page, "Numbers").fill("5, 4");
  await field(page, "Example").selectOption({ index: 0 });
  await field(page, "Example").selectOption({ index: 1 });
  await bringBack(page);
  await shows(page, "Numbers", "5, 4");

  await field(page, "Task").selectOption("own");
  await field(page, "Example").selectOption("Your own input");
  await field(page, "Definition").fill('{"name": "half');
  await field(page, "Example").selectOption("A summary");
  await bringBack(page);
  await shows(page, "Definition", '{"name": "half');
});

test("a run's problem can be taken out of the form again, with a question if the form was edited since", async (t) => {
  const page = await playground.open(t);
  await setUpSorting(page, [3, 1, 2]);
  await press(page, "Start run");
  await statusIs(page, "Done");
  await field(page, "Numbers").fill("5, 4");
  await press(page, "More");
  await press(page, "Put its problem in the form");
  await shows(page, "Numbers", "3, 1, 2");
  await field(page, "Numbers").fill("3, 1, 2, 0");
  page.once("dialog", (dialog) => dialog.dismiss());
  await bringBack(page);
  await shows(page, "Numbers", "3, 1, 2, 0");
  page.once("dialog", (dialog) => dialog.accept());
  await bringBack(page);
  await shows(page, "Numbers", "5, 4");
});

test("typed text that a file replaced comes back, wherever the file was dropped", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "Text").fill("Only Fiji.");
  await drop(page, page.getByRole("heading", { name: "thoughtgraph" }), { "trip.txt": "Peru and Chad." });
  await see(page, "trip.txt replaced your text in “Text”.");
  await shows(page, "Text", "Peru and Chad.");
  await bringBack(page);
  await shows(page, "Text", "Only Fiji.");
});

test("a removed document, field or table comes back", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("extraction");
  await field(page, "Text of document 1").fill("No ferrets.");
  const whole = await sharedInput(page);
  await press(page, "Remove document 1");
  await hasFocus(field(page, "Name of document 1"));
  await press(page, "Remove field 1");
  await bringBack(page);
  await bringBack(page);
  assert.deepEqual(await sharedInput(page), whole);

  await field(page, "Task").selectOption("ranking");
  await drop(page, page.getByText("Drop an Excel"), { "pets.csv": "name,legs\ncat,4\nhen,2\n" });
  await see(page, "2 rows, 2 columns");
  await press(page, "Type or paste instead");
  await see(page, "pets.csv is no longer in the form.");
  await bringBack(page);
  await see(page, "2 rows, 2 columns");
});

test("files never join the example's documents, even after a Kind of document was typed", async (t) => {
  const page = await playground.open(t);
  await field(page, "Kind of document").fill("house rules");
  await drop(page, page.getByText("Drop Word"), { "a.txt": "No ferrets.", "b.txt": "No drums." });
  await shows(page, "Name of document 2", "b.txt");
  assert.deepEqual((await sharedProblem(page)).problem.input, {
    documents: [
      { name: "a.txt", text: "No ferrets." },
      { name: "b.txt", text: "No drums." },
    ],
    kind: "house rules",
  });
});
