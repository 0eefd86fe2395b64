import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { answers, scripted, startServer, streams } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";
import { countTokens, llamaRoutes, onOllama, sendReply } from "./faulty-server-local.mjs";

const { openai } = dialects;
const sentences = { English: "The cat sat down. ", Russian: "Кошка села на ковёр. ", Chinese: "小猫坐在地毯上。" };
const cuts = { "the context": (context) => context, "half of it": (context) => context / 2 + 2 };

/** A text of exactly `tokens` tokens. */
function textOf(tokens, sentence = sentences.English) {
  const each = countTokens(sentence);
  return sentence.repeat(Math.floor(tokens / each)) + " a".repeat(tokens % each);
}

/** What came of a prompt: "cut", "warned" or "answered". */
async function outcome({ ask, warnings }, prompt) {
  const { text, promptCut = false, truncated } = await ask({ prompt });
  const warned = warnings.splice(0).some(({ code }) => code === "prompt_cut");
  assert.deepEqual([text, truncated, promptCut && !warned], ["ok", promptCut, false]);
  return promptCut ? "cut" : warned ? "warned" : "answered";
}

for (const [language, sentence] of Object.entries(sentences)) {
  for (const [name, cutTo] of Object.entries(cuts)) {
    test(`${language} that Ollama cuts to ${name} is found out, and a prompt that fits is not`, async (t) => {
      for (const [settings, asksFirst] of [
        [{}, true],
        [{}, false],
        [{ plain: true }, false],
        [{ unloads: true }, false],
        [{ context: 3000 }, false],
      ]) {
        const context = settings.context ?? 4096;
        for (const [tokens, expected] of [
          [context + 1, "cut"],
          [context * 5, "cut"],
          [context - 7, "answered"],
          [context / 2 + 2, "answered"],
        ]) {
          const ollama = await onOllama(t, { cutTo, ...settings });
          if (asksFirst) await ollama.model.limits();
          assert.equal(await outcome(ollama, textOf(tokens, sentence)), expected, JSON.stringify([tokens, settings]));
        }
      }
    });
  }

  test(`${language} that is cut to half is found out though Ollama's chat route is closed`, async (t) => {
    const ollama = await onOllama(t, { cutTo: cuts["half of it"], routes: { "/api/chat": answers(403, "") } });
    assert.equal(await outcome(ollama, textOf(5000, sentence)), "cut");
  });

  test(`${language} that is cut to a usual context is found out though the server tells nothing`, async (t) => {
    for (const count of [4096, 2050]) {
      const server = await scripted(t, openai, [(response) => sendReply(response, count)]);
      assert.equal(await outcome(server, textOf(25_000, sentence)), "cut");
    }
  });
}

test("a reply that pushed the prompt out of the context is no answer", async (t) => {
  const ollama = await onOllama(t, { replyTokens: 3000 });
  assert.equal(await outcome(ollama, textOf(1000)), "answered");
  const llama = await scripted(t, openai, [(response) => sendReply(response, 1200, 3000)], {}, llamaRoutes(4096));
  for (const { ask, warnings } of [ollama, llama]) {
    const { truncated, promptCut } = await ask({ prompt: textOf(1200) });
    assert.deepEqual([truncated, promptCut, warnings.at(-1).code], [true, undefined, "prompt_cut"]);
  }
});

test("the system prompt counts, and a reply without usage is checked too", async (t) => {
  const ollama = await onOllama(t, { report: () => undefined }, { system: textOf(3000) });
  assert.deepEqual([await outcome(ollama, textOf(1000)), await outcome(ollama, textOf(1200))], ["answered", "cut"]);
});

test("a server that was started again with another context neither raises an alarm nor hides a cut", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const ollama = await onOllama(t);
  await ollama.model.limits();
  ollama.settings.context = 16_384;
  assert.equal(await outcome(ollama, textOf(5000)), "answered");
  ollama.settings.context = 4096;
  assert.equal(await outcome(ollama, textOf(4100)), "cut");
  ollama.settings.context = 3000;
  t.mock.timers.tick(60_000);
  assert.equal(await outcome(ollama, textOf(3100)), "cut");
});

test("a count that is tiny, constant or without cached tokens is not taken for a cut", async (t) => {
  for (const count of [1, 11, 100, 1000, 1024, 1500]) {
    for (const sentence of Object.values(sentences)) {
      const silent = await scripted(t, openai, [(response) => sendReply(response, count)]);
      assert.notEqual(await outcome(silent, textOf(9000, sentence)), "cut");
      assert.equal(await outcome(await onOllama(t, { report: () => count }), textOf(4000, sentence)), "answered");
    }
  }
  assert.equal(await outcome(await onOllama(t, { report: () => 5000 }), "Hi"), "answered");
});

test("a usual context size is no sign of a cut if the prompt may have just that many tokens", async (t) => {
  const server = await scripted(t, openai, [(response) => sendReply(response, 2048)]);
  assert.equal(await outcome(server, "a.b(c).d ".repeat(330)), "answered");
});

test("solve fits its parts to Ollama, and ends with an error if it is told to send more", async (t) => {
  const items = Array.from({ length: 12 }, (_, item) => `${item} ${textOf(700)}`);
  const problem = { task: "ranking", input: { items, criterion: "the best first" } };
  const { model, warnings } = await onOllama(t);
  assert.equal((await solve(problem, { model, budget: { replies: 4 } })).usage.replies, 4);
  assert.deepEqual(warnings, []);
  await assert.rejects(solve({ ...problem, options: { contextTokens: 8192 } }, { model }), { code: "prompt_too_long" });
});

test("a low count that proves nothing is a warning, unless it is tiny", async (t) => {
  const steps = [5010, 3000, 11].map((count) => (response) => sendReply(response, count));
  const server = await scripted(t, openai, steps);
  for (const expected of ["answered", "warned", "answered"])
    assert.equal(await outcome(server, textOf(5000)), expected);
});

test("a hosted model may write past the context that it lists, but not read a part of a longer prompt", async (t) => {
  const routes = { "/v1/models": { data: [{ id: "m", top_provider: { context_length: 8000 } }] } };
  const server = await scripted(t, openai, [(response) => sendReply(response, 7000, 2000)], {}, routes);
  assert.deepEqual([await outcome(server, textOf(7000)), await outcome(server, textOf(12_000))], ["answered", "cut"]);
});

test("the server is not asked about itself for each reply, nor at all for short ones", async (t) => {
  const ollama = await onOllama(t, { plain: true });
  await outcome(ollama, "Hi");
  assert.equal(ollama.probes.length, 0);
  await Promise.all([1100, 1200, 1300].map((tokens) => outcome(ollama, textOf(tokens))));
  await outcome(ollama, textOf(1400));
  assert.equal(ollama.probes.length, 4);
});

test("OpenRouter is told to leave the prompt whole, unless the user has chosen plugins", async (t) => {
  const { baseURL, requests } = await startServer(t, streams(openai, "ok"));
  const toLoopback = (_url, init) => fetch(`${baseURL}/chat/completions`, init);
  for (const extraBody of [undefined, { plugins: [] }]) {
    const model = openAICompatible({
      baseURL: "https://openrouter.ai/api/v1",
      model: "m",
      extraBody,
      fetch: toLoopback,
    });
    await model({ id: "a", prompt: "Hi" });
  }
  assert.deepEqual(
    requests.map(({ body }) => body.plugins),
    [[{ id: "context-compression", enabled: false }], []],
  );
});
