import { Failure } from "./failure.js";
import type { ModelOptions } from "./options.js";

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** All waits on a signal share one listener, because Node warns of a leak at eleven. */
function watchersOf(signal: AbortSignal): Set<() => void> {
  const known = watchers.get(signal);
  if (known) return known;
  const added = new Set<() => void>();
  watchers.set(signal, added);
  signal.addEventListener("abort", () => {
    for (const watcher of added) watcher();
  });
  return added;
}

/** Settles as `work` does, or with the signal's reason as soon as it aborts, whether or not `work` heeds it. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    const all = watchersOf(signal).add(abort);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(() => all.delete(abort));
  });
}

/** A longer delay would overflow, and fire at once. */
function startTimer(action: () => void, ms: number): number {
  return setTimeout(action, Math.min(ms, 2 ** 31 - 1));
}

export async function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: number | undefined;
  const elapsed = new Promise<void>((resolve) => {
    timer = startTimer(resolve, ms);
  });
  await abortable(elapsed, signal).finally(() => clearTimeout(timer));
}

export interface Watch {
  /** Aborts when the attempt is over, for whatever reason. */
  signal: AbortSignal;
  /** Says that something has arrived. Throws if the attempt is over. */
  alive(): void;
}

/** Runs one attempt under the idle and total timeouts. */
export async function watched(
  { idleTimeoutMs = 300_000, timeoutMs = 1_800_000 }: ModelOptions,
  signal: AbortSignal | undefined,
  attempt: (watch: Watch) => Promise<void>,
): Promise<void> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const limit = (what: string, ms: number): number =>
    startTimer(() => controller.abort(new Failure("timeout", `${what} ${ms / 1000} s`, { retryable: true })), ms);
  const total = limit("did not finish in", timeoutMs);
  let idle: number | undefined;
  const alive = (): void => {
    controller.signal.throwIfAborted();
    clearTimeout(idle);
    idle = limit("sent nothing for", idleTimeoutMs);
  };
  alive();
  try {
    await abortable(abortable(attempt({ signal: controller.signal, alive }), controller.signal), signal);
  } finally {
    clearTimeout(total);
    clearTimeout(idle);
    controller.abort();
  }
}
