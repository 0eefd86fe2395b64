import assert from "node:assert/strict";
import { test } from "node:test";
import { field, press, see } from "./actions.mjs";
import { cellsOf, downloadedRows, openCompare, reach } from "./compare-actions.mjs";
import { assertAccessible, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();

test("the demo gives an estimate, a chart, a table and a CSV file, all marked as simulated", async (t) => {
  const page = await openCompare(playground, t, {
    methods: ["io", "got"],
    count: 3,
    viewport: { width: 390, height: 800 },
  });
  await page.getByText(/^96 replies/).waitFor();
  await press(page, "Run comparison");
  await reach(page, "Finished");
  await page.getByText("These results are simulated").waitFor();
  await page.locator(".compare-chart").getByText("Error (simulated model)").waitFor();
  await becomes(() => page.locator(".compare-chart circle").count(), 6 + 2);
  await becomes(async () => (await cellsOf(page, "got"))[0], /^\d of 3$/);
  await page.getByText("Every run").click();
  await assertAccessible(page, "a finished comparison");

  const [header, ...rows] = await downloadedRows(page);
  assert.match(header, /^model,task,problem,method,status,error,solved,replies/);
  assert.deepEqual(
    rows.map((row) => row.split(",")[0]),
    Array(6).fill("Demo (simulated)"),
  );
});

test("a pause and a reload in mid-run lose no reply, and no other model can go on", async (t) => {
  let answered = 0;
  let allowed = 10;
  const server = await startModelServer(t, (prompt) => {
    if (answered >= allowed) return new Promise(() => {});
    answered++;
    return rightReply(prompt);
  });
  const page = await openCompare(playground, t, { methods: ["got"], count: 2, server });
  await press(page, "Run comparison");
  await page.getByText("0 of 2 runs · 10 replies").waitFor();
  await until(() => server.requests.length === 10 + 2);
  await assertAccessible(page, "a running comparison");
  await press(page, "Pause");
  await press(page, "Stop without them");
  await reach(page, "Paused");

  allowed = 20;
  await press(page, "Resume");
  await page.getByText("0 of 2 runs · 20 replies").waitFor();
  await until(() => server.requests.length === 20 + 4);
  await page.reload();
  await page.getByText("0 of 2 runs · 20 replies").waitFor();

  await field(page, "Model name").fill("other");
  await page.getByText("To go on, pick tiny again.").waitFor();
  assert.ok(await page.getByRole("button", { name: "Resume" }).isDisabled());
  await field(page, "Model name").fill("tiny");
  allowed = Infinity;
  await press(page, "Resume");
  await reach(page, "Finished");
  await becomes(async () => (await cellsOf(page, "got"))[0], "2 of 2");
  assert.equal(answered, 62);
  assert.equal(await page.getByText("These results are simulated").count(), 0);
});

test("problems come from a CSV file, and failed runs are counted and can be retried", async (t) => {
  let refusal = { status: 401, message: "No entry" };
  const server = await startModelServer(t, (prompt) =>
    refusal && prompt.includes("907") ? refusal : rightReply(prompt),
  );
  const page = await openCompare(playground, t, { methods: ["io"], count: 5, server });
  await page.getByRole("radio", { name: "CSV file" }).check();
  const choose = (text) =>
    page
      .locator(".compare-file input")
      .setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose("name,age\nAda,36\n");
  assert.match(await page.getByRole("alert").innerText(), /fit no task/);
  await choose('ID,Unsorted,Sorted\n=1+1,"[2, 1]","[1, 2]"\nb,"[907, 5, 3]","[3, 5, 907]"\n');
  await see(page, "2 rows");
  await press(page, "Run comparison");
  await page.getByRole("alert").filter({ hasText: "Check the API key" }).waitFor();

  refusal = { status: 400, message: "The maximum context length is exceeded" };
  await press(page, "Resume");
  await reach(page, "Finished");
  await page.getByText("1 run failed.").waitFor();
  await becomes(async () => (await cellsOf(page, "io")).slice(0, 4), ["1 of 2", "0", "1", "1.5"]);
  await assertAccessible(page, "a comparison with a failure");
  assert.match((await downloadedRows(page))[1], /^tiny,sorting,'=1\+1,io,done,0,true/);

  refusal = undefined;
  await press(page, "Retry failed runs");
  await page.getByRole("cell", { name: "2 of 2" }).waitFor();
});
