// The drafts across a reload.

import { linesOf, listText } from "../../../common/list-text";
import { recall, remember } from "../store/tab";
import { type Draft, formTask, textIn } from "./draft";
import { plainLines } from "./inputs/rows";
import type { Loss } from "./undo";

/** Each task keeps its own draft, so that a look at another task loses nothing. */
export interface Drafts {
  current: Draft;
  others: Partial<Record<string, Draft>>;
  /** The oldest first. */
  losses?: Loss[];
}

const KEY = "drafts.2";
const FIRST_RELEASE_KEY = "drafts.1";
/** A tab may store about five million characters. Past that, ever smaller inputs are left out until the rest fits. */
const SIZE_LIMITS = [4_000_000, 1_000_000, 100_000];

function mapDrafts({ current, others }: Drafts, change: (draft: Draft) => Draft): Drafts {
  const changed = Object.entries(others).map(([task, draft]) => [task, draft && change(draft)]);
  return { current: change(current), others: Object.fromEntries(changed) };
}

/** In release 0.1 each line was one item, whatever commas it held. */
function fromFirstRelease(draft: Draft): Draft {
  const next = { ...draft, fields: { ...draft.fields } };
  for (const { name, kind } of formTask(draft.task).inputs) {
    if (kind === "items") next.fields[name] = listText(linesOf(textIn(draft, name)));
    if (kind === "rows") next.rows = plainLines(textIn(draft, name));
  }
  return next;
}

/** Stops as soon as it knows, so that a huge table is not turned into JSON. */
function isLargerThan(list: unknown[], limit: number): boolean {
  let size = 0;
  return list.some((each) => {
    size += JSON.stringify(each).length;
    return size > limit;
  });
}

/** Without its file, and without any input of more than `limit` characters, which is then named in `notKept`. */
function storable(draft: Draft, limit: number): Draft {
  const next = { ...draft, fields: { ...draft.fields }, notKept: [] as string[] };
  const { inputs } = formTask(draft.task);
  for (const [name, text] of Object.entries(draft.fields)) {
    if (text.length <= limit) continue;
    next.fields[name] = "";
    next.notKept.push(`“${inputs.find((input) => input.name === name)?.label ?? name}”`);
  }
  if (isLargerThan(draft.documents, limit)) {
    next.documents = [];
    next.notKept.push("the documents");
  }
  if (!draft.rows) return next;
  const { sourceName, read, isStale, settings, shown, shownOf } = draft.rows;
  const isTyped = sourceName === undefined;
  const fits = read && !isStale && !isLargerThan(read.items, limit);
  if (!fits && !isTyped) next.notKept.push(sourceName || "the rows");
  // Typed text is read again. The ticks wait for the same table to be dropped again.
  next.rows = fits
    ? { sourceName, read, settings, shown, shownOf }
    : { settings: isTyped ? settings : {}, shown, shownOf, isStale: true };
  return next;
}

export function storeDrafts(drafts: Drafts): void {
  remember(FIRST_RELEASE_KEY, undefined);
  SIZE_LIMITS.some((limit) => {
    const kept = mapDrafts(drafts, (draft) => storable(draft, limit));
    const losses = drafts.losses?.map((loss) => ({ ...loss, before: storable(loss.before, limit) }));
    // What is in the form comes before what could be brought back.
    return remember(KEY, { ...kept, losses }) || remember(KEY, kept);
  });
}

export function storedDrafts(): Drafts | undefined {
  const old = recall<Drafts>(FIRST_RELEASE_KEY);
  return old ? mapDrafts(old, fromFirstRelease) : recall<Drafts>(KEY);
}
