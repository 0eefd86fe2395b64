// Adobe's predefined character maps, which PDFs in Chinese, Japanese and Korean name instead of holding them.
// They come from pdfjs-dist, whose code is never run. Its version is an old one that has no dependencies, and the
// same maps as PDF.js 5.6.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A map goes in the first group whose pattern fits its name. @type {[string, RegExp][]} */
const GROUPS = [
  ["simplified-chinese", /GB/],
  ["traditional-chinese", /CNS|B5/],
  ["korean", /KS|Korea/],
  ["japanese", /./],
];

/** Writes the maps as modules, so that no bundler has a file to lose. @param {string} folder */
export function writeCharacterMaps(folder) {
  const source = join(dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")), "cmaps");
  const files = readdirSync(source).filter((file) => file.endsWith(".bcmap"));
  // As data, because a minifier would drop a comment.
  const licence = readFileSync(join(source, "LICENSE"), "utf8");
  const index = GROUPS.map(([group]) => {
    const names = files.filter((file) => GROUPS.find(([, pattern]) => pattern.test(file))?.[0] === group).sort();
    const maps = Object.fromEntries(names.map((name) => [name, readFileSync(join(source, name), "base64")]));
    writeFileSync(join(folder, `maps-${group}.js`), `export default ${JSON.stringify({ licence, maps })};\n`);
    return `  { files: ${JSON.stringify(names)}, load: () => import("./maps-${group}.js") },\n`;
  });
  writeFileSync(join(folder, "character-maps.js"), `export default [\n${index.join("")}];\n`);
}
