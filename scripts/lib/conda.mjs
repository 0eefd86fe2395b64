import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cache } from "./paths.mjs";
import { announce, Failure, run, which } from "./process.mjs";

/**
 * A folder in the cache that holds these conda-forge packages, made if it is absent or half installed.
 * @param {string} name The folder's name. Put the version in it, so that a new pin gets a new folder.
 * @param {string[]} packages Such as `binaryen=121`.
 * @returns {string} The folder's path.
 */
export function condaPrefix(name, packages) {
  const prefix = join(cache, name);
  if (packages.every((spec) => isInstalled(prefix, spec))) return prefix;

  const conda = which("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) {
    throw new Failure(
      `This step needs ${packages.join(" and ")} from conda-forge. Install micromamba (or mamba, or conda) and try again:\n` +
        "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    );
  }
  announce(`Installing ${packages.join(", ")} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  return prefix;
}

/**
 * Conda writes a record, NAME-VERSION-BUILD.json, once a package is in place.
 * @param {string} prefix
 * @param {string} spec
 */
function isInstalled(prefix, spec) {
  const records = join(prefix, "conda-meta");
  const name = spec.split(/[=<>]/)[0];
  return existsSync(records) && readdirSync(records).some((file) => file.replace(/-[^-]+-[^-]+\.json$/, "") === name);
}
