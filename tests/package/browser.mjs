import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves a folder as it is for one test, and gives its URL. */
export async function serve(t, folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname === "/" ? "index.html" : pathname);
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** What a page leaves in its global `outcome`. An error or a warning in its console fails at once. */
export async function outcomeOf(browser, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const complaint = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type()))
        reject(new Error(`${message.text()} (${message.location().url})`));
    });
  });
  const outcome = page
    .goto(url)
    .then(() => page.waitForFunction(() => globalThis.outcome))
    .then((handle) => handle.jsonValue());
  try {
    return await Promise.race([outcome, complaint]);
  } finally {
    await page.close();
  }
}
