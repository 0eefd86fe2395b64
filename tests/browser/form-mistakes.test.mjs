// An ordinary mistake is told in the user's words, with the name of its field or file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  cannotStart,
  choose,
  connect,
  drop,
  field,
  press,
  region,
  see,
  sharedInput,
  sharedProblem,
  statusIs,
} from "./actions.mjs";
import { cellsOf, downloadedRows, fillPrices, openCompare, reach } from "./compare-actions.mjs";
import { sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const REFUSAL = "I'm sorry, I can't help with that.";
const textOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("an option is named by its label, takes 8,192, and is not sent while the method hides it", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("sorting");
  await field(page, "Method").selectOption("auto");
  await field(page, "Context, in tokens").fill("8,192");
  assert.equal((await sharedProblem(page)).problem.options.contextTokens, 8192);
  await field(page, "Context, in tokens").fill("500");
  await see(page, "“Context, in tokens” must be a whole number from 1000");
  await field(page, "Context, in tokens").fill("lots");
  await cannotStart(page, "Context, in tokens: “lots” is not a number");
  await field(page, "Method").selectOption("io");
  assert.equal((await sharedProblem(page)).problem.options?.contextTokens, undefined);
});

test("numbers that could be read in two ways are refused if typed, and asked about in a file", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("sorting");
  await field(page, "Numbers").fill("1,000, 2,500");
  await cannotStart(page, "Numbers: “1,000” may be one number or several");
  await field(page, "Numbers").fill("9007199254740993 1");
  await cannotStart(page, "Numbers: “9007199254740993” has too many digits");
  await field(page, "Numbers").fill("3,1,2, -4.5");
  assert.deepEqual((await sharedInput(page)).numbers, [3, 1, 2, -4.5]);

  await drop(page, field(page, "Numbers"), { "prices.txt": "1,250\n2,500\n" });
  await cannotStart(page, "Choose the decimal mark of prices.txt");
  await field(page, "Decimal mark of prices.txt").selectOption("A comma, as in 1.250,5");
  await becomes(() => field(page, "Numbers").inputValue(), "1.25, 2.5");
  await field(page, "Decimal mark of prices.txt").selectOption("A point, as in 1,250.5");
  await becomes(() => field(page, "Numbers").inputValue(), "1250, 2500");
});

test("a file's errors and notes name no option of the library", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("classification");
  const cyrillic = Buffer.from("cff0e8e2e5f220ece8f020eae0ea20e4e5ebe020f320f2e5e1ff", "hex");
  await drop(page, page.getByText("Drop an Excel"), { "old.txt": cyrillic });
  await see(page, /"old.txt" is in an encoding .* Save it as UTF-8\.$/);
  await drop(page, field(page, "Labels"), { "fruit.csv": "apple,red\npear,green\nplum,blue\n" });
  await field(page, "Column of fruit.csv").selectOption({ index: 1 });
  await see(page, /^fruit.csv: .* was taken for .* If it is/);
  assert.doesNotMatch(await region(page, "Problem").innerText(), /`/);
});

test("an own task takes the manual's sample or a file, and a run with no answer offers none", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("own");
  await field(page, "Definition").fill('{\n name: "a" }');
  await see(page, "The definition is not JSON, at line 2.");
  await field(page, "Definition").fill('{"name": "a", "prompts": {"write": "Hi"}}');
  await see(page, 'In the definition, “prompts” has the unknown key "write"');
  const inSteps = {
    name: "a",
    steps: { hi: { prompt: "Greet {{guest}}" } },
    graph: { nodes: [{ id: "a", op: "generate", step: "hi" }] },
  };
  await field(page, "Definition").fill(JSON.stringify(inSteps));
  await see(page, "Fill in “guest”");
  await field(page, "Definition").fill(
    /```json\n(\{\s+"name": "headline".*?)```/s.exec(textOf("docs/writing-a-task.md"))[1],
  );
  await see(page, "Fill in “article”");

  await drop(page, field(page, "Definition"), { "notes.pdf": "%PDF-1.4" });
  await see(page, "notes.pdf is not a task's definition");
  const definition = textOf("examples/headline.json");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "From a file: Definition")]);
  await chooser.setFiles({ name: "headline.json", mimeType: "application/json", buffer: Buffer.from(definition) });
  await becomes(() => field(page, "Definition").inputValue(), definition);

  await field(page, "article").fill("The bridge reopens on Monday.");
  await connect(page, await startModelServer(t, () => ({ text: "<Answer>Bridge re", finish: "length" })));
  await press(page, "Start run");
  await statusIs(page, "Incomplete");
  await see(page, "No reply gave an answer");
  assert.equal(await page.getByRole("button", { name: /^(Download|Copy answer)/ }).count(), 0);
});

test("Compare tells of a model that refuses everything, and its CSV has costs without noise", async (t) => {
  const usage = { prompt_tokens: 1000, completion_tokens: 0 };
  const server = await startModelServer(t, () => ({ text: REFUSAL, usage }));
  const page = await openCompare(playground, t, { methods: ["io"], count: 2, server });
  await fillPrices(page, "100", "100");
  await press(page, "Run comparison");
  await reach(page, "Finished");
  await see(page, "2 runs ended incomplete.");
  await see(page, "No reply for a step could be used. The reply holds no list of numbers.");
  assert.deepEqual((await cellsOf(page, "io")).slice(0, 3), ["0 of 2", "2", "0"]);
  // Three replies of $0.1 add up to 0.30000000000000004.
  assert.deepEqual((await downloadedRows(page))[1].split(",").slice(7, 11), ["3", "3000", "0", "0.3"]);
});

test("Compare names a file's faulty row before anything runs", async (t) => {
  const page = await playground.open(t, { hash: "#compare" });
  await choose(page, "Excel or CSV file");
  const give = (text) => drop(page, page.locator(".compare-file"), { "mine.csv": text });
  await give('id,numbers\na,"2,1"');
  await see(page, "Sort numbers, 1 row");
  const faults = {
    'id,numbers\na,"2,1"\nb,"3,1"\na,"4,1"': "Rows 1 and 3 below the header both have the id “a”",
    'items,criterion,expected\n"a,b",best,"a,b"\n"a,b",,"a,b"':
      "Row 2 below the header: the column “criterion” is empty",
    'items,criterion,expected\n"a,b",best,"a,c"':
      "Row 1 below the header: the column “expected” must be all of the items, best first.",
    "text,expected\nPeru,{Peru: 1}": "Row 1 below the header: the column “expected” must be such as",
    'text,expected\nPeru,"{""Peru"":""one""}"': "Row 1 below the header: the count of “Peru” in the column “expected”",
    "pet,legs\ncat,4": "The columns (pet, legs) fit no task",
  };
  for (const [text, message] of Object.entries(faults)) {
    await give(text);
    await see(page, `mine.csv: ${message}`);
    assert.ok(await button(page, "Run comparison").isDisabled());
  }
});

test("Compare names a method that cannot take the problems as its form does, before and after Run", async (t) => {
  const page = await playground.open(t, { hash: "#compare" });
  await field(page, "Task").selectOption("ranking");
  await field(page, "Problems").fill("1");
  await field(page, "Items").fill("2,000");
  const words = /“Ask once” puts all items in one prompt, and these do not fit in “Context, in tokens”.* “Automatic”/;
  await see(page.locator(".compare-start"), words);
  await press(page, "Run comparison");
  await see(page.getByRole("alert"), words);
});
