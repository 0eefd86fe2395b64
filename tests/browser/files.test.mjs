// The readers as a bundler ships them, on a page that allows no eval and no other origin.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { readDocument } from "thoughtgraph/files";
import { build } from "vite";
import { sharedPlayground } from "./harness.mjs";

const playground = await sharedPlayground();

const sample = (name) => readFileSync(new URL(`../cases/files/${name}`, import.meta.url));

test("files are read under a strict Content-Security-Policy, and each library is loaded only when needed", async (t) => {
  const entry = fileURLToPath(import.meta.resolve("thoughtgraph/files"));
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, rollupOptions: { input: entry, preserveEntrySignatures: "strict" } },
  });
  const page = await playground.open(t);
  const { origin } = new URL(page.url());
  let loaded = 0;
  const faults = [];
  await page.exposeFunction("onViolation", (fault) => faults.push(fault));
  // This takes the place of the site.
  await page.route("**", (route) => {
    const url = route.request().url();
    const chunk = output.find(({ fileName }) => url === `${origin}/${fileName}`);
    loaded += chunk?.code.length ?? 0;
    if (chunk) return route.fulfill({ contentType: "text/javascript", body: chunk.code });
    if (url !== `${origin}/`) faults.push(url);
    const headers = { "content-security-policy": "default-src 'none'; script-src 'self'" };
    return route.fulfill({ contentType: "text/html", headers, body: "<!doctype html>" });
  });
  await page.goto(origin);
  faults.length = 0;
  await page.evaluate(() => addEventListener("securitypolicyviolation", (event) => onViolation(event.blockedURI)));
  const read = (reader, name, bytes) =>
    page.evaluate(
      async ([url, reader, name, bytes]) => (await import(url))[reader](new File([new Uint8Array(bytes)], name)),
      [`/${output.find((chunk) => chunk.isEntry).fileName}`, reader, name, [...bytes]],
    );

  assert.deepEqual(await read("readItems", "a.csv", Buffer.from("name;n\n\x80 1 shop;1,5", "latin1")), ["€ 1 shop"]);
  assert.ok(loaded < 60_000, `${loaded} bytes were loaded for a CSV file`);
  for (const name of ["lease.docx", "lease.pdf"]) {
    assert.equal(await read("readDocument", name, sample(name)), await readDocument(sample(name)));
  }
  await assert.rejects(read("readDocument", "locked.pdf", sample("locked.pdf")), /"locked.pdf" .*password/);
  assert.deepEqual(faults, []);
});
