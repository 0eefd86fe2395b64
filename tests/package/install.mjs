// Installs the checkout as a user would, in a folder outside it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const NPM_INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const TOOLCHAIN = ["emcc", "em++", "emcmake", "cmake", "micromamba", "mamba", "conda"];

export async function run(cwd, command, args, env) {
  // Without what `npm test`, `node --test` and a git hook set for the checkout.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|NODE_TEST|GIT_(DIR|WORK_TREE|INDEX_FILE))/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(own), ...env }, maxBuffer: 1 << 26 };
  return promisify(execFile)(command, args, options);
}

/** The files below a folder: sorted, relative to it, with forward slashes. */
export function filesBelow(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
}

/** Runs npm where each program of the C++ toolchain fails, and none is cached. */
function npmWithoutToolchain(folder) {
  const stubs = join(folder, "stubs");
  mkdirSync(stubs);
  for (const name of TOOLCHAIN) writeFileSync(join(stubs, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const env = { PATH: stubs + delimiter + process.env.PATH, THOUGHTGRAPH_CACHE: join(folder, "cache") };
  return (cwd, args) => run(cwd, "npm", args, env);
}

/** A repository of the working tree as it would be committed, with nothing built or installed. */
async function freshClone(folder) {
  const { stdout } = await run(root, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args) => run(folder, "git", [...settings.flatMap((each) => ["-c", each]), ...args]);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-verify", "--message", "Test");
  return folder;
}

/** Gives the tarball, and two copies of app/: one has the package from that tarball, and one from a git URL. */
export async function installBothWays(folder) {
  const npm = npmWithoutToolchain(folder);
  const clone = await freshClone(join(folder, "clone"));

  async function appWith(name, source) {
    const app = join(folder, name);
    cpSync(join(root, "tests/package/app"), app, { recursive: true });
    cpSync(join(root, "tests/cases/files"), join(app, "public"), { recursive: true });
    writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
    await npm(app, [...NPM_INSTALL, source]);
    return app;
  }

  async function packed() {
    await npm(clone, ["pack", "--pack-destination", folder]);
    const name = readdirSync(folder).find((each) => each.endsWith(".tgz"));
    assert.ok(name, "npm pack wrote a tarball");
    const tarball = join(folder, name);
    return { tarball, app: await appWith("from-tarball", tarball) };
  }

  const [fromTarball, gitApp] = await Promise.all([packed(), appWith("from-git", `git+${pathToFileURL(clone)}`)]);
  return { ...fromTarball, gitApp };
}
