import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { readCases } from "./cases.mjs";
import { ascending, digits, finish, hasCode, leases, modelWith, problemOf, range, travelText } from "./problems.mjs";

const tg = await load();
const model = simulatedModel();
const codes = (result) => result.notes.map((note) => note.code);

describe("the paper's methods use the paper's numbers of replies", () => {
  for (const { task, size, replies, chain } of readCases("methods.jsonl")) {
    for (const [method, count] of Object.entries(replies)) {
      test(`${task} ${size} ${method}`, async () => {
        const run = tg.createRun(problemOf(task, size, method));
        assert.equal(tg.estimate(run).replies, count);
        const rounds = await finish(run);
        assert.deepEqual([run.result().status, run.result().usage.replies], ["done", count]);
        if (method.startsWith("got")) assert.equal(rounds, chain);
      });
    }
  }
});

describe("input of any size", () => {
  for (const method of ["auto", "io", "cot", "tot", "tot2", "got"]) {
    test(method, async () => {
      for (const size of [0, 1, 17, 50, 200]) {
        const numbers = range(size).map((i) => ((i * 37) % 41) / 4 - 5);
        const other = range(size).map((i) => i / 2 - 3);
        const sorted = await solve({ task: "sorting", method, input: { numbers } }, { model });
        assert.deepEqual([sorted.status, sorted.answer], ["done", ascending(numbers)]);
        const shared = await solve(
          { task: "set_intersection", method, input: { set1: other, set2: numbers } },
          { model },
        );
        assert.deepEqual([shared.status, shared.answer], ["done", other.filter((x) => numbers.includes(x))]);
      }
      const counted = await solve({ task: "keyword_counting", method, input: { text: "" } }, { model });
      assert.deepEqual([counted.status, counted.answer], ["done", {}]);
    });
  }
});

describe("faults of the reference", () => {
  const sort = (numbers, method, override) =>
    solve({ task: "sorting", method, input: { numbers } }, { model: modelWith(override) });
  const merge = (documents, method, override = () => undefined) => {
    const run = tg.createRun({ task: "doc_merge", method, input: { documents } });
    return solve(run, { model: modelWith(override) }).then((result) => ({ ...result, run }));
  };

  test("50 numbers are split four ways and all come back", async () => {
    const result = await sort(digits(50), "got", ({ id, prompt }) => {
      if (id === "split#0") assert.match(prompt, /Pieces: 4 lists/);
    });
    assert.deepEqual(result.answer, ascending(digits(50)));
  });

  test("a split that drops numbers is asked again with the reason, and then done in code", async () => {
    const prompts = [];
    const result = await sort(range(32), "got", ({ id, prompt }) => {
      if (!id.startsWith("split")) return undefined;
      prompts.push(prompt);
      return JSON.stringify({ "List 1": range(16), "List 2": range(28).slice(16) });
    });
    assert.equal(prompts.length, 3);
    assert.match(prompts[1], /Missing from the pieces: 28, 29, 30, 31/);
    assert.deepEqual([result.status, result.answer, codes(result)], ["done", range(32), ["done_in_code"]]);
  });

  test("[999] is not the sort of [-5, 100, 42], and decimals sort", async () => {
    const result = await sort([-5, 100, 42], "io", () => "[999]");
    assert.deepEqual([result.status, result.answer], ["incomplete", [999]]);
    assert.match(result.notes[0].message, /Missing: -5, 42, 100\. .*999/);
    assert.deepEqual((await sort([0.5, -0.25], "got", () => undefined)).answer, [-0.25, 0.5]);
  });

  test("for disjoint sets, [] beats an invented answer", async () => {
    const problem = { task: "set_intersection", method: "tot", input: { set1: [1, 2], set2: [3, 4] } };
    const result = await solve(problem, { model: async ({ id }) => (id === "answer#7" ? "[]" : "[1]") });
    assert.deepEqual([result.status, result.answer], ["done", []]);
  });

  test("gotx counts all of 60 sentences", async () => {
    const result = await solve(
      { task: "keyword_counting", method: "gotx", input: { text: travelText(60) } },
      { model },
    );
    assert.deepEqual([result.status, Object.values(result.answer).reduce((a, b) => a + b)], ["done", 60]);
  });

  test("without keywords, one garbage sample loses to nine right ones", async () => {
    for (const garbage of ["{}", '{"Atlantis": 1}', '{"ship": 4}']) {
      const problem = problemOf("keyword_counting", 16, "got4");
      const result = await solve(problem, {
        model: modelWith(({ id }) => (id.endsWith("count#0") ? garbage : undefined)),
      });
      assert.deepEqual(result.answer, (await solve(problem, { model })).answer);
    }
  });

  test("got2 merges 3 documents, and 7", async () => {
    for (const count of [3, 7]) {
      const result = await merge(leases(count), "got2");
      assert.equal(result.status, "done");
      assert.equal(result.answer.match(/Shed/g).length, count);
    }
  });

  test("an unreadable split gets a second try", async () => {
    const result = await sort(digits(32), "got", ({ id }) => (id === "split#0" ? "Which list?" : undefined));
    assert.deepEqual([result.status, result.usage.replies, result.notes], ["done", 32, []]);
  });

  test("3/10 is 3, and two ratings of 0 score 0", async () => {
    for (const [rating, score] of [
      ["3/10", 3],
      ["0", 0],
    ]) {
      const reply = `<Redundancy>${rating}</Redundancy><Retained>${rating}</Retained>`;
      const { run } = await merge(leases(2), "io", ({ id }) => (id.includes("score") ? reply : undefined));
      assert.equal(run.thoughts().at(-1).score, score);
    }
  });

  test("a document that contains Output: stays whole", async () => {
    const result = await merge(["Input: flour.\nOutput: bread.", "Bake it well."], "io");
    assert.equal(result.answer, "Input: flour.\nOutput: bread.\nBake it well.");
  });
});

describe("done means that the checks passed", () => {
  test("at any error rate, a done run is right", async () => {
    const seen = new Set();
    for (const task of ["sorting", "set_intersection"]) {
      for (const method of ["auto", "io", "tot2", "got"]) {
        const problem = problemOf(task, 64, method);
        const right = (await solve(problem, { model })).answer;
        for (const seed of range(6)) {
          const result = await solve(problem, { model: simulatedModel({ seed, errorRate: 0.6 }) });
          assert.equal(result.status === "done", JSON.stringify(result.answer) === JSON.stringify(right));
          seen.add(result.status);
        }
      }
    }
    assert.equal(seen.size, 2);
  });

  test("a model that never answers ends incomplete after a bounded number of replies", async () => {
    for (const task of ["sorting", "set_intersection", "keyword_counting", "doc_merge"]) {
      const result = await solve(problemOf(task, 4, "got"), { model: async () => "I cannot help with that." });
      assert.equal(result.status, "incomplete");
      assert.ok(codes(result).includes("step_failed") && result.usage.replies < 60);
    }
  });

  test("a part without a usable reply is named, and the rest is still the answer", async () => {
    const lost = modelWith(({ id }) => (id.startsWith("parts[1]") ? { text: "[1, 2]", truncated: true } : undefined));
    const result = await solve({ task: "sorting", method: "got", input: { numbers: range(48) } }, { model: lost });
    assert.deepEqual([result.status, result.answer], ["incomplete", range(48).filter((x) => x < 16 || x >= 32)]);
    assert.equal(result.notes.find((note) => note.code === "step_failed").step, "parts[1]/sort");
  });

  test("a merge without a usable reply keeps both sides, and is not done", async () => {
    for (const task of ["sorting", "set_intersection", "keyword_counting"]) {
      const problem = problemOf(task, 40, "got");
      const result = await solve(problem, {
        model: modelWith(({ id }) => (/^(merges|sums)/.test(id) ? "Hm." : undefined)),
      });
      assert.deepEqual([result.status, result.answer], ["incomplete", (await solve(problem, { model })).answer]);
    }
  });

  test("a sum that stays wrong is not done, though its counts agree with the text", async () => {
    const problem = { task: "keyword_counting", method: "got4", input: { text: "We saw Peru. We saw Oman." } };
    const result = await solve(problem, {
      model: modelWith(({ id }) => (id.startsWith("sums") ? '{"Peru": 1}' : undefined)),
    });
    assert.equal(result.status, "incomplete");
    assert.match(result.notes[0].message, /Oman 0 instead of 1/);
  });

  test("keywords never reach a prompt", async () => {
    const input = { text: travelText(8), keywords: ["Peru", "Zanzibar"] };
    const run = tg.createRun({ task: "keyword_counting", method: "got4", input });
    await finish(run);
    assert.ok(run.requests().every(({ prompt }) => !prompt.includes("Zanzibar")));
    assert.equal(run.result().status, "incomplete");
  });
});

describe("auto", () => {
  test("solves as many as got with at most a third of the replies (simulated, error rate 0.2)", async () => {
    const totals = {};
    for (const method of ["auto", "got"]) {
      totals[method] = { solved: 0, replies: 0 };
      for (const seed of range(40)) {
        const { status, usage } = await solve(problemOf("sorting", 128, method), {
          model: simulatedModel({ seed, errorRate: 0.2 }),
        });
        totals[method].solved += status === "done";
        totals[method].replies += usage.replies;
      }
    }
    assert.ok(
      totals.auto.solved >= totals.got.solved && totals.auto.replies * 3 <= totals.got.replies,
      JSON.stringify(totals),
    );
  });

  test("asks again only for the part that was wrong, and says what was wrong", async () => {
    const run = tg.createRun({ task: "sorting", input: { numbers: [4, 3, 2, 1] }, options: { partSize: 2 } });
    run.answer("parts[0]/answer#0", "[3, 4]");
    run.answer("parts[1]/answer#0", "[2, 9]");
    assert.equal(run.pending().length, 1);
    assert.match(run.pending()[0].prompt, /Known fault: Missing: 1\. Not in the input.*: 9\./);
    run.answer(run.pending()[0].id, "[1, 2]");
    assert.deepEqual(run.result().answer, [1, 2, 3, 4]);
  });

  test("no prompt outgrows the context, whatever the model replies", async () => {
    const long = range(300).map((i) => 1e12 + i / 8);
    const inputs = {
      sorting: { numbers: long },
      set_intersection: { set1: long, set2: long },
      keyword_counting: { text: `${travelText(400)}${"字".repeat(9000)}` },
    };
    for (const [task, input] of Object.entries(inputs)) {
      const faulty = simulatedModel({ errorRate: 0.5 });
      let largest = 0;
      const measuring = async (request) => {
        const reply = await faulty(request);
        largest = Math.max(largest, reply.usage.promptTokens + reply.usage.completionTokens);
        return request.id.endsWith("0]/answer#0") ? JSON.stringify(long) : reply;
      };
      await solve({ task, input, options: { contextTokens: 1500 } }, { model: measuring });
      assert.ok(largest > 300 && largest <= 1500, `${task}: ${largest}`);
    }
  });
});

test("a mistake in a problem is named", () => {
  const cases = [
    [{ task: "sort", input: {} }, "unknown_task", /sorting/],
    [{ task: "sorting", input: { numbers: [1, "2"] } }, "invalid_argument", /input\.numbers\[1\]/],
    [{ task: "sorting", input: { numbers: [Number.NaN] } }, "invalid_argument", /input\.numbers\[0\]/],
    [{ task: "sorting", input: { number: [] } }, "invalid_argument", /"number"/],
    [{ task: "sorting", method: "got4", input: { numbers: [] } }, "invalid_argument", /problem\.method.*tot2/],
    [{ task: "sorting", input: { numbers: [] }, options: { context: 1 } }, "invalid_argument", /contextTokens/],
    [
      { task: "doc_merge", method: "io", input: { documents: ["a", " "] } },
      "invalid_argument",
      /documents\[1\] is empty/,
    ],
    [{ task: "sorting", method: "got", input: { numbers: digits(200_000) } }, "limit_exceeded", /200,000/],
    [undefined, "invalid_argument", /problem/],
  ];
  for (const [problem, code, part] of cases) assert.throws(() => tg.createRun(problem), hasCode(code, part));
});
