#!/usr/bin/env node
// With a command, this hands over to main.ts. Without one it serves the playground, and loads nothing else.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { DEFAULT_PORT, portIn, serve } from "./serve.mjs";

const HELP = `Usage: thoughtgraph COMMAND [FILES] [FLAGS]
       thoughtgraph [--port NUMBER]

Commands, each of which has its own --help:

  merge     Several documents into one
  extract   Facts from documents as a table, with a quote for every cell
  classify  A label for each text, or each row of a table
  rank      Items in order, by a criterion in plain words
  count     How often a text names each thing of a kind
  run       A problem, or a task of your own, from a JSON file
  review    Opens a run's journal in the playground

Without a command, it serves the playground to this machine only.

  -p, --port NUMBER  ${DEFAULT_PORT} unless given; 0 takes any free port.
                     The browser keeps runs and settings for each port apart.
  -h, --help         Shows this text.
      --version      Shows the version.`;

function servePlayground() {
  const { values } = parseArgs({
    options: {
      port: { type: "string", short: "p" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
  });
  if (values.help) console.log(HELP);
  else if (!values.version) serve(portIn(values.port));
  else console.log(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
}

if (/^[^-]/.test(process.argv[2] ?? "")) {
  const { main } = await import("../dist/bin/main.js");
  process.exitCode = await main(process.argv.slice(2), { portIn, serve });
} else {
  try {
    servePlayground();
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${HELP}`);
    process.exitCode = 2;
  }
}
