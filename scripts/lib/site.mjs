import { runNodeTool } from "./node-modules.mjs";

const project = ["web", "--config", "web/vite.config.ts"];

export function buildSite() {
  runNodeTool("vite", ["build", ...project]);
}

/** @param {string[]} options For Vite, such as `--port 8080`. */
export function serveSite(options) {
  const host = options.some((option) => option.startsWith("--host")) ? [] : ["--host", "127.0.0.1"];
  runNodeTool("vite", [...project, ...host, ...options]);
}
