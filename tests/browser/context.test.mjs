import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choose, connect, field, press, region, see, statusIs } from "./actions.mjs";
import { rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

test("a run is cut to fit the context that its server tells, unless the user gives one", async (t) => {
  const text = Array.from({ length: 300 }, (_, day) => `On day ${day} the party reached Peru.`).join(" ");
  const server = await startModelServer(t, rightReply, { contextTokens: 1200 });
  const page = await playground.open(t);
  await field(page, "Task").selectOption("doc_merge");
  await field(page, "Text of document 1").fill(text.replaceAll(". ", ".\n\n"));
  await connect(page, server);
  for (const method of ["verbatim", "auto"]) {
    const title = await field(page, "Method").locator(`[value=${method}]`).textContent();
    await field(page, "Method").selectOption(method);
    await press(page, "Start run");
    await see(page, new RegExp(`^${title} · .* · context of 1,200 tokens`));
    await statusIs(page, /Done|Incomplete/);
  }
  const longest = Math.max(...server.requests.map(({ prompt }) => prompt.length));
  assert.ok(longest < 1200 * 4, `A prompt of ${longest} characters`);

  await page.getByText("Temperature, limits and prices").click();
  const context = page.locator(".model-picker").getByLabel("Context, in tokens");
  await becomes(() => context.getAttribute("placeholder"), "1200");
  await context.fill("16,000");
  await press(page, "Start run");
  await see(page, "· context of 16,000 tokens");
});

test("a comparison of merges cuts verbatim's prompts to fit too", async (t) => {
  const requestsWith = async (contextTokens) => {
    const server = await startModelServer(t, rightReply, { contextTokens });
    const page = await playground.open(t, { hash: "#compare" });
    await field(page, "Task").selectOption("doc_merge");
    await field(page, "Problems").fill("1");
    for (const box of await page.locator(".compare-methods input").all()) await box.uncheck();
    await page.getByRole("checkbox", { name: / verbatim$/ }).check();
    await connect(page, server);
    await press(page, "Run comparison");
    await see(page, /^Finished$/);
    return server.requests.length;
  };
  assert.ok((await requestsWith(1000)) > (await requestsWith(undefined)));
});

test("a start that waits for its server can be cancelled", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await page.route(`${server.baseURL}/models`, () => {});
  await connect(page, server);
  await press(page, "Start run");
  await press(page, "Cancel");
  await button(page, "Start run").waitFor();
  assert.equal(await region(page, "Run").count(), 0);
  assert.deepEqual(server.requests, []);
});

test("the workbench does not take the reply to a prompt that was cut", async (t) => {
  const server = await startModelServer(t, () => ({
    text: "{}",
    usage: { prompt_tokens: 4096, completion_tokens: 1 },
  }));
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Text").fill("We flew to Peru. ".repeat(2000));
  await choose(page, "Fetch");
  await connect(page, server);
  await press(page, "Fetch replies");
  await see(page, "The server cut the prompt, so its reply is no answer");
});
