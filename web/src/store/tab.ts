// What one tab keeps across a reload. It is a convenience, so a refusal by the browser is not an error.
import { attempt } from "../../../common/attempt";

const PREFIX = "thoughtgraph.";

/** Says whether the browser took it. */
export function remember(key: string, value: unknown): boolean {
  // An older value must not outlive one that is too large to store.
  attempt(() => sessionStorage.removeItem(PREFIX + key));
  return value === undefined || attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value))).ok;
}

export function recall<T>(key: string): T | undefined {
  const read = attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? ""));
  return read.ok ? read.value : undefined;
}
