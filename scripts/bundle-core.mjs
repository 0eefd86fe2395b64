// node scripts/bundle-core.mjs FOLDER
// Joins the compiled modules that share the core into a few files, since Node takes half a millisecond to import each.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { rolldown } from "rolldown";

const ENTRIES = ["index", "streaming", "testing", "compare/index"];
/** The package's other entries import these, so they keep their places. */
const SHARED = ["error", "standard-schema"];

const [folder] = process.argv.slice(2);
const bundle = await rolldown({
  input: Object.fromEntries([...ENTRIES, ...SHARED].map((name) => [name, join(folder, `${name}.js`)])),
  preserveEntrySignatures: "allow-extension",
  // Otherwise comments name the folder of the build.
  experimental: { attachDebugInfo: "none" },
});
const { output } = await bundle.generate({ chunkFileNames: "core/[name].js" });

const modules = [".", "compare"].flatMap((part) => readdirSync(join(folder, part)).map((name) => join(part, name)));
for (const file of [...modules, "generated/glue.js", "generated/bytes.js"]) {
  if (file.endsWith(".js")) rmSync(join(folder, file));
}
for (const chunk of output) {
  const path = join(folder, chunk.fileName);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, chunk.type === "chunk" ? chunk.code : chunk.source);
}
