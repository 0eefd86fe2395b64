import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  // Relative URLs let the site work from any sub-folder of a static host.
  base: "./",
  build: { target: "es2022" },
});
