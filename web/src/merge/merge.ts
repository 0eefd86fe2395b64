import { createContext, use } from "react";
import type { Conflict, Coverage, NamedDocument, Span, TextChange } from "thoughtgraph";
import type { Decision, Subjects } from "./decisions";

/** What the parts of the view share. */
export interface Merge {
  /** These two are as the review has left them. */
  text: string;
  evidence: Coverage;
  documents: NamedDocument[];
  subjects: Subjects;
  /** By subject. */
  decided: ReadonlyMap<string, Decision>;
  decide(decision: Decision): void;
  undo(subjects: string[]): void;
  /** Selects the paragraph at a place in the text. */
  show(span: Span): void;
  changesBetween(before: string, after: string): Promise<TextChange[]>;
}

export const MergeContext = createContext<Merge>(undefined as never);
export const useMerge = () => use(MergeContext);

export const overlap = (a: Span | undefined, b: Span) => a !== undefined && a.start < b.end && b.start < a.end;

/** Where the text gives a conflict: in one place, or each version in its own. */
export function spansOf({ span, versions }: Conflict): Span[] {
  const apart = versions.flatMap(({ keptAs }) => keptAs ?? []);
  return apart.length > 0 ? apart : span ? [span] : [];
}

/** Less those whose words a decision has taken out of the text. */
export function standing<T extends { span: Span }>(findings: T[] = []): T[] {
  return findings.filter(({ span }) => span.end > span.start);
}

/** Such as "lease.pdf, page 4". */
export function placeOf(documents: NamedDocument[], { source, page }: { source: number; page?: number }): string {
  return `${documents[source]?.name ?? "No known source"}${page ? `, page ${page}` : ""}`;
}
