import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { writeCharacterMaps } from "./character-maps.mjs";
import { runNodeTool } from "./node-modules.mjs";
import { root } from "./paths.mjs";
import { hasPrebuilt, isPrebuiltFresh, prebuilt, staleMessage } from "./prebuilt.mjs";
import { announce, Failure, run } from "./process.mjs";
import { buildWasm } from "./wasm.mjs";

/** Builds dist/, and first the WebAssembly module if the C++ has changed. */
export async function buildPackage() {
  if (!isPrebuiltFresh()) await buildWasm();
  buildDist();
}

/** Builds dist/ around the module as it is, which needs only Node. */
export function buildPackageFromPrebuilt() {
  if (!hasPrebuilt()) throw new Failure("wasm/prebuilt is missing. Run `npm run build:wasm`.");
  if (!isPrebuiltFresh()) console.error(`Warning: ${staleMessage}`);
  buildDist();
}

/** Works in another folder, so that dist/ keeps no leftovers and survives a failed build. */
function buildDist() {
  announce("Building dist/");
  const staging = join(root, "build", `dist-${process.pid}`);
  try {
    // Only thoughtgraph/node is compiled with Node's types, so that the rest cannot come to need Node.
    for (const project of ["wasm/lib", "wasm/lib/node"]) runNodeTool("tsc", ["-p", project, "--outDir", staging]);
    const generated = join(staging, "generated");
    mkdirSync(generated, { recursive: true });
    copyFileSync(prebuilt.glue, join(generated, "glue.js"));
    // Base64 of the plain bytes would be a third larger after a server's gzip.
    const embedded = deflateSync(readFileSync(prebuilt.wasm), { level: 9, memLevel: 9 }).toString("base64");
    writeFileSync(join(generated, "bytes.js"), `export default "${embedded}";\n`);
    writeCharacterMaps(generated);
    // tsc does not copy declaration files, and those that it writes may refer to these.
    for (const name of ["glue.d.ts", "bytes.d.ts", "character-maps.d.ts"]) {
      copyFileSync(join(root, "wasm/lib/generated", name), join(generated, name));
    }
    run(process.execPath, ["scripts/bundle-core.mjs", staging]);
    rmSync(join(root, "dist"), { recursive: true, force: true });
    renameSync(staging, join(root, "dist"));
    // The command imports the package as any user does, so it comes last.
    runNodeTool("tsc", ["-p", "bin"]);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
