import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { anthropicResults, openAIResults, plainResults } from "./batch-lines.mjs";
import { CLASSIFY, labelledCsv, modelServer, shell, simulatedReplies, ticketsCsv } from "./shell.mjs";

const FORMATS = {
  openai: { flags: ["--model", "openai/any"], results: openAIResults },
  anthropic: { flags: ["--model", "anthropic/any"], results: anthropicResults },
  plain: { flags: [], results: plainResults },
};
const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

async function batchShell(t, app, flags) {
  const sh = shell(t, app, { "tickets.csv": ticketsCsv(100) });
  const replyTo = await simulatedReplies(app);
  return {
    ...sh,
    classify: (...more) => sh.run([...CLASSIFY, ...flags, "--journal", "j.jsonl", ...more]),
    /** The id of each request in the batch, with the right reply to it. */
    answers: () =>
      Promise.all(
        String(sh.read("batch.jsonl"))
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line))
          .map(async ({ id, custom_id, prompt, body, params }) => [
            custom_id ?? id,
            await replyTo(prompt ?? (body ?? params).messages[0].content),
          ]),
      ),
  };
}

export function describeBatches(app) {
  describe("batches", { concurrency: 2 }, () => {
    for (const [name, { flags, results }] of Object.entries(FORMATS)) {
      test(`${name}: any order, failed, expired and torn lines, and a file taken twice`, async (t) => {
        const { classify, answers, write, read } = await batchShell(t, app, flags);
        assert.equal((await classify("--batch", "batch.jsonl")).code, 4);
        const all = await answers();
        assert.equal(new Set(all.map(([id]) => id.match(/^[\w-]{1,64}$/)[0])).size, 6);
        const [errored, expired, torn, ...good] = all;
        const lines = [
          results.errored(errored[0]),
          results.expired(expired[0]),
          ...good.map((each) => results.succeeded(...each)),
        ];
        write("first.jsonl", jsonLines(lines.toReversed()) + JSON.stringify(results.succeeded(...torn)).slice(0, -9));

        const round = ["--take", "first.jsonl", "--batch", "batch.jsonl"];
        const { code, stderr } = await classify(...round);
        assert.equal(code, 4);
        assert.match(stderr, /line 6.*Took 3 replies.*2 requests failed.*expired.*Overloaded.*Wrote 3 requests/s);
        const journal = read("j.jsonl");
        assert.match((await classify(...round)).stderr, /Took 0 replies; 3 had been taken before/);
        assert.deepEqual([read("j.jsonl"), await answers()], [journal, [errored, expired, torn]]);

        write("second.jsonl", jsonLines((await answers()).map((each) => results.succeeded(...each))));
        const last = await classify("--take", "second.jsonl", "--batch", "batch.jsonl");
        assert.deepEqual([last.code, last.stdout, await answers()], [0, labelledCsv(100), []]);
      });
    }

    test("a result reaches no other prompt, though its request has the same place", async (t) => {
      const { classify, answers, write, run } = await batchShell(t, app, []);
      await classify("--batch", "batch.jsonl");
      write("results.jsonl", jsonLines((await answers()).map((each) => plainResults.succeeded(...each))));
      const other = await run([
        ...CLASSIFY.with(CLASSIFY.indexOf("--labels") + 1, "bug,billing,other"),
        "--samples",
        "1",
        "--take",
        "results.jsonl",
      ]);
      assert.deepEqual([other.code, other.stdout], [1, ""]);
      assert.match(other.stderr, /of another run/);
      assert.match((await classify("--take", "batch.jsonl")).stderr, /Is it the file of requests/);
      assert.match((await classify("--take", "results.jsonl", "--batch", "results.jsonl")).stderr, /is an input/);
      assert.match((await classify("--batch", "b.jsonl", "--budget", "5replies")).stderr, /cannot be used with/);
    });

    test("a reply that was cut off is no answer, and a model can finish what batches began", async (t) => {
      const server = await modelServer(t, app);
      const { classify, answers, write } = await batchShell(t, app, server.flags);
      await classify("--batch", "batch.jsonl");
      const [cut, ...whole] = await answers();
      const lines = [
        openAIResults.succeeded(cut[0], '{"1": "b', "length"),
        ...whole.map((each) => openAIResults.succeeded(...each)),
      ];
      write("results.jsonl", jsonLines(lines));
      assert.deepEqual([(await classify("--take", "results.jsonl")).code, server.requests.length], [4, 0]);
      assert.deepEqual([(await classify()).stdout, server.requests.length], [labelledCsv(100), 1]);
    });
  });
}
