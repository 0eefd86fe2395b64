// Joins the modules that share the core into a few files, since Node takes about half a millisecond to import each.
import { join } from "node:path";

const { COMPILED = "", BUNDLED = "" } = process.env;
// The other entries of the package import `error` too, so it keeps its place.
const entries = ["index", "streaming", "testing", "compare/index", "error"];

/** @type {import("rolldown").RolldownOptions} */
export default {
  input: Object.fromEntries(entries.map((name) => [name, join(COMPILED, `${name}.js`)])),
  preserveEntrySignatures: "allow-extension",
  // Otherwise comments name the folder of the build.
  experimental: { attachDebugInfo: "none" },
  output: { dir: BUNDLED, chunkFileNames: "core/[name].js" },
};
