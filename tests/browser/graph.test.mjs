import assert from "node:assert/strict";
import { test } from "node:test";
import { simulatedModel } from "thoughtgraph/testing";
import { choose, field, press, region, see, statusIs } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { digits, openSaved, runOf } from "./staged-runs.mjs";
import { becomes, eventually, until } from "./waiting.mjs";

const playground = await sharedPlayground();

const sorting = (count) => ({ task: "sorting", method: "got", input: { numbers: digits(count) } });
const open = (t, run, options) => openSaved(playground, t, run.save(), options);
const card = (page, step) => page.locator(`[data-id="${step}"]`);
const inspector = (page) => region(page, "Selected thought");
const heading = (page, name) => inspector(page).getByRole("heading", { name, exact: true }).waitFor();
const places = (page) =>
  page
    .locator(".react-flow__node")
    .evaluateAll((nodes) => nodes.map((node) => [node.dataset.id, node.style.transform]));

test("a selected thought shows its prompt, its reply with the answer marked, and its descent", async (t) => {
  const run = await runOf(sorting(64));
  const kept = run.thoughts().find(({ step, parents }) => step === "merges[0-1]/merge" && parents.length === 2);
  const page = await open(t, run);
  await page.locator(`[data-thought="${kept.id}"]`).click();
  await heading(page, "Merge parts 1–2 · reply 1");
  assert.equal(await region(page, "Prompt sent").textContent(), kept.prompt);
  assert.equal(await region(page, "Raw reply").textContent(), kept.reply);
  assert.equal(
    await region(page, "Raw reply").locator("mark").textContent(),
    kept.reply.slice(kept.span.start, kept.span.end),
  );
  await see(inspector(page), `score ${kept.score}`);

  const descent = page.getByRole("list", { name: "Line of descent" }).getByRole("button");
  assert.deepEqual(
    (await descent.allTextContents()).map((name) => name.replace(/ · reply \d+/, "")),
    ["Sort · part 1", "Sort · part 2", "Split · list 1", "Split · list 2", "Input"],
  );
  const traced = page.locator(".step-card.ancestor strong");
  await becomes(
    async () => (await traced.allTextContents()).sort(),
    ["Input", "List 1", "List 2", "Sort", "Sort", "Split"],
  );
  await assertAccessible(page, "the graph and a thought");
  await descent.last().click();
  await heading(page, "Input");
});

test("arrow keys walk the graph, and Escape closes the thought, at 390 px", async (t) => {
  const page = await open(t, await runOf(sorting(32)), { viewport: { width: 390, height: 800 } });
  await page.getByRole("application").focus();
  for (const [key, title] of [
    ["ArrowDown", "Input"],
    ["ArrowDown", "Split"],
    ["ArrowDown", "List 1"],
    ["ArrowRight", "List 2"],
    ["ArrowUp", "Split"],
    ["ArrowUp", "Input"],
  ]) {
    await page.keyboard.press(key);
    await see(page.locator(".step-card.selected"), title);
  }
  await assertAccessible(page, "a narrow graph");
  await page.keyboard.press("Escape");
  await inspector(page).waitFor({ state: "detached" });
});

test("cards stay where they are as the run goes on, and a waiting run shows no answer", async (t) => {
  const page = await open(t, await runOf(sorting(64), { replies: 20 }));
  await card(page, "parts[3]/sort").waitFor();
  await see(page.getByRole("list", { name: "Legend" }), /Waiting [1-9]/);
  assert.equal(await page.getByRole("button", { name: "Copy answer" }).count(), 0);
  const early = await places(page);
  await page.getByRole("button", { name: /^Resume/ }).click();
  await statusIs(page, /Done|Incomplete/);
  await card(page, "merges[0-3]/refine").waitFor();
  await card(page, "input").waitFor();
  // The cards are drawn a moment after the status, and only those in sight.
  const late = await eventually(async () => {
    const drawn = new Map(await places(page));
    assert.ok(drawn.size > early.length && early.every(([id]) => drawn.has(id)));
    return drawn;
  });
  assert.deepEqual(
    early.map(([id]) => [id, late.get(id)]),
    early,
  );
});

test("ratings show on the thought that they judge, waiting ones too, and can be edited", async (t) => {
  const problem = { task: "doc_merge", method: "got", input: { documents: ["Pay in May.", "Ship in June."] } };
  const page = await open(t, await runOf(problem, { replies: 7 }));
  await see(card(page, "merge"), "2/15 rated");
  await page.locator('[data-thought="merge#0"]').click();
  await see(inspector(page), "Rating 3: waiting");
  await inspector(page).getByText("Rating 1:").click();
  await inspector(page).locator("details").getByRole("button", { name: "Edit reply" }).click();
  await field(page, "Edited reply").fill("<b>Poor.</b> <Redundancy>1</Redundancy> <Retained>2</Retained>");
  await press(page, "Use this reply");
  await see(inspector(page), /Rating 1 \(edited\):.*Redundancy 1\s+Retained 2/);
  await see(region(page, "Raw reply"), "<b>Poor.</b>");
});

test("2,000 thoughts draw only what is in sight, and the list reaches every one", async (t) => {
  const run = await runOf(sorting(1400));
  const thoughts = run.thoughts();
  assert.ok(thoughts.length >= 2000);
  const page = await open(t, run);
  await card(page, "split").waitFor();
  assert.ok((await page.locator(".step-card").count()) < 80);

  await choose(page, "List");
  const list = page.getByRole("listbox", { name: "Thoughts" });
  await list.press("End");
  await list.locator(`[aria-selected=true][aria-posinset="${thoughts.length}"]`).waitFor();
  await becomes(() => region(page, "State: current").textContent(), thoughts.at(-1).state.current);
  assert.ok((await list.getByRole("option").count()) < 40);
  await field(page, "Filter thoughts").fill("rejected");
  const rejected = thoughts.filter(({ status }) => status === "rejected").length;
  await list.locator(`[aria-setsize="${rejected}"]`).first().click();
  const { state } = thoughts.find(({ status }) => status === "rejected");
  await see(inspector(page), state ? "It failed its step's check" : "No answer could be read from its reply");
  await assertAccessible(page, "the list");
});

test("a reply of a megabyte opens at its answer, a page at a time", async (t) => {
  const model = async () => `${"Let me think. ".repeat(75_000)}\nOutput: [1, 2, 3]`;
  const page = await open(t, await runOf({ task: "sorting", method: "io", input: { numbers: [3, 1, 2] } }, { model }));
  await card(page, "answer").click();
  assert.equal(await region(page, "Raw reply").locator("mark").textContent(), "[1, 2, 3]");
  await press(page, "Earlier");
  await see(inspector(page), "Page 52 of 53");
  assert.equal((await region(page, "Raw reply").textContent()).length, 20_000);
});

const legend = (page) => page.getByRole("list", { name: "Legend" });

test("the legend and the inspector count a split's replies as its card does, and all fits 390 px", async (t) => {
  const run = await runOf(sorting(64));
  assert.ok(run.thoughts().filter(({ status }) => status === "rejected").length > 3);
  const page = await open(t, run, { viewport: { width: 390, height: 800 } });
  await page.locator(".graph-canvas.far").waitFor();
  await page.waitForFunction(() => document.querySelector(".graph-canvas").getBoundingClientRect().top < 400);
  const marks = (status) => page.locator(`.step-card .status-mark.${status}`).count();
  await until(async () =>
    legend(page)
      .getByText(new RegExp(`^Rejected ${await marks("rejected")}$`))
      .isVisible(),
  );
  for (const step of ["parts[0]/sort", "parts[3]/sort"]) {
    await eventually(async () => {
      const { x, width } = await card(page, step).boundingBox();
      assert.ok(x >= 0 && x + width <= 390, step);
    });
  }
  const replies = await card(page, "split").locator(".status-mark").count();
  await card(page, "split").click();
  await inspector(page).waitFor();
  await becomes(() => page.getByRole("group", { name: "Thoughts of this step" }).getByRole("button").count(), replies);
});

test("a map's parts count from 1, whatever its name", async (t) => {
  const run = await runOf(sorting(32));
  const page = await openSaved(playground, t, run.save().replace(/\bparts\b/g, "each"));
  await see(card(page, "each[1]/sort"), "part 2");
});

test("steps have their task's labels, and a state that only points into the plan is put into words", async (t) => {
  const text = "We flew from Peru to Chile, and on to Easter Island. ".repeat(20);
  const problem = { task: "keyword_counting", input: { text }, options: { partSize: 2 } };
  const page = await open(t, await runOf(problem, { model: simulatedModel() }));
  await see(card(page, "terms"), "List terms");
  await see(card(page, "passes[1]/more"), "pass 1");
  await page.locator('[data-thought="terms[1]#0"]').click();
  await heading(page, "List terms part 2 · reply 1");
  await choose(page, "List");
  const rows = page.getByRole("listbox", { name: "Thoughts" }).getByRole("option");
  await see(rows.nth(2), "part 2 of the input");
  await rows.filter({ hasText: /^Input.*We flew/ }).click();
  await becomes(() => region(page, "The problem's input: text").textContent(), text);
});

test("a judge's test has a card of its own, and what a failed judge passed is not checked", async (t) => {
  const definition = {
    name: "rhyme",
    prompts: { generate: "Rhyme with {{word}}.", validate: "Does {{current}} rhyme?", improve: "Mend {{current}}." },
    controls: {
      known: [
        { current: "cat", expected: false },
        { current: "moon", expected: true },
      ],
    },
    graph: {
      nodes: [
        { id: "draft", op: "generate" },
        { id: "check", op: "validate_and_improve", controls: "known" },
      ],
    },
  };
  async function assertFlags(judge, flags) {
    const model = async ({ role, prompt }) => (role === "judge" ? judge(prompt) : "<Answer>noon</Answer>");
    const page = await open(t, await runOf({ task: "rhyme", definition, input: { word: "spoon" } }, { model }));
    await see(card(page, "check[control]"), "Test of the judge");
    await becomes(() => page.locator(".step-aside").allTextContents(), flags);
  }
  await assertFlags(() => "yes", ["not checked", "failed"]);
  await assertFlags((prompt) => (prompt.includes("Does cat") ? "no" : "yes"), ["", ""]);
});

test("a reference graph shows which thoughts its keep_best_n left out", async (t) => {
  const thoughts = ["a", "b", "a"].map((current) => ({ current }));
  const scores = (values) => ({ scored: values.map(() => true), scores: values });
  const graph = [
    { operation: "generate", thoughts },
    { operation: "score", thoughts: [{ current: "earlier" }, ...thoughts], ...scores([1, 0, 2, 0]) },
    { operation: "keep_best_n", thoughts: [thoughts[0]], ...scores([0]) },
  ];
  const page = await openSaved(playground, t, JSON.stringify(graph));
  await see(legend(page), /^Kept 3$/);
  await see(legend(page), /^Beaten 5$/);
  await card(page, "3-keep_best_n").click();
  await heading(page, "Keep best step 3 · thought 1");
});

test("an edit that fails says why, and keeps the draft", async (t) => {
  const run = await runOf({ task: "sorting", method: "io", input: { numbers: [3, 1, 2] } });
  const page = await openSaved(playground, t, run.save().replaceAll('"sorting"', '"elsewhere"'));
  await card(page, "answer").click();
  await press(page, "Edit reply");
  await field(page, "Edited reply").fill("[1, 2]");
  await press(page, "Use this reply");
  await see(inspector(page).getByRole("alert"), /elsewhere/);
  assert.equal(await field(page, "Edited reply").inputValue(), "[1, 2]");
});
