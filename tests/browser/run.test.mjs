import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { load } from "thoughtgraph";
import {
  button,
  choose,
  connect,
  copied,
  copiedAnswer,
  drop,
  field,
  hasFocus,
  numbersIn,
  paste,
  press,
  region,
  runBudget,
  see,
  setUpSorting,
  statusIs,
  visit,
} from "./actions.mjs";
import { rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();

const NUMBERS = Array.from({ length: 32 }, (_, index) => (index * 37) % 101);
const SORTED = NUMBERS.toSorted((a, b) => a - b);

test("one click runs the demo, marked as simulated, and asks no other origin for anything", async (t) => {
  const page = await playground.open(t);
  const origins = new Set();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.reload();
  await press(page, "Watch a demo");
  await statusIs(page, "Done");
  await see(region(page, "Run"), /^Simulated$/);
  await see(region(page, "Run"), /Beaten\s*[1-9]/);
  const input = numbersIn(await field(page, "Numbers").inputValue());
  assert.deepEqual(
    numbersIn(await copiedAnswer(page)),
    input.toSorted((a, b) => a - b),
  );
  assert.deepEqual([...origins], [new URL(page.url()).origin]);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /'unsafe-(inline|eval)'/);
});

test("the example of each built-in task has an estimate, and runs to its end", async (t) => {
  const page = await playground.open(t);
  for (const [task, title] of [
    ["doc_merge", /^Merge Design/],
    ["ranking", /^Rank 10 items/],
    ["keyword_counting", /^Count countries/],
    ["set_intersection", /^Intersect sets/],
    ["classification", /^Label 8 items/],
    ["extraction", /^Extract from harbour-street/],
  ]) {
    await field(page, "Task").selectOption(task);
    await see(page, /With no mistakes: \d+ repl/);
    await press(page, "Start run");
    await page.getByRole("heading", { name: title }).waitFor();
    await statusIs(page, "Done");
  }
});

test("a pasted run by keyboard alone says what it read, and why it rejected a reply", async (t) => {
  const page = await playground.open(t);
  const { keyboard } = page;
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 40, `Tab does not reach ${target}`);
      await keyboard.press("Tab");
    }
  }
  async function exchange(reply) {
    await hasFocus(field(page, "2. Paste the reply"));
    const prompt = await copied(page, () => keyboard.press("Control+c"));
    await button(page, "Copied").waitFor();
    await page.evaluate((text) => navigator.clipboard.writeText(text), reply);
    await keyboard.press("Control+v");
    await becomes(() => field(page, "2. Paste the reply").inputValue(), reply);
    await keyboard.press("Control+Enter");
    await button(page, "Copied").waitFor({ state: "hidden" });
    return prompt;
  }

  await tabTo(field(page, "Task"));
  // Letters would do, but a select forgets them if they come slowly.
  await until(async () => {
    await keyboard.press("ArrowDown");
    return (await field(page, "Task").inputValue()) === "sorting";
  });
  await tabTo(field(page, "Numbers"));
  await keyboard.press("Control+a");
  await keyboard.type("30 10 20");
  await tabTo(field(page, "Method"));
  await keyboard.press("Home");
  await tabTo(page.getByRole("radio", { name: "Demo" }));
  await keyboard.press("ArrowRight");
  await tabTo(button(page, "Start run"));
  await keyboard.press("Enter");

  await see(page, "1 reply wanted now");
  assert.match(await exchange("I would rather not."), /\[30, 10, 20\]/);
  await becomes(() => field(page, "Last reply").textContent(), /Rejected.*no list of numbers/);
  await exchange("Here it is: [10, 20]");
  await becomes(() => field(page, "Last reply").textContent(), /with faults\[10, 20\].*Missing: 30/);
  await exchange("[10, 20, 30]");
  await statusIs(page, "Done");
  await hasFocus(page.getByRole("heading", { name: "Answer", exact: true }));
  await tabTo(button(page, "Copy answer"));
  assert.deepEqual(numbersIn(await copied(page, () => keyboard.press("Enter"))), [10, 20, 30]);
});

test("the queue groups the samples of a prompt, and refuses the prompt as its own reply", async (t) => {
  const page = await playground.open(t);
  await setUpSorting(page, [3, 1, 2], "tot");
  await choose(page, "Paste");
  await press(page, "Start run");
  await see(page, "3 replies wanted now, for 1 prompt · about 6 to the end");
  await paste(page, await region(page, "Prompt to copy").textContent());
  await see(page, "That is the prompt itself");
  await paste(page, "[1, 2, 3]");
  await field(page, "2. Paste the reply").fill("[1, 3]");
  await press(page, "Use for all 2 samples");
  await see(region(page, "Run"), /· 3 replies ·/);
});

test("the queue gives the whole of a long fault, by the documents' names, and says what a judge is asked", async (t) => {
  const fees = ["cleaning", "parking", "storage", "heating", "lighting", "gardening", "painting", "insurance"].map(
    (service, index) => `The yearly fee for ${service} is $${(index + 1) * 111}.`,
  );
  const page = await playground.open(t);
  await choose(page, "Paste");
  await press(page, "Start run");
  await see(region(page, "Paste queue"), "This prompt asks for a verdict");

  await drop(page, page.getByText("Drop Word"), { "fees.txt": fees.join("\n"), "pets.txt": "Ferrets are welcome." });
  await becomes(() => field(page, "Name of document 1").inputValue(), "fees.txt");
  await field(page, "Method").selectOption("auto");
  await press(page, "Start run");
  await see(region(page, "Run"), "Merge fees.txt, pets.txt");
  await paste(page, "<Merged>Ferrets are welcome.</Merged>");
  await becomes(() => field(page, "Last reply").textContent(), /fees\.txt[\s\S]{240,}\$888/);
});

test("a fetched run gets past passing failures, stops at a lasting one, and goes on from mixed sources", async (t) => {
  let refusing = true;
  const server = await startModelServer(t, (prompt) => {
    const count = server.requests.length;
    if (count === 1) return { status: 500, message: "Hiccup" };
    if (count === 2) return "No idea.";
    return count > 3 && refusing ? { status: 401, message: "Key revoked" } : rightReply(prompt);
  });
  const page = await playground.open(t);
  await setUpSorting(page, NUMBERS, "got");
  await connect(page, server);
  await press(page, "Start run");
  await statusIs(page, "Stopped");
  assert.match(await region(page, "Run").getByRole("alert").textContent(), /Key revoked.*Check the API key/);

  await press(page, "Paste replies");
  await paste(page, await rightReply(await region(page, "Prompt to copy").textContent()));
  refusing = false;
  await press(page, "Resume");
  await statusIs(page, "Done");
  await see(page, "from test-model, pasting");
  assert.deepEqual(numbersIn(await copiedAnswer(page)), SORTED);
  assert.equal(await region(page, "Run").getByText("Simulated").count(), 0);
});

test("a provider is sent the request's schema", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await setUpSorting(page, [30, 10, 20]);
  await connect(page, server);
  await press(page, "Start run");
  await statusIs(page, "Done");
  const [{ schema }] = (await load()).createRun({ task: "sorting", input: { numbers: [30, 10, 20] } }).pending();
  assert.deepEqual(Object.keys(schema.properties), ["sorted"]);
  assert.deepEqual(server.schemas, [schema]);
});

test("a budget holds for the whole run", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await setUpSorting(page, NUMBERS, "got");
  await connect(page, server);
  await field(page, "Budget").fill("2");
  await press(page, "Start run");
  await see(page, "The budget does not cover");
  assert.equal(server.requests.length, 2);
  await runBudget(page).fill("5");
  await press(page, "Resume");
  await see(page, /· 5 replies ·/);
  await see(page, "The budget does not cover");
  assert.equal(server.requests.length, 5);
  await press(page, "Go on with no limit");
  await statusIs(page, "Done");
});

test("after a reply is edited, the run goes on from it", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await setUpSorting(page, [30, 10, 20]);
  await connect(page, server);
  await press(page, "Start run");
  await statusIs(page, "Done");
  await choose(page, "List");
  await page
    .getByRole("listbox", { name: "Thoughts" })
    .getByRole("option", { name: /reply 1/ })
    .first()
    .click();
  await press(page, "Edit reply");
  await field(page, "Edited reply").fill("[10, 30]");
  await press(page, "Use this reply");
  // The reply that was replaced still counts, since it was paid for. The edit does not.
  await see(page, /· 2 replies ·.*1 reply edited/);
  await statusIs(page, "Done");
  assert.equal(server.requests.length, 2);
  assert.match(server.requests[1].prompt, /\[10, 30\]/);
  assert.deepEqual(numbersIn(await copiedAnswer(page)), [10, 20, 30]);
});

test("dropped files take the example's place, and a bad one costs none of the others", async (t) => {
  const page = await playground.open(t);
  const file = (name) => readFile(new URL(`../cases/files/${name}`, import.meta.url));
  await drop(page, page.getByText("Drop Word"), {
    "lease.docx": await file("lease.docx"),
    "locked.pdf": await file("locked.pdf"),
    "lease.pdf": await file("lease.pdf"),
    "pets.txt": "Ferrets are welcome.",
  });
  await see(page, /locked\.pdf.*password/);
  const names = () => page.getByLabel("Name of document").evaluateAll((inputs) => inputs.map(({ value }) => value));
  await becomes(names, ["lease.docx", "lease.pdf", "pets.txt"]);
  assert.match(await field(page, "Text of document 1").inputValue(), /Rent is €1,200/);
  assert.match(await field(page, "Text of document 2").inputValue(), /tenant pays/);
  await press(page, "Start run");
  await see(region(page, "Answer"), "Ferrets are welcome.");

  await field(page, "Task").selectOption("sorting");
  await drop(page, field(page, "Numbers"), { "sizes.csv": "width,height\n5,70\n3,90\n" });
  await field(page, "Column of sizes.csv").selectOption("height");
  await page.waitForFunction(() => document.querySelector("textarea").value === "70, 90");
});

test("HTML in a document and in a reply stays text", async (t) => {
  const page = await playground.open(t);
  const image = new URL("pixel.png", page.url());
  const html = `<img src="${image}" onerror="window.ran = 1"><script>window.ran = 1</script> ![a](${image})`;
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await press(page, "Merge your documents");
  await hasFocus(field(page, "Text of document 1"));
  await field(page, "Name of document 1").fill(html);
  await field(page, "Method").selectOption("auto");
  await field(page, "Text of document 1").fill(`Doors close at 9. ${html}`);
  await field(page, "Text of document 2").fill("Bring a torch. [Map](javascript:window.ran=1)");
  await press(page, "Start run");
  assert.match(await region(page, "Prompt to copy").textContent(), /onerror/);
  await paste(page, `<Merged>Doors close at 9. ${html}\n\nBring a torch. [Map](javascript:window.ran=1)</Merged>`);
  await see(region(page, "Answer"), "Bring a torch.");
  await choose(page, "List");
  await page.getByRole("listbox", { name: "Thoughts" }).getByRole("option").last().click();
  await see(region(page, "Selected thought"), "<script>");
  await visit(page, "Saved");
  await see(page, "<img src=");
  assert.equal(await page.locator("main :is(img, script, a[href^=javascript])").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.ok(!asked.includes(image.href));
});

test("a JSON task gets a field for each blank, and a faulty one says what is wrong", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("own");
  await see(page, "The demo knows only the built-in tasks");
  await choose(page, "Paste");
  await see(page, "With no mistakes: 4 replies");
  await field(page, "Definition").fill("{");
  await see(page, "The definition is not JSON");
  assert.ok(await button(page, "Start run").isDisabled());
  await field(page, "Definition").fill('{"name": "rhyme", "prompts": {"generate": "Rhyme with {{word}}."}}');
  await see(page, "Fill in “word”");
  await field(page, "word").fill("spoon");
  await press(page, "Start run");
  assert.match(await region(page, "Prompt to copy").textContent(), /Rhyme with spoon/);
  await see(page, "· saved");
  await page.reload();
  await paste(page, "<Answer>moon</Answer>");
  await see(region(page, "Answer"), "moon");
});

test("bad input is named, and the form and the workbench keep their text across views", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Text").fill("Only Fiji.");
  await visit(page, "Run");
  await setUpSorting(page, [1, "two", 3]);
  await see(page, "“two” is not a number");
  await field(page, "Task").selectOption("ranking");
  await visit(page, "Workbench");
  assert.equal(await field(page, "Text").inputValue(), "Only Fiji.");
  await visit(page, "Run");
  await page.reload();
  await field(page, "Task").selectOption("sorting");
  assert.equal(await field(page, "Numbers").inputValue(), "1, two, 3");
});

test("the demo says what it cannot do with the user's own input", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "What to count").fill("animals");
  await see(page, "The demo knows only countries");
  await choose(page, "Paste");
  assert.equal(await page.getByText("The demo knows only countries").count(), 0);
});

test("a server that cuts the prompt is named beside the run, and advice names the form's fields", async (t) => {
  let answer = { status: 400, message: "Unheard of" };
  const server = await startModelServer(t, () => answer);
  const page = await playground.open(t);
  await setUpSorting(
    page,
    Array.from({ length: 1500 }, (_, index) => 1000 + index),
    "io",
  );
  await connect(page, server);
  await press(page, "Start run");
  await see(region(page, "Run"), /Unheard of\. Check the URL/);
  answer = { text: "[1000]", usage: { prompt_tokens: 300, completion_tokens: 3 } };
  await press(page, "Resume");
  await see(region(page, "Run"), "The server read 300 tokens");
});
