import assert from "node:assert/strict";
import { test } from "node:test";
import { answers, faults, schemaWith, scripted, sendEvents, streams } from "./faulty-server.mjs";
import { dialects, event } from "./faulty-server-dialects.mjs";

const { openai, anthropic, gemini } = dialects;
const schema = schemaWith("name");
const other = schemaWith("title");
const said = (message, more) => ({ error: { message, ...more } });
const codes = (warnings) => warnings.map(({ code }) => code);

/** Like `scripted`, and `sent()` gives each request's schema. Unless the options say so, nothing is retried. */
async function serve(t, dialect, steps, options) {
  const server = await scripted(t, dialect, steps, { maxRetries: 0, ...options });
  return { ...server, sent: () => server.requests.map(({ body }) => dialect.schemaOf(body)) };
}

/** Refuses every request that has a schema. */
const refusing = (dialect, refuse) => (response, request) =>
  (dialect.schemaOf(request.body) ? refuse : streams(dialect, "ok"))(response);

async function bodyOf(t, dialect, options, request = { schema }) {
  const { ask, requests } = await serve(t, dialect, [streams(dialect, "ok")], options);
  await ask(request);
  return requests[0].body;
}

test("each API gets the schema in its own form, beside the user's settings", async (t) => {
  assert.deepEqual((await bodyOf(t, openai)).response_format, {
    type: "json_schema",
    json_schema: { name: "reply", schema, strict: true },
  });
  assert.deepEqual((await bodyOf(t, anthropic, { extraBody: { output_config: { effort: "low" } } })).output_config, {
    effort: "low",
    format: { type: "json_schema", schema },
  });
  assert.deepEqual((await bodyOf(t, gemini, { extraBody: { generationConfig: { topK: 3 } } })).generationConfig, {
    topK: 3,
    responseMimeType: "application/json",
    responseJsonSchema: schema,
  });
});

test("Anthropic gets a nullable enum without its list of types", async (t) => {
  const nullable = (label) => schemaWith("enum", { type: ["array", "null"], items: schemaWith("type", label) });
  const request = { schema: nullable({ type: ["string", "null"], enum: ["bug", null] }) };
  const before = structuredClone(request);
  assert.deepEqual(anthropic.schemaOf(await bodyOf(t, anthropic, {}, request)), nullable({ enum: ["bug", null] }));
  assert.deepEqual(request, before);
});

test("with schemas off, or a format in extraBody, a schema changes nothing in the request", async (t) => {
  for (const [dialect, options] of [
    ...Object.values(dialects).map((dialect) => [dialect, { schemas: false }]),
    [openai, { extraBody: { response_format: { type: "json_object" } } }],
    [openai, { extraBody: { grammar: 'root ::= "ok"' } }],
    [openai, { extraBody: { structured_outputs: { choice: ["ok"] } } }],
    [anthropic, { extraBody: { output_config: { format: { type: "json_schema", schema: other } } } }],
    [gemini, { extraBody: { generationConfig: { responseSchema: other } } }],
    [gemini, { extraBody: { generationConfig: { response_mime_type: "text/plain" } } }],
  ]) {
    assert.deepEqual(await bodyOf(t, dialect, options), await bodyOf(t, dialect, options, {}));
  }
});

test("a complaint about the user's own format is an error", async (t) => {
  const extraBody = { output_config: { format: { type: "json_schema", schema: other } } };
  const steps = [streams(anthropic, "{", "schema_enforcement_failed")];
  const { ask, sent, warnings } = await serve(t, anthropic, steps, { extraBody, maxRetries: 2 });
  await assert.rejects(ask({ schema }), { code: "bad_request", message: /could not follow the schema/ });
  assert.deepEqual([sent(), warnings], [[other], []]);
});

test("a schema that is not a plain object is the caller's mistake", async (t) => {
  const { ask, requests } = await serve(t, openai, [streams(openai, "ok")]);
  const circular = {};
  circular.items = circular;
  for (const bad of ["{}", [], true, () => {}, circular]) {
    await assert.rejects(ask({ schema: bad }), { code: "invalid_argument" });
  }
  assert.equal(requests.length, 0);
});

const missed = said("Failed to generate JSON", { code: "json_validate_failed", failed_generation: "not supported" });

// Dialect, status, body, and whether the server takes other schemas.
const refusals = [
  [openai, 400, said("This response_format type is unavailable now"), false],
  [openai, 400, said("'response_format' of type 'json_schema' is not supported with this model."), false],
  [openai, 400, said("This value is not supported", { param: "response_format" }), false],
  [openai, 400, said("The requested response_format is unsupported"), false],
  [openai, 404, said("This model does not support structured outputs"), false],
  [openai, 422, { detail: [{ loc: ["body", "response_format"], msg: "Extra inputs are not permitted" }] }, false],
  [openai, 400, said("Invalid schema for response_format 'reply': 'oneOf' is not permitted."), true],
  [openai, 400, said("Failed to parse grammar"), true],
  [openai, 500, said("invalid JSON schema in format"), true],
  [openai, 400, missed, true],
  [openai, 200, event(said("invalid JSON schema in format")), true],
  [openai, 400, "Bad request", true],
  [openai, 422, "", true],
  [anthropic, 400, said("output_config: Extra inputs are not permitted"), false],
  [anthropic, 400, said("'m' does not support output format."), false],
  [anthropic, 400, said("output_config.format.schema: For 'integer' type, 'minimum' is not supported"), true],
  [anthropic, 400, said("The compiled grammar is too large"), true],
  [anthropic, 200, anthropic.whole("", "schema_enforcement_failed"), true],
  [gemini, 400, said('Invalid JSON payload received. Unknown name "responseJsonSchema"'), false],
  [gemini, 400, said("Json mode is not enabled for models/m"), false],
  [gemini, 400, said("The specified schema produces a constraint that has too many states for serving"), true],
  [gemini, 400, said("Request contains an invalid argument."), true],
];

for (const [dialect, status, body, takesOthers] of refusals) {
  test(`${status} ${JSON.stringify(body)} ends ${takesOthers ? "that schema" : "all schemas"}`, async (t) => {
    const steps = [answers(status, body), streams(dialect, "ok")];
    const { ask, sent, requests, warnings, retries } = await serve(t, dialect, steps, { maxTokens: 4096 });
    for (const each of [schema, structuredClone(schema), other]) assert.equal((await ask({ schema: each })).text, "ok");
    assert.deepEqual(sent(), [schema, undefined, undefined, takesOthers ? other : undefined]);
    assert.deepEqual([codes(warnings), retries], [["schema_refused"], []]);
    assert.ok(requests.every(({ body }) => dialect.capOf(body) === 4096));
  });
}

for (const [name, dialect, refuse] of [
  ["Anthropic", anthropic, streams(anthropic, "{bad", "schema_enforcement_failed")],
  ["Groq", openai, (response) => sendEvents(response, [...openai.events("{bad").slice(0, 3), event(missed)])],
]) {
  test(`${name}: a streamed reply that missed its schema is discarded, and the caller is told`, async (t) => {
    const { ask, sent } = await serve(t, dialect, [refusing(dialect, refuse)]);
    const seen = [];
    const reply = await ask({ schema, onText: (text) => seen.push(text), onRetry: ({ waitMs }) => seen.push(waitMs) });
    assert.deepEqual([reply.text, seen, sent()], ["ok", ["{b", "ad", 0, "o", "k"], [schema, undefined]]);
  });
}

for (const complaint of ["response_format is unavailable", "Bad request"]) {
  test(`requests under way together all recover from "${complaint}", with one warning`, async (t) => {
    const held = [];
    const refuseTogether = (response) => held.push(response) === 6 && held.forEach(answers(400, said(complaint)));
    const { ask, requests, warnings } = await serve(t, openai, [refusing(openai, refuseTogether)]);
    const replies = await Promise.all([..."aabbcd"].map((name) => ask({ schema: schemaWith(name) })));
    assert.deepEqual(
      replies.map(({ text }) => text),
      Array(6).fill("ok"),
    );
    assert.deepEqual([requests.length, codes(warnings)], [12, ["schema_refused"]]);
  });
}

test("three refused schemas end all schemas, unless the server has taken one", async (t) => {
  for (const takesFirst of [false, true]) {
    const steps = [...(takesFirst ? [streams(openai, "ok")] : []), refusing(openai, answers(400, "No"))];
    const { ask, sent } = await serve(t, openai, steps);
    for (const name of "abcde") await ask({ schema: schemaWith(name) });
    assert.equal(sent().filter(Boolean).length, takesFirst ? 5 : 3);
  }
});

for (const [code, fail] of [
  ["bad_key", answers(401, said("This key may not use response_format"))],
  ["prompt_too_long", answers(400, said("The messages and response_format exceed the context length"))],
  ["unknown_model", answers(404, said("model 'm' not found"))],
  ["bad_request", answers(404, "404 page not found")],
  ["rate_limited", answers(429, said("Grammar compilation rate limit exceeded"))],
  ["provider_error", answers(500, said("The database schema is out of date"))],
  ["provider_error", answers(503, said("Grammar compilation is temporarily unavailable"))],
  ["network", faults["drop before the headers"]],
]) {
  test(`a failure that is ${code} stays so, and leaves schemas on`, async (t) => {
    const { ask, sent, warnings } = await serve(t, openai, [fail, streams(openai, "ok")]);
    await assert.rejects(ask({ schema }), { code });
    await ask({ schema });
    assert.deepEqual([sent(), warnings], [[schema, schema], []]);
  });
}

test("a bad request that fails without the schema too leaves schemas on", async (t) => {
  const echo = { detail: [{ loc: ["body", "temperature"], msg: "Not allowed", input: { response_format: {} } }] };
  for (const fail of [answers(400, said("Unsupported value: 'temperature'")), answers(422, echo)]) {
    const { ask, sent, warnings } = await serve(t, openai, [fail, fail, streams(openai, "ok")]);
    await assert.rejects(ask({ schema }), { code: "bad_request", message: /temperature/ });
    await ask({ schema });
    assert.deepEqual([sent(), warnings], [[schema, undefined, schema], []]);
  }
});

test("a complaint about the cap or the stream's options is mended with the schema kept", async (t) => {
  for (const complaint of ["max_tokens must be at most 1000", "Unknown field stream_options"]) {
    const steps = [answers(400, said(complaint)), streams(openai, "ok")];
    const { ask, sent } = await serve(t, openai, steps, { maxTokens: 4096 });
    await ask({ schema });
    assert.deepEqual(sent(), [schema, schema]);
  }
});

test("a cap that was lowered for what was the schema's fault is restored", async (t) => {
  const steps = [refusing(openai, answers(400, said("The requested feature is off")))];
  const { ask, requests } = await serve(t, openai, steps, { maxTokens: 1024 });
  await ask({ schema });
  await ask({ schema });
  assert.deepEqual(
    requests.map(({ body }) => openai.capOf(body)),
    [1024, 512, 256, 1024, 1024],
  );
});

test("the warning quotes the server, without the key", async (t) => {
  const steps = [refusing(openai, answers(400, said("json_schema is not available to TheSecret")))];
  const { ask, warnings } = await serve(t, openai, steps, { apiKey: "TheSecret" });
  await ask({ schema });
  assert.match(
    warnings[0].message,
    /400: json_schema is not available to \[key\]\. Requests go on without JSON schemas/,
  );
});
