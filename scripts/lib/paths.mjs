import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Toolchains are large, so all checkouts share them. */
export const cache =
  process.env.THOUGHTGRAPH_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "thoughtgraph");

/**
 * The files below a folder of the checkout: sorted, relative to the root, with forward slashes.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function filesIn(folder, pattern) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith(".") && entry.name !== "node_modules")
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return filesIn(path, pattern);
      return pattern.test(path) ? [path] : [];
    })
    .sort();
}
