import { openDB } from "idb";
import type { Prices } from "thoughtgraph";
import type { CompareProblem } from "thoughtgraph/compare";
import type { ModelKind } from "../models/settings";

export interface Experiment {
  title: string;
  problems: CompareProblem[];
  methods: string[];
  /** Another model may not go on with it, since the rows would then mix two. */
  model: { kind: ModelKind; label: string };
  prices?: Prices;
}

interface Kept {
  experiment: Experiment;
  saved: string;
}

const VERSION = 1;
const STORE = "comparisons";
const KEY = "last";

let opened: ReturnType<typeof openDB> | undefined;

async function database(): ReturnType<typeof openDB> {
  opened ??= openDB("thoughtgraph-compare", 1, { upgrade: (db) => db.createObjectStore(STORE) });
  return opened;
}

export async function readKept(): Promise<Kept | undefined> {
  // A browser that has no store says so when there is something to write.
  const kept = await database().then(
    (db) => db.get(STORE, KEY),
    () => undefined,
  );
  if (kept && kept.version !== VERSION) throw new Error("Another version of the playground saved it.");
  return kept;
}

/** Says whether the browser took it. */
export function writeKept(kept: Kept): Promise<boolean> {
  return database()
    .then((db) => db.put(STORE, { version: VERSION, ...kept }, KEY))
    .then(
      () => true,
      () => false,
    );
}
