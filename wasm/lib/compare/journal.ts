// A comparison's journal, which docs/compare.md describes: the journals of its runs, interleaved, and their rows.
import { messageOf, ThoughtGraphError } from "../error.js";
import type { Journal } from "../journal.js";
import { isOutcome, keyOf, type Outcome, type TrialName } from "./saved.js";

const KIND = "thoughtgraph comparison journal";
const FORMAT = 1;

interface Line extends Partial<TrialName>, Partial<Outcome> {
  kind?: string;
  format?: number;
  problems?: [id: string, fingerprint: string][];
  /** A line of the run's own journal. */
  run?: string;
  /** The run starts here, in place of one that had no reply. */
  starts?: boolean;
}

/** @internal */
export interface JournalEntry extends TrialName {
  /** How it ended, unless it has gone on since. */
  outcome?: Outcome;
  /** The run's own journal, while it can go on. */
  lines: string[];
}

const mismatch = (why: string) =>
  new ThoughtGraphError("journal_mismatch", `${why}. Use another journal, or delete this one to start again`);

function parse(text: string): Line {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function checkHeader({ kind, format }: Line): void {
  if (kind !== KIND) throw mismatch("The journal is not that of a comparison");
  if (format !== FORMAT) {
    const message = `The journal has format ${format}, and this release reads format ${FORMAT}. Update thoughtgraph`;
    throw new ThoughtGraphError("newer_format", message);
  }
}

function journalFailed(doing: string, cause: unknown): ThoughtGraphError {
  if (cause instanceof ThoughtGraphError) return cause;
  return new ThoughtGraphError("journal_failed", `The journal could not be ${doing}: ${messageOf(cause)}`, { cause });
}

/** @internal */
export class ComparisonJournal {
  /** By the problem's id. */
  readonly fingerprints = new Map<string, string>();
  readonly entries = new Map<string, JournalEntry>();
  /** Hears of each append that fails, whichever run it was for. */
  onFailure: ((error: ThoughtGraphError) => void) | undefined;
  readonly #store: Journal;
  #lineCount = 0;
  /** Lines that wait for the append under way, and then share the next. */
  #batch: { lines: Line[]; stored: Promise<void> } | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  private constructor(store: Journal) {
    this.#store = store;
  }

  static async open(store: Journal): Promise<ComparisonJournal> {
    const journal = new ComparisonJournal(store);
    let isOpen = false;
    try {
      const lines = await store.open();
      isOpen = true;
      for await (const text of lines) if (text.trim()) journal.#take(parse(text));
    } catch (error) {
      if (isOpen) await journal.close().catch(() => {});
      throw journalFailed("opened", error);
    }
    return journal;
  }

  /** A call may add problems and leave some out, but one with none of the journal's is another comparison. */
  checkProblems(fingerprints: Map<string, string>): void {
    const known = [...fingerprints.keys()].filter((id) => this.fingerprints.has(id));
    if (known.length === 0 && this.fingerprints.size > 0) throw mismatch("The journal is of other problems");
    const changed = known.find((id) => this.fingerprints.get(id) !== fingerprints.get(id));
    if (changed !== undefined) throw mismatch(`The journal was made with another problem "${changed}"`);
  }

  async addProblems(fingerprints: Map<string, string>): Promise<void> {
    const problems = [...fingerprints].filter(([id]) => !this.fingerprints.has(id));
    if (problems.length === 0) return;
    await this.#append([this.#lineCount === 0 ? { kind: KIND, format: FORMAT, problems } : { problems }]);
  }

  addOutcome({ row, unpricedTokens }: Outcome): Promise<void> {
    return this.#append([{ method: row.method, problem: row.problem, row, unpricedTokens }]);
  }

  /** The part that belongs to one run. With `anew` it is empty, and its first line replaces what was there. */
  journalOf({ method, problem }: TrialName, anew: boolean): Journal {
    let starts = anew || !this.entries.get(keyOf({ method, problem }))?.lines.length;
    return {
      open: async () => (starts ? [] : [...(this.entries.get(keyOf({ method, problem }))?.lines ?? [])]),
      append: async (lines) => {
        await this.#append(lines.map((run, i) => ({ method, problem, ...(starts && i === 0 && { starts }), run })));
        starts = false;
      },
    };
  }

  async close(): Promise<void> {
    await this.#idle;
    try {
      await this.#store.close?.();
    } catch (cause) {
      throw journalFailed("closed", cause);
    }
  }

  #append(lines: Line[]): Promise<void> {
    if (!this.#batch) {
      const batch: Line[] = [];
      const stored = this.#idle.then(() => this.#write(batch));
      this.#batch = { lines: batch, stored };
      this.#idle = stored.catch(() => {});
    }
    for (const line of lines) this.#batch.lines.push(line);
    return this.#batch.stored;
  }

  async #write(batch: Line[]): Promise<void> {
    this.#batch = undefined;
    try {
      await this.#store.append(batch.map((line) => JSON.stringify(line)));
    } catch (cause) {
      const error = journalFailed("written", cause);
      this.onFailure?.(error);
      throw error;
    }
    for (const line of batch) this.#take(line);
  }

  #take(line: Line): void {
    if (this.#lineCount++ === 0) checkHeader(line);
    if (line.problems ? this.#takeProblems(line.problems) : this.#takeChange(line)) return;
    throw new ThoughtGraphError("invalid_saved_comparison", `Line ${this.#lineCount} of the journal is damaged`);
  }

  #takeProblems(problems: NonNullable<Line["problems"]>): boolean {
    const isPair = (pair: unknown) => Array.isArray(pair) && typeof pair[0] === "string" && typeof pair[1] === "string";
    if (!Array.isArray(problems) || !problems.every(isPair)) return false;
    for (const [id, fingerprint] of problems) this.fingerprints.set(id, fingerprint);
    return true;
  }

  #takeChange({ method, problem, run, starts, row, unpricedTokens }: Line): boolean {
    if (typeof method !== "string" || problem === undefined || !this.fingerprints.has(problem)) return false;
    const key = keyOf({ method, problem });
    const lines = (!starts && this.entries.get(key)?.lines) || [];
    if (typeof run === "string") {
      lines.push(run);
      this.entries.set(key, { method, problem, lines });
      return true;
    }
    const outcome = { row, unpricedTokens };
    if (!isOutcome(outcome) || keyOf(outcome.row) !== key) return false;
    this.entries.set(key, { method, problem, outcome, lines: outcome.row.status === "failed" ? lines : [] });
    return true;
  }
}
