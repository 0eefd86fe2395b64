// An exported run is the library's saved run, which `openRun` opens, with the playground's labels under one more key.
import type { Budget } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { decisionsFrom } from "../merge/decisions";
import { editsFrom } from "../run/edits";
import { correctionsFrom } from "../table/corrections";
import { budgetFrom, type RunLabels } from "./about";

const MAX_FILE_BYTES = 256 * 2 ** 20;

export interface RunFile {
  name: string;
  text: string;
  type: string;
}

export function fileNameFor(title: string, ending: string): string {
  return `${(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["run"]).join("-").slice(0, 60)}.${ending}`;
}

export function runFile(
  { title, documentNames, sources, simulated, budget, decisions, corrections, edits, editCount }: RunLabels,
  saved: string,
): RunFile {
  const labels = JSON.stringify({
    title,
    documentNames,
    sources,
    simulated,
    budget,
    decisions,
    corrections,
    edits,
    editCount,
  });
  const text = `${saved.trimEnd().slice(0, -1)},\n"playground":${labels}}\n`;
  return { name: fileNameFor(title, "run.json"), text, type: "application/json" };
}

/** For a run that is too large to save, or that cannot be opened. */
export function journalFile(title: string, lines: string[]): RunFile {
  return { name: fileNameFor(title, "run.jsonl"), text: `${lines.join("\n")}\n`, type: "application/jsonl" };
}

export async function textOfFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error("It is larger than 256 MB.");
  return file.text();
}

/** The paper's code saves a list. */
export function isReferenceGraph(text: string): boolean {
  return /^\s*\[/.test(text);
}

function strings(value: unknown): string[] | undefined {
  return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
}

/** Of an exported run or a journal. `name` and `otherwise` stand in for a title and a budget that it lacks. */
export function labelsIn(text: string, name: string, otherwise: Budget): RunLabels {
  const json = attempt(() => JSON.parse(text));
  if (!json.ok && !attempt(() => JSON.parse(text.split("\n", 1)[0] ?? "")).ok)
    throw new Error("It is not JSON. Choose an exported run, a journal, or a graph that the paper's code saved.");
  const { title, documentNames, sources, simulated, budget, decisions, corrections, edits, editCount } = Object(
    json.ok && json.value?.playground,
  );
  return {
    title: typeof title === "string" ? title : name,
    documentNames: strings(documentNames),
    sources: strings(sources) ?? [],
    // The command names a journal so.
    simulated: simulated === true || name.endsWith(".simulated.jsonl"),
    budget: budget === undefined ? otherwise : budgetFrom(budget),
    decisions: decisionsFrom(decisions),
    corrections: correctionsFrom(corrections),
    ...editsFrom(edits, editCount),
  };
}
