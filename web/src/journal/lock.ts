// One writer for each journal. The browser frees a Web Lock when its tab closes or crashes. A page that is not served
// securely has none, and asks the other tabs instead. That can miss a busy writer, so each append is checked too.
import { notify, onNotice } from "./notices";

export type Release = () => void;

/** How long a writer has to say that it is there. */
const ANSWER_MS = 1000;

const nameOf = (id: string) => `thoughtgraph-journal-${id}`;

async function isAnswered(id: string): Promise<boolean> {
  let answered = false;
  const stop = onNotice(id, ({ type }) => {
    answered ||= type === "held";
  });
  notify(id, { type: "held?" });
  await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
  stop();
  return answered;
}

/** Settles once no tab is the writer. Rejects if `signal` aborts first. */
export async function whenFree(id: string, signal: AbortSignal): Promise<void> {
  if (navigator.locks) return navigator.locks.request(nameOf(id), { mode: "shared", signal }, () => {});
  while (await isAnswered(id)) signal.throwIfAborted();
}

/** Waits to be the writer. Rejects if `signal` aborts first. Nobody can hold a journal that `isNew`. */
export async function takeLock(id: string, signal: AbortSignal, isNew = false): Promise<Release> {
  if (!navigator.locks) {
    if (!isNew) await whenFree(id, signal);
    return onNotice(id, ({ type }) => type === "held?" && notify(id, { type: "held" }));
  }
  return new Promise((resolve, reject) => {
    navigator.locks.request(nameOf(id), { signal }, () => new Promise<void>((free) => resolve(free))).catch(reject);
  });
}
