// The context sizes that servers have told. A server is asked only when the user starts a run or tests the connection.
import { contextTokensFor } from "thoughtgraph";
import { Observable, useObservable } from "../observable";
import type { ModelChoice } from "./source";

/** By the choice's `identity`. */
const told = new Observable<ReadonlyMap<string, number | undefined>>(new Map());

/** Asks afresh, since a local server may have been started again with another size. */
export async function learnContext(
  { model, identity }: ModelChoice,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const tokens = model && (await contextTokensFor(model, { signal }));
  if (!signal?.aborted) told.set(new Map(told.get()).set(identity, tokens));
  return tokens;
}

export function useToldContext({ identity }: ModelChoice): number | undefined {
  return useObservable(told).get(identity);
}
