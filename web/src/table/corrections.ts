// Corrections as they are stored and exported. Each names its row by a `RowId`, which no other row can come to have.
import type { Correction } from "thoughtgraph/files";

export const cellKey = ({ row, field }: Pick<Correction, "row" | "field">) => JSON.stringify([row, field]);

/** Less any for the same cells as `others`. */
export function without(corrections: Correction[], others: Correction[]): Correction[] {
  const cells = new Set(others.map(cellKey));
  return corrections.filter((correction) => !cells.has(cellKey(correction)));
}

/** For corrections from a file. Whether each fits the answer is for `answerTable` to say. */
export function correctionsFrom(given: unknown): Correction[] | undefined {
  if (given === undefined) return undefined;
  const isCorrection = (each: Partial<Correction> | null) => each?.row !== undefined && each.value !== undefined;
  if (!Array.isArray(given) || !given.every(isCorrection)) throw new Error("The corrections to its table are damaged.");
  return given;
}
