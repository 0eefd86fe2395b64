import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { providers } from "thoughtgraph/models";
import { answers, faults, openStream, scripted, sendEvents, streams } from "./faulty-server.mjs";
import { dialects, event, usage } from "./faulty-server-dialects.mjs";

const { openai, anthropic, gemini } = dialects;

for (const [name, dialect] of Object.entries(dialects)) {
  describe(name, () => {
    const good = streams(dialect, "[1, 2]");
    const { usage } = dialect;
    const whole = { text: "[1, 2]", truncated: false, usage };

    test("streams the answer without the reasoning, and counts all tokens", async (t) => {
      const deltas = [];
      const { ask } = await scripted(t, dialect, [good]);
      assert.deepEqual(await ask({ onText: (delta) => deltas.push(delta) }), whole);
      assert.deepEqual(deltas, ["[1,", " 2]"]);
    });

    test("takes plain JSON, whether or not it asked for a stream", async (t) => {
      for (const stream of [true, false]) {
        const { ask, requests } = await scripted(t, dialect, [answers(200, dialect.whole("[1, 2]"))], { stream });
        assert.deepEqual(await ask(), whole);
        assert.equal(Boolean(requests[0].body.stream) || requests[0].url.includes("alt=sse"), stream);
      }
    });

    test("reads a stream that comes byte by byte, with CRLF and no last blank line", async () => {
      const bytes = Buffer.from(dialect.events("é漢字ü").join("").trimEnd().replaceAll("\n", "\r\n"));
      const fetch = async () => new Response(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))));
      const reply = await dialect.adapter({ baseURL: "http://127.0.0.1", model: "m", fetch })({ id: "a", prompt: "" });
      assert.deepEqual(reply, { ...whole, text: "é漢字ü" });
    });

    test("reports truncation and refusals", async (t) => {
      for (const [flag, reasons] of Object.entries(dialect.reasons)) {
        for (const reason of reasons) {
          const steps = [streams(dialect, "[1, 2]", reason), answers(200, dialect.whole("[1, 2]", reason))];
          const { ask } = await scripted(t, dialect, steps);
          assert.deepEqual([await ask(), await ask()], Array(2).fill({ ...whole, [flag]: true }), reason);
        }
      }
    });

    test("an unknown or missing finish reason is no success", async (t) => {
      const steps = [streams(dialect, "[1, 2]", "novel"), answers(200, dialect.whole("[1, 2]", null))];
      const { ask, warnings } = await scripted(t, dialect, steps);
      assert.deepEqual([await ask(), await ask()], Array(2).fill({ ...whole, truncated: true }));
      assert.match(warnings[0].message, /"novel"/);
      assert.match(warnings[1].message, /no finish reason/);
    });

    test("warns when reasoning used up the cap", async (t) => {
      const { ask, warnings } = await scripted(t, dialect, [streams(dialect, "", dialect.reasons.truncated[0])]);
      assert.deepEqual(await ask(), { text: "", truncated: true, usage });
      assert.equal(warnings[0].code, "no_room_to_answer");
    });

    for (const [fault, inject] of Object.entries(faults)) {
      test(`asks again after: ${fault}`, async (t) => {
        const steps = [(response) => inject(response, dialect, "[9, 9]"), good];
        const { ask, retries } = await scripted(
          t,
          dialect,
          steps,
          fault.startsWith("stall") && { idleTimeoutMs: 2000 },
        );
        assert.deepEqual(await ask(), whole);
        assert.notEqual(retries.length, 0);
      });
    }

    test("keeps a finished reply whose connection then drops", async (t) => {
      const upToFinish = dialect.events("[1, 2]").slice(0, 4).join("");
      const { ask, requests } = await scripted(t, dialect, [
        (r) => openStream(r).write(upToFinish, () => r.socket.end()),
      ]);
      assert.equal((await ask()).text, "[1, 2]");
      assert.equal(requests.length, 1);
    });

    test("sends the smaller cap, and a temperature only if set", async (t) => {
      const { ask, requests } = await scripted(t, dialect, [good], { maxTokens: 500 });
      for (const maxTokens of [undefined, 99.5, 1e12, Infinity]) await ask({ maxTokens });
      assert.deepEqual(
        requests.map(({ body }) => dialect.capOf(body)),
        [500, 99, 500, 500],
      );
      assert.doesNotMatch(JSON.stringify(requests), /temperature|"n"|seed/);
    });
  });
}

test("each API gets its own path, headers and body", async (t) => {
  const options = { apiKey: " secret\n", system: "Be brief", temperature: 0, extraBody: { extra: 1 } };
  const sent = async (dialect) => {
    const { ask, requests } = await scripted(t, dialect, [streams(dialect, "ok")], options);
    await ask();
    return requests[0];
  };
  const user = { role: "user", content: "Hi" };
  const common = { model: "m", temperature: 0, stream: true, extra: 1 };

  const o = await sent(openai);
  assert.deepEqual([o.url, o.headers.authorization], ["/v1/chat/completions", "Bearer secret"]);
  const messages = [{ role: "system", content: "Be brief" }, user];
  assert.deepEqual(o.body, { ...common, messages, stream_options: { include_usage: true } });

  const a = await sent(anthropic);
  assert.deepEqual([a.url, a.headers["x-api-key"]], ["/v1/messages", "secret"]);
  assert.equal(a.headers["anthropic-version"], "2023-06-01");
  assert.equal(a.headers["anthropic-dangerous-direct-browser-access"], "true");
  assert.deepEqual(a.body, { ...common, system: "Be brief", messages: [user], max_tokens: 16384 });

  const g = await sent(gemini);
  assert.deepEqual([g.url, g.headers["x-goog-api-key"]], ["/v1/models/m:streamGenerateContent?alt=sse", "secret"]);
  assert.deepEqual(g.body, {
    contents: [{ role: "user", parts: [{ text: "Hi" }] }],
    systemInstruction: { parts: [{ text: "Be brief" }] },
    generationConfig: { temperature: 0 },
    extra: 1,
  });
});

async function sentThroughFetch(dialect, options) {
  let sent;
  const fetch = async (url, init) => {
    sent = { url, body: JSON.parse(init.body) };
    return Response.json(dialect.whole("ok"));
  };
  await dialect.adapter({ model: "m", fetch, ...options })({ id: "a", prompt: "Hi", maxTokens: 9 });
  return sent;
}

test("every preset names an adapter, and agrees with that adapter's default", async () => {
  for (const { name, adapter, baseURL } of providers) {
    const dialect = Object.values(dialects).find((each) => each.adapter.name === adapter);
    const { url, body } = await sentThroughFetch(dialect, { baseURL });
    assert.ok(url.startsWith(`${baseURL}/`), url);
    assert.equal("max_completion_tokens" in body, name === "openai");
    if (dialect !== openai) assert.equal((await sentThroughFetch(dialect)).url, url);
  }
});

test("baseURL may end in a slash or the whole path, and keeps its query", async () => {
  for (const path of ["/v1", "/v1/", "/v1/chat/completions"]) {
    const { url } = await sentThroughFetch(openai, { baseURL: `http://127.0.0.1${path}?api-version=1` });
    assert.equal(url, "http://127.0.0.1/v1/chat/completions?api-version=1");
  }
});

test("providers' own ways to refuse, to count and to hold text", async (t) => {
  const stop = (message, rest) => ({ choices: [{ message, finish_reason: "stop" }], ...rest });
  const counts = { prompt_tokens: 11, completion_tokens: 7 };
  const content = [
    { type: "thinking", text: "no" },
    { type: "text", text: "yes" },
  ];
  for (const [dialect, status, body, expected] of [
    [openai, 200, stop({ content: null, refusal: "No." }), { text: "No.", refused: true }],
    [openai, 400, { error: { code: "content_filter", message: "Filtered" } }, { text: "", refused: true }],
    [gemini, 200, { promptFeedback: { blockReason: "OTHER" } }, { text: "", refused: true }],
    [openai, 200, stop({ content }), { text: "yes" }],
    [openai, 200, stop({}, { x_groq: { usage: counts } }), { text: "", usage }],
    [openai, 200, stop({}, { usage: { ...counts, cost: 0.5 } }), { text: "", usage: { ...usage, cost: 0.5 } }],
    [openai, 200, stop({}, { usage: { ...counts, completion_tokens: 2, total_tokens: 18 } }), { text: "", usage }],
    [openai, 200, stop({}, { usage: { prompt_tokens: "many", completion_tokens: -1 } }), { text: "" }],
  ]) {
    const { ask } = await scripted(t, dialect, [answers(status, body)]);
    assert.deepEqual(await ask(), { truncated: false, ...expected });
  }
});

// OpenRouter's usage, and the cost of the reply.
for (const [counts, cost] of [
  [{ cost: 0, is_byok: true, cost_details: { upstream_inference_cost: 2 } }, 2],
  [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 2 } }, 2.25],
  [{ cost: 0, cost_details: { upstream_inference_cost: 2 } }, 2],
  [{ cost: 2, is_byok: false, cost_details: { upstream_inference_cost: 2 } }, 2],
  [{ cost: 1, is_byok: false, cost_details: { upstream_inference_cost: 2 } }, 1],
  [{ cost: 2, cost_details: { upstream_inference_cost: 2 } }, 2],
  [{ cost: 0, cost_details: { upstream_inference_cost: null } }, 0],
  [{ cost: 0.25, is_byok: true, cost_details: null }, undefined],
]) {
  test(`${JSON.stringify(counts)} costs ${cost}`, async (t) => {
    const { ask } = await scripted(t, openai, [answers(200, { ...openai.whole("ok"), usage: counts })]);
    assert.equal((await ask()).usage?.cost, cost);
  });
}

test("reports the tokens that were written to the cache", async (t) => {
  const counts = { prompt_tokens: 11, completion_tokens: 7, prompt_tokens_details: { cache_write_tokens: 9 } };
  const { ask } = await scripted(t, openai, [answers(200, { ...openai.whole("ok"), usage: counts })]);
  assert.deepEqual((await ask()).usage, { ...usage, cacheWriteTokens: 9 });
});

test("a stream with no finish reason is whole if its usage and [DONE] follow, unless it met the cap", async (t) => {
  for (const reason of [null, ""]) {
    const { ask, requests, warnings } = await scripted(t, openai, [streams(openai, "[1, 2]", reason)]);
    assert.deepEqual(await ask(), { text: "[1, 2]", truncated: false, usage });
    assert.deepEqual(await ask({ maxTokens: 7 }), { text: "[1, 2]", truncated: true, usage });
    assert.deepEqual([requests.length, warnings], [2, []]);
  }
});

test("a stream with [DONE] but no finish reason or final usage is no success, and is paid for twice at most", async (t) => {
  const [reasoning, first, second, , ending] = openai.events("[1, 2]");
  const [counts, done] = ending.split(/(?=data: \[DONE)/);
  for (const events of [
    [reasoning, first, second, done],
    [counts, first, done],
  ]) {
    const { ask, requests, warnings } = await scripted(t, openai, [(response) => sendEvents(response, events)]);
    assert.deepEqual([(await ask()).truncated, requests.length, warnings[0].code], [true, 2, "unknown_finish"]);
  }
});

test("stops reading at [DONE], and at the limit of a reply", async (t) => {
  const piece = event({ choices: [{ delta: { content: "x".repeat(2 ** 20) } }] });
  const { ask } = await scripted(t, openai, [
    (response) => openStream(response).write(openai.events("[1, 2]").join("")),
    (response) => sendEvents(response, [piece.repeat(12), ...openai.events("")]),
  ]);
  assert.deepEqual(await ask(), { text: "[1, 2]", truncated: false, usage });
  const { text, truncated } = await ask();
  assert.deepEqual([text.length, truncated], [9 * 2 ** 20, true]);
});
