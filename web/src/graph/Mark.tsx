import type { Status } from "./cards";

export const STATUS_NAMES: Record<Status, string> = {
  kept: "Kept",
  beaten: "Beaten",
  rejected: "Rejected",
  waiting: "Waiting",
};

export const STATUS_MEANINGS: Record<Status, string> = {
  kept: "No other thought has been chosen over it.",
  beaten: "Another thought was chosen.",
  rejected: "Its reply could not be read, or failed the step's check.",
  waiting: "Its reply has not come yet.",
};

/** A status as a shape: a tick, a dash, a cross, or a broken ring with or without a dot. Its name must stand nearby. */
export function Mark({ status, active }: { status: Status | "unjudged"; active?: boolean }) {
  return <span className={`status-mark ${status}${active ? " active" : ""}`} aria-hidden="true" />;
}
