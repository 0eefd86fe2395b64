import type { NamedDocument } from "thoughtgraph";
import { descriptionOf } from "../tasks";
import type { NamedProblem } from "./examples";

const asText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** A problem's documents in one shape. It may come from a link or a file, so no part is trusted to have its type. */
export function documentsOf({ problem, documentNames }: NamedProblem): NamedDocument[] {
  const input = descriptionOf(problem)?.inputs.find(({ kind }) => kind === "documents");
  const given: unknown = input && Object(problem.input)[input.name];
  if (!Array.isArray(given)) return [];
  return given.map((document, index) => {
    const { name, text, pages } =
      typeof document?.text === "string" ? document : { text: document, name: "", pages: 0 };
    return {
      name: asText(name || documentNames?.[index]),
      text: asText(text),
      ...(Array.isArray(pages) && { pages }),
    };
  });
}

/** Each with the name that the page shows, even if it has none of its own. */
export function shownDocuments(named: NamedProblem): NamedDocument[] {
  return documentsOf(named).map((document, index) => ({ ...document, name: document.name || `Document ${index + 1}` }));
}
