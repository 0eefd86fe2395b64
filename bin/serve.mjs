// Serves the built playground on this machine. It needs nothing but Node and web/dist.
import { randomUUID } from "node:crypto";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, sep } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";

const SITE = fileURLToPath(new URL("../web/dist", import.meta.url));
const HOST = "127.0.0.1";
// A browser files saved runs under the port, so no other is taken unasked.
export const DEFAULT_PORT = "4687";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".md": "text/plain; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

const HEADERS = {
  // These two isolate the page, which lets a model inside it use threads.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  // The page's own policy is in a <meta> element, which cannot say this.
  "content-security-policy": "frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
};

/**
 * @param {string} message
 * @returns {never}
 */
function quit(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} port */
export function portIn(port = DEFAULT_PORT) {
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port must be from 0 to 65535, not "${port}"`);
  return Number(port);
}

/** The site's files by URL path. A request can name no other. */
function siteFiles() {
  const index = join(SITE, "index.html");
  if (!existsSync(index)) quit("The playground is not built. In a clone, run: npm run site");
  const files = new Map([["/", index]]);
  for (const name of readdirSync(SITE, { recursive: true, encoding: "utf8" })) {
    const file = join(SITE, name);
    if (statSync(file).isFile()) files.set(encodeURI(`/${name.replaceAll(sep, "/")}`), file);
  }
  return files;
}

/**
 * @param {number} port
 * @param {string} [journal] A journal for the page to open. Only who has the printed address can read it.
 */
export function serve(port, journal) {
  const files = siteFiles();
  const review = journal && `${randomUUID()}/${encodeURIComponent(basename(journal))}`;
  if (journal) files.set(`/review/${review}`, journal);

  const server = createServer(({ method, url = "/" }, response) => {
    if (method !== "GET" && method !== "HEAD") return response.writeHead(405, { ...HEADERS, allow: "GET, HEAD" }).end();
    const file = files.get(url.split("?")[0]);
    if (!file) return response.writeHead(404, { ...HEADERS, "content-type": TYPES[".txt"] }).end("Not found");
    response.writeHead(200, {
      ...HEADERS,
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      // An asset has the hash of its content in its name.
      "cache-control": url.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
    });
    pipeline(createReadStream(file), response, () => {});
  });

  server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
    const why = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.message})`;
    quit(`Port ${port} ${why}. Pick another with --port.`);
  });

  server.listen(port, HOST, () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    const url = `http://${HOST}:${address.port}/${review ? `#review=${review}` : ""}`;
    console.log(`The ${review ? "run" : "thoughtgraph playground"} is at ${url}\nPress Ctrl-C to stop.`);
  });
}
