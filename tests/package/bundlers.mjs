// Each builds app/page.js and its worker into `out`, and gives its warnings.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

function copyStaticFiles(app, out) {
  cpSync(join(app, "public"), out, { recursive: true });
  cpSync(join(app, "index.html"), join(out, "index.html"));
}

/** Vite's settings, with no file of them, and with what it complains of put in `warnings`. */
function viteSettings(app, warnings) {
  const keep = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger("silent"), warn: keep, warnOnce: keep, error: keep };
  return { root: app, configFile: false, logLevel: "warn", customLogger };
}

// Advice on size is turned off: PDF.js, which is loaded only for a PDF, is past any bundler's mark.
export const bundlers = {
  async Vite(app, out) {
    const warnings = [];
    await vite.build({ ...viteSettings(app, warnings), build: { outDir: out, chunkSizeWarningLimit: Infinity } });
    return warnings;
  },

  async esbuild(app, out) {
    const { warnings } = await esbuild.build({
      absWorkingDir: app,
      entryPoints: ["page.js", "worker.js"],
      bundle: true,
      format: "esm",
      minify: true,
      outdir: out,
      logLevel: "silent",
    });
    copyStaticFiles(app, out);
    return warnings.map(({ text }) => text);
  },

  async webpack(app, out) {
    const stats = await promisify(webpack)({
      mode: "production",
      context: app,
      entry: { page: "./page.js" },
      output: { path: out },
      performance: false,
      optimization: { minimize: false }, // It would take longer than all the other tests.
    });
    copyStaticFiles(app, out);
    const { errors, warnings } = stats.toJson("errors-warnings");
    return [...errors, ...warnings].map(({ moduleName, message }) => `${moduleName}: ${message}`);
  },
};

/** Each builds app/streaming.js into `out`, with a page of the same name. */
export const streamingBundlers = {
  async Vite(app, out) {
    const build = { outDir: out, copyPublicDir: false, rolldownOptions: { input: join(app, "streaming.html") } };
    await vite.build({ ...viteSettings(app, []), build });
  },

  async webpack(app, out) {
    const entry = { streaming: "./streaming.js" };
    await promisify(webpack)({ mode: "none", context: app, entry, output: { path: out, publicPath: "/" } });
    cpSync(join(app, "streaming.html"), join(out, "streaming.html"));
  },
};

export async function startViteDev(t, app) {
  const warnings = [];
  const server = await vite.createServer({ ...viteSettings(app, warnings), server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  return { url: server.resolvedUrls.local[0], warnings };
}

/** The packages that importing an entry brings in at once, apart from this one. */
export async function dependenciesOf(app, entry) {
  const { metafile } = await esbuild.build({
    absWorkingDir: app,
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  const files = new Set([Object.values(metafile.outputs)[0].entryPoint]);
  for (const file of files) {
    for (const { path, kind } of metafile.inputs[file].imports) if (kind !== "dynamic-import") files.add(path);
  }
  const names = [...files].map((file) => file.split("node_modules/").at(-1).split("/")[0]);
  return [...new Set(names)].filter((name) => name !== "thoughtgraph");
}
