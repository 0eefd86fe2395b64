// Model servers on loopback, and the ways in which they fail.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * `handle(response, { url, headers, body }, index)` answers each prompt. `routes` maps the paths at which the server
 * tells about itself to their JSON, or to a function like `handle`. Those requests, and any other GET, go in `probes`.
 */
export async function startServer(t, handle, routes = {}) {
  const requests = [];
  const probes = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { url, headers, body: await json(request).catch(() => undefined) };
    const route = routes[url.split("?")[0]];
    if (route || method === "GET") {
      probes.push(seen);
      return typeof route === "function" ? route(response, seen) : sendJson(response, route ? 200 : 404, route ?? "");
    }
    if (!seen.body) return response.destroy();
    await handle(response, seen, requests.push(seen) - 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  t.after(close);
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, requests, probes, close };
}

export function sendJson(response, status, body, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

export const openStream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });
export const sendEvents = (response, events) => openStream(response).end(events.join(""));

const firstHalf = (dialect, text) => dialect.events(text).slice(0, 2).join("");

/** Each is `(response, dialect, text)`, and withholds the reply. */
export const faults = {
  429: (response) => sendJson(response, 429, { error: { message: "Slow down" } }, { "retry-after-ms": "2" }),
  500: (response) => sendJson(response, 500, { error: { message: "Oops" } }),
  502: (response) => response.writeHead(502).end("<html>Bad gateway</html>"),
  "drop before the headers": (response) => response.destroy(),
  "drop in the stream": (response, ...reply) =>
    openStream(response).write(firstHalf(...reply), () => response.destroy()),
  "stall before the headers": () => {},
  "stall in the stream": (response, ...reply) => openStream(response).write(firstHalf(...reply)),
  "end between events": (response, ...reply) => sendEvents(response, [firstHalf(...reply)]),
  "end inside an event": (response, ...reply) => sendEvents(response, [firstHalf(...reply).slice(0, -9)]),
  "error in the stream": (response, dialect, text) =>
    sendEvents(response, [firstHalf(dialect, text), dialect.errorEvent]),
};

/**
 * Answers with `model`, but fails in `faultRate` of requests. Which ones depends only on the seed, the
 * `x-request-id` header and how often that has been seen. `injected` counts the faults by name.
 */
export async function startFaultyServer(t, { dialect, model, seed, faultRate }) {
  const names = Object.keys(faults);
  const attempts = new Map();
  const injected = {};
  const server = await startServer(t, async (response, { headers, body }) => {
    const id = headers["x-request-id"];
    attempts.set(id, (attempts.get(id) ?? 0) + 1);
    const dice = createHash("sha256")
      .update(`${seed} ${id} ${attempts.get(id)}`)
      .digest();
    const reply = await model({ id, prompt: dialect.promptOf(body) });
    const text = reply.text ?? reply;
    if (dice.readUInt32BE(0) / 2 ** 32 >= faultRate) return sendEvents(response, dialect.events(text));
    const name = names[dice.readUInt32BE(4) % names.length];
    injected[name] = (injected[name] ?? 0) + 1;
    faults[name](response, dialect, text);
  });
  return { ...server, injected };
}

/** A model of `dialect` on a server that answers with each step in turn, and then repeats the last. */
export async function scripted(t, dialect, steps, options, routes) {
  const handle = (response, request, index) => steps[Math.min(index, steps.length - 1)](response, request);
  const server = await startServer(t, handle, routes);
  const warnings = [];
  const retries = [];
  const model = dialect.adapter({
    baseURL: server.baseURL,
    model: "m",
    retryDelayMs: 1,
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  const ask = (request) => model({ id: "a", prompt: "Hi", onRetry: (retry) => retries.push(retry), ...request });
  return { ...server, model, ask, warnings, retries };
}

/** A schema of the kind that the core sends. */
export const schemaWith = (name, property = { type: "string" }) => ({
  type: "object",
  properties: { [name]: property },
  required: [name],
  additionalProperties: false,
});

export const streams = (dialect, text, reason) => (response) => sendEvents(response, dialect.events(text, reason));
export const answers = (status, body, headers) => (response) => sendJson(response, status, body, headers);
