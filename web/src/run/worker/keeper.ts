import { type Journal, type JournaledRun, type Run, type ThoughtGraph, ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../../../../common/attempt";
import { canStore, changeAbout, deletedError, readHead, readJournal } from "../../journal/database";
import { unstoredJournal } from "../../journal/journals";
import type { RunAbout } from "../../store/about";
import type { StorageFault } from "../state";
import { createJournal } from "./create-journal";

const CAUSES: Record<string, StorageFault["cause"]> = { storage_full: "full", journal_deleted: "deleted" };

function faultOf(error: unknown): Omit<StorageFault, "isUnsaved"> {
  if (!(error instanceof ThoughtGraphError)) return { cause: "other", message: messageOf(error) };
  if (error.code === "journal_failed" && error.cause) return faultOf(error.cause);
  return { cause: CAUSES[error.code] ?? "other", message: error.message };
}

/**
 * Keeps a run and its journal alike: as the journal's one writer, or as a follower that reads what another tab writes.
 * No two of its methods may be under way at once.
 */
export class Keeper {
  #writer: JournaledRun | undefined;
  /** Changes to `about` that the store does not have yet. */
  #unstored: Partial<RunAbout> = {};
  #fault: ReturnType<typeof faultOf> | undefined;
  /** Whether the run has changed since it was last known to be stored. */
  #isAhead = false;
  #oldId: string | undefined;

  private constructor(
    private readonly tg: ThoughtGraph,
    readonly id: string,
    public run: Run,
    public about: RunAbout,
    /** How many appends the run was read from. Nothing while there is no journal. */
    private length: number | undefined,
  ) {}

  /** For a run with no journal yet, which `save` makes. `oldId` is given if the first release's store has it. */
  static ofRun(tg: ThoughtGraph, id: string, run: Run, about: RunAbout, oldId?: string): Keeper {
    const keeper = new Keeper(tg, id, run, about, undefined);
    keeper.#oldId = oldId;
    keeper.#isAhead = !oldId;
    return keeper;
  }

  static async ofJournal(tg: ThoughtGraph, id: string): Promise<Keeper> {
    const read = await readJournal<RunAbout>(id);
    if (!read) throw deletedError();
    return new Keeper(tg, id, tg.openRun(read.lines.join("\n")), read.head.about, read.head.length);
  }

  /** Under which it is listed, and opens after a reload. */
  get savedId(): string {
    return this.hasJournal ? this.id : (this.#oldId ?? this.id);
  }

  get hasJournal(): boolean {
    return this.length !== undefined;
  }

  get isWriter(): boolean {
    return this.#writer !== undefined;
  }

  get fault(): StorageFault | undefined {
    const isAhead = this.#isAhead || "decisions" in this.#unstored || "corrections" in this.#unstored;
    return this.#fault && { ...this.#fault, isUnsaved: isAhead || this.#fault.cause === "deleted" };
  }

  /** Whether a reply would be stored, or the page runs without storage. */
  get maySpend(): boolean {
    return this.isWriter && (!this.#fault || this.#fault.cause === "unavailable");
  }

  /** Neither passes, so there is no use in trying again. */
  get #isCutOff(): boolean {
    return this.#fault?.cause === "unavailable" || this.#fault?.cause === "deleted";
  }

  markChanged(): void {
    this.#isAhead = true;
  }

  markDeleted(): void {
    this.#fault = faultOf(deletedError());
  }

  /** Stores all that is not yet stored. A failure is kept in `fault`. */
  async save(): Promise<void> {
    if (this.#isCutOff) return;
    try {
      if (!this.hasJournal) await this.#create();
      if (this.#isCutOff) return;
      this.#isAhead = true;
      await this.#writer?.flush();
      this.#isAhead = false;
      await this.#storeAbout();
      if (!this.#isCutOff) this.#fault = undefined;
    } catch (error) {
      this.#fault = faultOf(error);
    }
  }

  /** It holds in this tab even if it cannot be stored. */
  async changeAbout(change: Partial<RunAbout>): Promise<void> {
    this.about = { ...this.about, ...change };
    this.#unstored = { ...this.#unstored, ...change };
    if (this.#isCutOff || !this.hasJournal) return;
    await this.#storeAbout().catch((error) => {
      this.#fault = faultOf(error);
    });
  }

  /** Takes in what other tabs have stored, and says whether the run has changed. */
  async refresh(): Promise<boolean> {
    if (this.#isCutOff || !this.hasJournal) return false;
    const head = await readHead<RunAbout>(this.id);
    if (!head) this.markDeleted();
    else this.about = { ...head.about, ...this.#unstored };
    const read = head && !this.isWriter && head.length !== this.length && (await readJournal(this.id));
    if (!read) return false;
    this.#replaceRun(this.tg.openRun(read.lines.join("\n")));
    this.length = read.head.length;
    return true;
  }

  /** Becomes the writer, of a journal whose lock has been taken. */
  async takeOver(journal: Journal): Promise<void> {
    this.#writer = await this.tg.openJournal(journal);
    this.#replaceRun(this.#writer.run);
    await this.refresh();
  }

  /** Becomes a follower, unless that would lose what could not be stored. */
  async handOver(): Promise<void> {
    await this.save();
    if (this.#isAhead) return;
    await this.#writer?.close();
    this.#writer = undefined;
  }

  async #create(): Promise<void> {
    try {
      this.#writer = await createJournal(this.tg, this.id, this.run, this.about);
      this.length = 0;
    } catch (error) {
      if (faultOf(error).cause === "full" || (await canStore())) throw error;
      this.#writer = await this.tg.openJournal(unstoredJournal(), this.run);
      this.#fault = { cause: "unavailable", message: "This browser does not let the page save runs." };
    }
  }

  async #storeAbout(): Promise<void> {
    const change = this.#unstored;
    if (Object.keys(change).length === 0) return;
    await changeAbout<RunAbout>(this.id, (about) => ({ ...about, ...change }));
    if (this.#unstored === change) this.#unstored = {};
  }

  #replaceRun(run: Run): void {
    this.run.dispose();
    this.run = run;
  }
}
