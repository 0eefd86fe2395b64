// A key belongs to the address that it was typed for, so no other address can be given it.
import { Observable } from "../observable";
import { withoutSecrets } from "./settings";
import { readStored, writeStored } from "./stored";

export interface Key {
  text: string;
  /** Whether it is in the browser's storage. */
  kept: boolean;
}

function keptKeys(): Map<string, string> {
  const entries = Object.entries(readStored("keys"));
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

export const keys = new Observable<ReadonlyMap<string, Key>>(
  new Map([...keptKeys()].map(([endpoint, text]) => [endpoint, { text, kept: true }])),
);

export function endpointOf(baseURL: string): string {
  return withoutSecrets(baseURL.trim()).replace(/\/+$/, "");
}

export function keyFor(baseURL: string, known = keys.get()): Key {
  return known.get(endpointOf(baseURL)) ?? { text: "", kept: false };
}

export function setKey(baseURL: string, { text, kept }: Key): void {
  const endpoint = endpointOf(baseURL);
  // Read afresh, so that a key that another tab has forgotten does not come back.
  const stored = keptKeys();
  const wasStored = stored.delete(endpoint);
  if (kept && text) stored.set(endpoint, text);
  const written = (kept || wasStored) && writeStored("keys", Object.fromEntries(stored));
  keys.set(new Map(keys.get()).set(endpoint, { text, kept: kept && written }));
}

export function forgetKeys(): void {
  writeStored("keys", {});
  keys.set(new Map());
}
