import { isUnread } from "../graph/family";
import type { Snapshot } from "../run/session";

/** Whether the run ended with replies of which none could be read. Any answer is then a stand-in that code made. */
export function isNothingRead({ result, requests }: Snapshot): boolean {
  if (result.status !== "incomplete") return false;
  const asked = requests.filter(({ kind }) => kind !== "check");
  return asked.length > 0 && asked.every(isUnread);
}

/** An empty list or table is an answer, unless it only stands in for replies that could not be read. */
export function hasNoAnswer(snapshot: Snapshot, answer: unknown): boolean {
  if (answer === null || answer === undefined || answer === "") return true;
  return typeof answer === "object" && Object.keys(answer).length === 0 && isNothingRead(snapshot);
}
