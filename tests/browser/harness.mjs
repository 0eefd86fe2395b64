import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { simulatedModel } from "thoughtgraph/testing";
import { PATIENCE_MS } from "./waiting.mjs";

const SITE = fileURLToPath(new URL("../../web/dist/", import.meta.url));
const SUB_FOLDER = "/some/folder/";
const WORKERS = /\/assets\/(main|worker)-[\w-]+\.js$/;
const CONTENT_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Every path at which `PATH` could have one of these programs. */
export const onPath = (...names) =>
  names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const found = onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    .concat(chromium.executablePath())
    .find((path) => existsSync(path));
  assert.ok(found, "Install Chromium, or set CHROMIUM to the path of its executable.");
  return found;
}

async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function serveSite(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(SITE, pathname.slice(SUB_FOLDER.length) || "index.html");
  const body = pathname.startsWith(SUB_FOLDER) && (await readFile(file).catch(() => undefined));
  if (!body) return response.writeHead(404).end();
  const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type }).end(body);
}

/** Runs `init` in each worker that starts from now on, before its own code. Gives the function that ends this. */
export async function inWorkers(context, init) {
  const prepend = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${init})();\n${await response.text()}` });
  };
  await context.route(WORKERS, prepend);
  return () => context.unroute(WORKERS, prepend);
}

/** Runs `work` in each worker of the page. One that ends meanwhile, as an estimate's may, is passed over. */
export async function inOpenWorkers(page, work, argument) {
  for (const worker of page.workers()) {
    await worker.evaluate(work, argument).catch((error) => {
      if (page.workers().includes(worker)) throw error;
    });
  }
}

/** Has the browser give the page's origin no room, if it has stored nothing yet. Gives the function that ends this. */
export async function limitStorage(page) {
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  return () => devTools.send("Storage.overrideQuotaForOrigin", { origin });
}

/** Lets each new worker append to journals only so many times. Gives the function that ends this. */
export async function fillStorageAfter(page, appends) {
  const fill = (room) => {
    globalThis.room = room;
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (...args) {
      if (globalThis.room-- <= 0) throw new DOMException("", "QuotaExceededError");
      return add.apply(this, args);
    };
  };
  const mend = await inWorkers(page.context(), `() => (${fill})(${appends})`);
  return () => Promise.all([mend(), inOpenWorkers(page, () => (globalThis.room = Infinity))]);
}

/** Serves the built site from a sub-folder. */
export async function startSite() {
  assert.ok(existsSync(join(SITE, "index.html")), "Build the site first: npm run site");
  const { origin, close } = await listen(serveSite);
  return { url: origin + SUB_FOLDER, close };
}

/** Serves the site and starts Chromium. */
export async function startPlayground() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const site = await startSite().catch(async (error) => {
    await browser.close();
    throw error;
  });
  return {
    /**
     * Opens a fresh page, at `hash` if given. The test fails if the page throws, breaks its Content-Security-Policy, or
     * asks another host for anything. `init` runs in the page and in its workers, before their own code.
     */
    async open(t, { hash = "", init, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      const faults = [];
      await context.route(
        (url) => url.hostname !== "127.0.0.1",
        (route) => {
          faults.push(`Request to ${route.request().url()}`);
          return route.abort();
        },
      );
      await context.exposeFunction("reportFault", (fault) => faults.push(fault));
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", (event) =>
          globalThis.reportFault(`${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`),
        ),
      );
      if (init) {
        await context.addInitScript(init);
        await inWorkers(context, init);
      }
      const page = await context.newPage();
      const watch = (tab) => tab.on("pageerror", (error) => faults.push(error.message));
      watch(page);
      context.on("page", watch);
      t.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      await page.goto(site.url + hash);
      return page;
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}

/** One playground for all the tests of a file. */
export async function sharedPlayground() {
  const playground = await startPlayground();
  after(() => playground.close());
  return playground;
}

export const rightReply = async (prompt) => (await simulatedModel()({ id: "", prompt })).text;

/**
 * An OpenAI-compatible server for one test. `answer(prompt, response)` gives the reply's text, or
 * `{ text, usage, finish }`, or `{ status, message, headers }` for a refusal. With `contextTokens` it tells its context's size, as vLLM does.
 */
export async function startModelServer(t, answer, { contextTokens } = {}) {
  const requests = [];
  const schemas = [];
  const server = await listen(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "authorization, content-type");
    response.setHeader("access-control-expose-headers", "retry-after");
    if (request.method === "OPTIONS") return response.writeHead(204).end();
    if (request.url === "/v1/models" && contextTokens)
      return response.end(JSON.stringify({ data: [{ id: "test-model", max_model_len: contextTokens }] }));
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();

    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    requests.push({ prompt, model: body.model, authorization: request.headers.authorization });
    schemas.push(body.response_format?.json_schema?.schema);
    const given = await answer(prompt, response);
    const {
      text: content,
      usage,
      finish = "stop",
      status,
      message,
      headers,
    } = typeof given === "string" ? { text: given } : given;
    const send = (code, type, text) => response.writeHead(code, { "content-type": type, ...headers }).end(text);
    if (status) return send(status, "application/json", JSON.stringify({ error: { message } }));
    const completion = (field) =>
      JSON.stringify({
        choices: [{ index: 0, [field]: { role: "assistant", content }, finish_reason: finish }],
        usage,
      });
    if (!body.stream) return send(200, "application/json", completion("message"));
    send(200, "text/event-stream", `data: ${completion("delta")}\n\ndata: [DONE]\n\n`);
  });
  t.after(() => server.close());
  return { baseURL: `${server.origin}/v1`, requests, schemas };
}

/** Fails on a serious finding of axe, in light or in dark, or if the page scrolls sideways. */
export async function assertAccessible(page, what) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ resultTypes: ["violations"], preload: false }),
    );
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
    assert.deepEqual(serious, [], `${what}, ${colorScheme}`);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${what} is ${overflow} px too wide`);
}
