import type { Budget } from "thoughtgraph";
import type { Comparison } from "thoughtgraph/compare";
import { messageOf } from "../../../../common/attempt";
import { whenFree } from "../../journal/lock";
import { type Notice, notify, onNotice } from "../../journal/notices";
import { modelAt } from "../../worker/model-port";
import {
  type Experiment,
  type Progress,
  repliesIn,
  type SourceSettings,
  type State,
  type Table,
  whyOtherModel,
} from "../state";
import { Fetcher, type Stop } from "./fetcher";
import { KeptComparison, tableOf } from "./kept";
import { latestHead, openLatest, replace } from "./shelf";

const REFRESH_MS = 300;

/** What the tab that drives tells those that follow, so that they need not read the journal again and again. */
interface Told extends Progress {
  table?: Table;
}

/** The comparison as the user saw it when they chose to replace it. */
export type Seen = { id: string; replies: number } | undefined;

/** Keeps this tab's view of the comparison in step with the storage and the other tabs, and drives it when asked. */
export class Runner {
  #kept: KeptComparison | undefined;
  #table: Table | undefined;
  /** The length of the journal when the table was read from it. */
  #readAt: number | undefined;
  #snapshot: (() => Comparison) | undefined;
  #stop: Stop = {};
  #elsewhere: Progress | undefined;
  #hasTold = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isRefreshDue = false;
  #turn: Promise<unknown> = Promise.resolve();
  readonly #fetcher = new Fetcher({
    onProgress: (snapshot) => {
      this.#snapshot = snapshot ?? this.#snapshot;
      this.#timer ??= setTimeout(() => this.#show(), REFRESH_MS);
    },
    onEnd: (comparison, stop) => {
      this.#stop = stop ?? this.#stop;
      this.#snapshot = undefined;
      if (comparison) this.#table = tableOf(comparison);
      else this.#readAt = undefined;
      void this.#inTurn(() => (comparison ? undefined : this.#refresh()));
    },
  });

  constructor(private readonly onState: (state: State) => void) {
    onNotice(undefined, (notice, id) => this.#hear(notice, id));
  }

  open(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        this.#take(await openLatest());
        await this.#refresh();
      } catch (error) {
        throw new Error(`The last comparison could not be opened. ${messageOf(error)}`);
      }
    });
  }

  start(experiment: Experiment, seen: Seen, settings: SourceSettings, port: MessagePort): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#fetcher.isQuiet) return;
      const check = async () => {
        // One that cannot be read must not block all others.
        await this.#refresh().catch(() => {});
        const now = this.#table && { id: this.#kept?.id, replies: repliesIn(this.#table) };
        if (now?.id !== seen?.id || now?.replies !== seen?.replies)
          throw new Error("Another tab has changed these results meanwhile, so they were not replaced.");
      };
      // One that could not be shown was not given up by the user, and stays in the storage.
      const kept = await replace(seen && this.#kept, experiment, check);
      this.#take(kept);
      this.#table = await kept.readTable();
      this.#fetcher.resume(kept, { ...settings, ask: modelAt(port) });
    });
  }

  /** Takes over from any other tab. `budget` is for a comparison that has none stored. */
  resume(id: string, budget: Budget, settings: SourceSettings, port: MessagePort): Promise<void> {
    return this.#inTurn(async () => {
      await this.#refresh();
      const kept = this.#kept;
      if (kept?.id !== id) return;
      const { model, prices } = settings;
      const whyNot = whyOtherModel(kept.about.model, model);
      if (whyNot) throw new Error(whyNot);
      await kept.change({ model, prices, ...(!kept.about.budget && { budget }) });
      this.#stop = {};
      this.#fetcher.resume(kept, { ...settings, ask: modelAt(port) });
    });
  }

  setBudget(budget: Budget): Promise<void> {
    return this.#inTurn(async () => {
      const kept = this.#kept;
      if (!kept) return;
      try {
        await kept.change({ budget });
      } catch (error) {
        this.#fetcher.pause();
        throw new Error(`The budget could not be saved. ${messageOf(error)}`);
      }
      this.#budgetChanged(kept);
    });
  }

  pause(): Promise<void> {
    return this.#inTurn(() => this.#fetcher.pause());
  }

  /** Gives up the replies under way, here or in the tab that this one is taking over from. */
  stopNow(): Promise<void> {
    return this.#inTurn(() => {
      if (!this.#kept || !this.#elsewhere) return this.#fetcher.stopNow();
      return notify(this.#kept.id, { type: "wanted", now: true });
    });
  }

  /** One thing at a time, in the order asked. The page is shown what came of it. */
  #inTurn(work: () => unknown): Promise<void> {
    const done = this.#turn
      .then(work)
      .catch((error) => {
        this.#stop = { error: messageOf(error) };
      })
      .then(() => this.#show());
    this.#turn = done;
    return done;
  }

  #take(kept: KeptComparison | undefined): void {
    this.#kept = kept;
    this.#table = this.#readAt = this.#elsewhere = undefined;
    this.#stop = {};
    if (kept) notify(kept.id, { type: "following" });
  }

  #budgetChanged(kept: KeptComparison): void {
    this.#stop = { error: this.#stop.error };
    this.#fetcher.restart(kept);
  }

  async #refresh(): Promise<void> {
    const head = await latestHead();
    const isGone = head ? head.id !== this.#kept?.id : this.#kept?.isStored && !this.#kept.unstored;
    if (isGone && this.#fetcher.isQuiet) this.#take(head && (await KeptComparison.read(head.id)));
    const kept = this.#kept;
    if (!kept) return;
    if (head?.id === kept.id) {
      const isNewBudget = JSON.stringify(head.about.budget) !== JSON.stringify(kept.about.budget);
      kept.about = head.about;
      kept.isStored = true;
      if (isNewBudget) this.#budgetChanged(kept);
    }
    const length = head?.length ?? 0;
    if (this.#table && (this.#readAt === length || this.#elsewhere || !this.#fetcher.isQuiet)) return;
    this.#table = await kept.readTable();
    this.#readAt = length;
  }

  #refreshSoon(): void {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    setTimeout(() => {
      this.#isRefreshDue = false;
      void this.#inTurn(async () => {
        const before = this.#table && repliesIn(this.#table);
        await this.#refresh();
        // Another tab has gone on, so why this one stopped is no longer news.
        if (this.#table && repliesIn(this.#table) !== before) this.#stop = {};
      });
    }, REFRESH_MS);
  }

  #hear(notice: Notice, id: string): void {
    const isOurs = id === this.#kept?.id;
    if (notice.type === "changed" || notice.type === "deleted") this.#refreshSoon();
    else if (isOurs && notice.type === "progress") this.#follow(id, notice.progress as Told);
    else if (!isOurs || !this.#kept?.isHeld) return;
    else if (notice.type === "following") this.#show();
    else if (notice.type === "wanted") void (notice.now ? this.stopNow() : this.pause());
  }

  #follow(id: string, { table, ...progress }: Told): void {
    if (this.#kept?.isHeld) return;
    // A tab that closes says nothing, but its lock is freed.
    if (!this.#elsewhere && progress.phase !== "idle")
      void whenFree(id, new AbortController().signal).then(
        () => id === this.#kept?.id && this.#follow(id, { phase: "idle" }),
      );
    this.#elsewhere = progress.phase === "idle" ? undefined : progress;
    this.#table = table ?? this.#table;
    if (this.#elsewhere) this.#stop = {};
    void this.#inTurn(() => (this.#elsewhere ? undefined : this.#refresh()));
  }

  #show(): void {
    clearTimeout(this.#timer);
    if (this.#snapshot) this.#table = tableOf(this.#snapshot());
    this.#timer = this.#snapshot = undefined;
    const [kept, table, here] = [this.#kept, this.#table, this.#fetcher.progress()];
    if (kept?.isHeld) this.#elsewhere = undefined;
    if (kept && (kept.isHeld || this.#hasTold)) {
      // What is not stored stays in this tab.
      const told: Told = kept.isHeld ? { ...here, table: kept.fault ? undefined : table } : { phase: "idle" };
      notify(kept.id, { type: "progress", progress: told });
      this.#hasTold = kept.isHeld;
    }
    this.onState({
      shown: kept && table && { id: kept.id, about: kept.about, task: kept.problems[0]?.task ?? "", table },
      here,
      elsewhere: this.#elsewhere,
      whyUnsaved: kept?.memory ? "This browser gives the page no storage." : kept?.fault,
      ...this.#stop,
    });
  }
}
