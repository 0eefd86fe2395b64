import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // The in-browser model starts its workers from blobs.
  "worker-src 'self' blob:",
  "style-src 'self'",
  "img-src 'self' data:",
  // The user chooses the endpoint, which may be a plain HTTP server of their own.
  "connect-src 'self' https: http: blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, so that it holds on any static host. The development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(/<meta charset[^>]*>/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`),
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  // Relative URLs let the site work from any sub-folder of a static host.
  base: "./",
  plugins: [contentSecurityPolicy],
  worker: { format: "es" },
  // The bundle holds the WebAssembly module, which every view needs at once.
  build: {
    target: "es2022",
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      // Directives such as "use client" mean nothing in a static page.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
});
