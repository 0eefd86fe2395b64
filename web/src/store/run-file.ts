// An exported run is the library's saved run, which `openRun` opens, with the playground's labels under one more key.
import type { ReferenceGraph, Run, ThoughtGraph } from "thoughtgraph";
import { attempt } from "../attempt";
import { download } from "../export";
import type { RunLabels } from "./runs";

const MAX_FILE_BYTES = 256 * 2 ** 20;

export function fileNameFor(title: string, ending: string): string {
  return `${(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["run"]).join("-").slice(0, 60)}.${ending}`;
}

export function exportRun({ title, documentNames, sources, simulated }: RunLabels, saved: string): void {
  const labels = JSON.stringify({ title, documentNames, sources, simulated });
  const text = `${saved.trimEnd().slice(0, -1)},\n"playground":${labels}}\n`;
  download(fileNameFor(title, "run.json"), text, "application/json");
}

function strings(value: unknown): string[] | undefined {
  return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
}

export async function readRunFile(
  tg: ThoughtGraph,
  file: File,
): Promise<{ run: Run; labels: RunLabels } | { reference: ReferenceGraph }> {
  if (file.size > MAX_FILE_BYTES) throw new Error("It is larger than 256 MB.");
  const text = await file.text();
  const json = attempt(() => JSON.parse(text));
  if (!json.ok) throw new Error("It is not JSON. Choose an exported run, or a graph that the paper's code saved.");
  if (Array.isArray(json.value)) return { reference: tg.openReferenceGraph(text) };
  const { title, documentNames, sources, simulated } = Object(json.value?.playground);
  return {
    run: tg.openRun(text),
    labels: {
      title: typeof title === "string" ? title : file.name,
      documentNames: strings(documentNames),
      sources: strings(sources) ?? [],
      simulated: simulated === true,
    },
  };
}
