import type { AnswerKind, Result } from "thoughtgraph";

/** A run names the known terms that a text lacks only in its evidence. On the page and in files, each has a row. */
export function withZeroCounts<Shown extends Result>(kind: AnswerKind, result: Shown): Shown {
  const absent = kind === "counts" && (result.evidence as { absent?: string[] } | undefined)?.absent;
  if (!absent) return result;
  const counts = new Map(Object.entries(result.answer as Record<string, number>));
  for (const term of absent) counts.set(term, counts.get(term) ?? 0);
  return { ...result, answer: Object.fromEntries(counts) };
}
