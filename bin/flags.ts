// The flags that all jobs share.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Budget, Prices, TaskDescription } from "thoughtgraph";
import { readCount, readDollars } from "../common/amount.js";
import type { Attempt } from "../common/attempt.js";
import { readBudget, unitOf } from "../common/budget-text.js";

export const FORMATS = ["xlsx", "csv", "docx", "md", "txt", "json"] as const;
export type Format = (typeof FORMATS)[number];

export interface Flags {
  output?: string;
  format?: Format;
  json?: boolean;
  quiet?: boolean;

  model?: string;
  baseUrl?: string;
  judge?: string;
  judgeBaseUrl?: string;
  concurrency?: number;
  temperature?: number;
  maxTokens?: number;
  schemas: boolean;

  budget?: Budget;
  prices?: Prices;
  estimate?: boolean;
  journal?: string;
  fresh?: boolean;

  batch?: string;
  take?: string[];
  batchFormat?: "openai" | "anthropic" | "plain";

  sheet?: string;
  encoding?: string;
  header?: boolean;
  everyRow?: boolean;
  readAs?: "list" | "table" | "item";

  /** Those of the task. */
  [name: string]: unknown;
}

function valueOrComplaint<T>(read: Attempt<T>): T {
  if (!read.ok) throw new InvalidArgumentError(read.message);
  return read.value;
}

export const wholeNumber = (text: string): number => valueOrComplaint(readCount(text));

function positiveNumber(text: string): number {
  if (wholeNumber(text) < 1) throw new InvalidArgumentError("It must be 1 or more.");
  return wholeNumber(text);
}

function temperature(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("Write a number such as 0.7.");
  return Number(text);
}

/** A bare number is refused, since a shell makes ".50" of "$2.50". */
function budget(amount: string, earlier: Budget = {}): Budget {
  if (!/\$|usd|dollar|token|repl/i.test(amount)) {
    throw new InvalidArgumentError("Give it a unit: 2usd, 500ktokens or 100replies. A $ needs single quotes.");
  }
  return { ...earlier, ...valueOrComplaint(readBudget({ amount, unit: unitOf(amount, "none") })) };
}

function prices(text: string): Prices {
  const both = text.split(/[,/]/);
  if (both.length !== 2) throw new InvalidArgumentError("Give two prices, such as 0.40,1.60.");
  const [prompt, completion] = both.map((price) => valueOrComplaint(readDollars(price)));
  return { prompt, completion };
}

export function addReadingFlags(command: Command, { inputs }: TaskDescription): void {
  command.optionsGroup("Reading files:");
  command.option("--sheet <name>", "which sheet of a workbook");
  command.option("--encoding <name>", "for text that is not UTF-8, UTF-16 or Windows-1252");
  if (!inputs.some(({ kind }) => kind === "rows")) return;
  const readAs = new Option("--read-as <kind>", "what a file is, where the guess is wrong: item is one for each file");
  command.addOption(readAs.choices(["table", "list", "item"]));
  command.option("--header", "the first row names the columns");
  command.option("--no-header", "the first row is data");
  command.option("--every-row", "passes over no row as a title or a total");
}

export function addJobFlags(command: Command): Command {
  const batchFormat = new Option("--batch-format <name>", "by the model's provider unless given; plain with no model");
  const live = ["budget", "judge", "concurrency", "estimate"];
  return command
    .optionsGroup("Output:")
    .option("-o, --output <file>", `ending in ${FORMATS.map((format) => `.${format}`).join(", ")}`)
    .addOption(new Option("--format <name>", "for standard output, or a file with another ending").choices(FORMATS))
    .option("--json", "prints the whole result, with its evidence and notes")
    .option("-q, --quiet", "shows no progress")

    .optionsGroup("Model:")
    .addOption(
      new Option("-m, --model <provider/name>", "such as ollama/qwen3, or simulated").env("THOUGHTGRAPH_MODEL"),
    )
    .option("--base-url <url>", "the provider's address, if it is not the usual one")
    .option("--judge <provider/name>", "another model, for the requests that check the first one's work")
    .option("--judge-base-url <url>", "--base-url unless given, if the provider is the same")
    .option("--concurrency <n>", "the most requests at once", positiveNumber)
    .option("--temperature <x>", "the provider's own unless given", temperature)
    .option("--max-tokens <n>", "the most tokens in one reply", positiveNumber)
    .option("--no-schemas", "sends no JSON schema with a prompt")

    .optionsGroup("Cost and going on:")
    .option("--estimate", "says what the run would use, and asks no model")
    .option("--budget <amount>", "for the whole run: 2usd, 500ktokens or 100replies", budget)
    .option("--prices <in,out>", "dollars for a million tokens of prompt, and of reply", prices)
    .option("--journal <file>", "where the replies are kept; in .thoughtgraph/ unless given")
    .option("--fresh", "sets the journal aside, and starts again")

    .optionsGroup("Batches:")
    .addOption(new Option("--batch <file>", "writes the requests that wait, and asks no model").conflicts(live))
    .addOption(
      new Option("--take <file>", "takes a batch's results; may be repeated")
        .argParser((path, earlier: string[] = []) => [...earlier, path])
        .conflicts([...live, "fresh"]),
    )
    .addOption(batchFormat.choices(["openai", "anthropic", "plain"]));
}
