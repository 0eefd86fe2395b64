// A review's decisions as they are stored and exported. The library takes indices into a merge's evidence, and those
// mean other things once a reply is edited. So a stored decision names its subject by its place in the sources.
import type { Conflict, Coverage, MergeDecision, Span } from "thoughtgraph";

export interface Decision {
  /** One of `subjectsOf`, whose wording must therefore never change. */
  subject: string;
  /** For a conflict, the version to keep. Any other subject is put back. */
  keep?: number;
}

/** A name for each entry of the evidence's lists. */
export type Subjects = Record<"conflicts" | "dropped" | "lost", string[]>;

const placeOf = ({ source, span }: { source: number; span: Span }) => `${source}:${span.start}-${span.end}`;

function versionsOf({ versions }: Conflict): string {
  return JSON.stringify(versions.map(({ source, span, text }) => (span ? placeOf({ source, span }) : [source, text])));
}

/** Tells equal names apart by their order. */
function numbered(names: string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} #${count}`;
  });
}

/** `evidence` is as the run gave it, before any decision. */
export function subjectsOf({ conflicts, dropped = [], lost }: Coverage): Subjects {
  return {
    conflicts: numbered(conflicts.map((conflict) => `conflict ${versionsOf(conflict)}`)),
    dropped: numbered(dropped.map((passage) => `dropped ${placeOf(passage)}`)),
    lost: numbered(lost.map((loss) => `lost ${loss.kind} ${placeOf(loss)}`)),
  };
}

/** The decisions whose subjects the evidence has, as the library takes them; and the subjects of the others. */
export function matchDecisions(
  decisions: Decision[],
  evidence: Coverage,
): { applied: MergeDecision[]; unmatched: string[] } {
  const subjects = subjectsOf(evidence);
  const byName = (names: string[]) => new Map(names.map((name, index) => [name, index]));
  const [conflicts, droppedPassages, losses] = [
    byName(subjects.conflicts),
    byName(subjects.dropped),
    byName(subjects.lost),
  ];
  const applied: MergeDecision[] = [];
  const unmatched: string[] = [];
  for (const { subject, keep } of decisions) {
    const [conflict, dropped, lost] = [conflicts.get(subject), droppedPassages.get(subject), losses.get(subject)];
    if (conflict !== undefined && keep !== undefined) applied.push({ conflict, keep });
    else if (dropped !== undefined) applied.push({ dropped });
    else if (lost !== undefined) applied.push({ lost });
    else unmatched.push(subject);
  }
  return { applied, unmatched };
}

/** For decisions from a file. */
export function decisionsFrom(given: unknown): Decision[] | undefined {
  if (given === undefined) return undefined;
  const isDecision = (each: Partial<Decision> | null) =>
    typeof each?.subject === "string" && (each.keep === undefined || Number.isInteger(each.keep));
  if (!Array.isArray(given) || !given.every(isDecision)) throw new Error("The decisions of its review are damaged.");
  return given;
}
