// What an action took out of the form, so that it can be brought back.
import { type Draft, draftOf, formTask } from "./draft";
import { examplesOf } from "./examples";
import { hasOwnInput } from "./own-input";

export interface Loss {
  /** What happened, as a sentence for the user. */
  cause: string;
  before: Draft;
  /** The user has typed since, and an undo would take that away. */
  isEditedSince?: boolean;
}

const MOST_LOSSES = 10;

/** What the user gave, as opposed to what the page has read from it. */
function givenParts({ fields, documents, schemas, definition, options, reading, graph, rows }: Draft): unknown[] {
  const untypedRows = rows?.sourceName === undefined ? undefined : (rows.file ?? rows.read);
  return [fields, documents, schemas, definition, options, reading, graph, untypedRows];
}

function holdsWork(draft: Draft): boolean {
  if (hasOwnInput(draft)) return true;
  const settingsOf = ({ definition, options, graph }: Draft) => JSON.stringify([definition, options, graph]);
  return !examplesOf(formTask(draft.task)).some((example) => settingsOf(draftOf(example)) === settingsOf(draft));
}

export function lastLoss(losses: Loss[], task: string): Loss | undefined {
  return losses.findLast(({ before }) => before.task === task);
}

/** The losses once a task's draft has changed. A change with no `cause` is an edit, and is not recorded. */
export function lossesAfter(losses: Loss[], before: Draft, after: Draft, cause?: string): Loss[] {
  if (before === after) return losses;
  if (cause) return holdsWork(before) ? [...losses, { cause, before }].slice(-MOST_LOSSES) : losses;
  const last = lastLoss(losses, after.task);
  const parts = givenParts(after);
  if (!last || givenParts(before).every((part, index) => part === parts[index])) return losses;
  return losses.with(losses.indexOf(last), { ...last, isEditedSince: true });
}
