import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  // Relative URLs let the site work from any sub-folder of a static host.
  base: "./",
  // The bundle holds the WebAssembly module, which every view needs at once.
  build: { target: "es2022", chunkSizeWarningLimit: 1500 },
});
