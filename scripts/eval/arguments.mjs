import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cache } from "../lib/paths.mjs";
import { Failure } from "../lib/process.mjs";
import { parsed } from "./jsonl.mjs";
import { defaultModel } from "./servers.mjs";
import { taskNames } from "./task.mjs";

const defaultRecording = join(cache, "eval", "recording.jsonl");

export const help = `Usage: npm run eval -- TASK DATA [options]

Runs a task over labelled data with a real model, beside one plain prompt to the same model.

  TASK               ${taskNames.join(", ")}
  DATA               A .jsonl file of {input, expected}, or one of the paper's CSV files

  --rows 0-19,25     These rows, counted from 0. All unless given
  --method NAME      auto unless given
  --options JSON     The problem's options, such as '{"tries": 2}'
  --only auto|plain  Only the method, or only the plain prompt
  --max-tokens N     The cap on one reply. Each task has its own unless given
  --answers FOLDER   Writes each answer there, with its notes and evidence

  --url URL          An OpenAI-style server, such as http://localhost:11434/v1. Needs --model
  --model NAME       The model's name there, or a label for --replies. "simulated" only tries the plumbing
  --record FILE      Where replies are recorded. ${defaultRecording} unless given
  --replies FILE     Takes replies from this file of {key, reply} lines, and asks no server. Needs --model
  --prompts FILE     Where requests with no reply there are written. Beside --replies unless given

Without --url or --replies, it starts Ollama with SmolLM2-1.7B-Instruct, which it first fetches.

  THOUGHTGRAPH_API_KEY  The key for --url
  THOUGHTGRAPH_THREADS  Ollama's threads. All cores unless given

See docs/evaluation.md.`;

/** @typedef {NonNullable<ReturnType<typeof readArguments>>} Settings */

/**
 * @param {string[]} args
 * @returns Nothing if they ask for help.
 */
export function readArguments(args) {
  const { values, positionals } = parse(args);
  if (values.help) return undefined;
  if (positionals.length !== 2) throw misuse("Name a task and a data file.");
  const empty = Object.entries(values).find(([, value]) => value === "");
  if (empty) throw misuse(`--${empty[0]} needs a value.`);
  const { method = "auto", only, url, model, record, replies, prompts } = values;
  if (only && !["auto", "plain", method].includes(only)) throw misuse(`--only must be auto or plain, not "${only}".`);
  if (url && !model) throw misuse("--url needs --model, the name of a model on that server.");
  if (replies && !model) throw misuse("--replies needs --model, to say in the report who wrote them.");
  if (replies && (url || record)) throw misuse(`--replies does not go with --${url ? "url" : "record"}.`);
  if (model && !url && !replies && ![defaultModel, "simulated"].includes(model)) {
    throw misuse(`--model ${model} needs --url or --replies.`);
  }
  if (prompts && !replies) throw misuse("--prompts needs --replies.");

  return {
    taskName: positionals[0],
    data: typedPath(positionals[1]),
    rows: values.rows,
    method,
    options: problemOptions(values.options),
    approaches: only ? [only === "plain" ? only : method] : [method, "plain"],
    maxTokens: tokenCount(values["max-tokens"]),
    answers: values.answers && typedPath(values.answers),
    url,
    model: model ?? defaultModel,
    record: record ? typedPath(record) : defaultRecording,
    files: replies && {
      replies: typedPath(replies),
      prompts: typedPath(prompts ?? `${replies.replace(/\.jsonl$/, "")}.prompts.jsonl`),
    },
  };
}

/** @param {string[]} args */
function parse(args) {
  const text = /** @type {const} */ ({ type: "string" });
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        help: { type: "boolean", short: "h" },
        rows: text,
        method: text,
        options: text,
        only: text,
        "max-tokens": text,
        answers: text,
        url: text,
        model: text,
        record: text,
        replies: text,
        prompts: text,
      },
    });
  } catch (error) {
    throw misuse(/** @type {Error} */ (error).message.replace(/ To specify a positional.*/s, ""));
  }
}

/** @param {string} message */
const misuse = (message) => new Failure(`${message}\nSee: npm run eval -- --help`);

/** @param {string} path Relative to where the command was typed, which npm leaves. */
const typedPath = (path) => resolve(process.env.INIT_CWD ?? ".", path);

/**
 * @param {string | undefined} json
 * @returns {import("thoughtgraph").ProblemOptions | undefined}
 */
function problemOptions(json) {
  if (json === undefined) return undefined;
  const options = parsed(json);
  if (options?.constructor !== Object) throw misuse(`--options must be a JSON object, such as '{"tries": 2}'.`);
  return options;
}

/** @param {string | undefined} given */
function tokenCount(given) {
  if (given === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(given)) throw misuse(`--max-tokens must be 1 or more, not "${given}".`);
  return Number(given);
}
