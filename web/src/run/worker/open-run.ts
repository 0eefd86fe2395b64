import type { Budget, Reply, Result, RunRequest, TextChange, ThoughtGraph } from "thoughtgraph";
import type { Correction } from "thoughtgraph/files";
import { attempt, messageOf } from "../../../../common/attempt";
import { readJournal } from "../../journal/database";
import { StoredJournal } from "../../journal/journals";
import type { Decision } from "../../merge/decisions";
import type { RunLabels } from "../../store/about";
import { journalFile, type RunFile, runFile } from "../../store/run-file";
import { without } from "../../table/corrections";
import { ChangeWriter } from "../../worker/changes";
import { modelAt } from "../../worker/model-port";
import { budgetWithEdits, type Edit, editOf, FREE_OF_CHARGE, newEdit, usageWithoutEdits } from "../edits";
import type { Review, RunContent, RunState, SourceSettings, Update } from "../state";
import { Fetcher } from "./fetcher";
import type { Keeper } from "./keeper";
import { OtherTabs } from "./other-tabs";
import { Pacer } from "./pacer";
import { Reviewer } from "./reviewer";
import { SoFar } from "./so-far";

/** Does what the page asks of its open run, and tells it what has changed. */
export class OpenRun {
  readonly #tg: ThoughtGraph;
  readonly #keeper: Keeper;
  readonly #reviewer: Reviewer;
  readonly #send: (update: Update) => Promise<void>;
  readonly #otherTabs: OtherTabs;
  readonly #changes = new ChangeWriter();
  readonly #view = new Pacer(() => this.#inTurn(() => this.#publish()));
  readonly #soFar = new SoFar(() => this.#view.ask());
  readonly #fetcher = new Fetcher({
    onReply: ({ label, simulated }) => this.#credit(label, simulated),
    onProgress: () => this.#view.ask(),
    onRunChanged: () => {
      this.#hasRunChanged = true;
      this.#view.ask();
    },
    onEnd: () => void this.save(),
  });
  #turn: Promise<unknown> = Promise.resolve();
  /** What the page was last sent. */
  #shown: { result?: Result; review?: Review } = {};
  #hasRunChanged = true;
  #hasStoreChanged = true;
  #takingOver: { cancel: AbortController; done: Promise<void> } | undefined;
  /** Counts the pauses, each of which calls off a Resume that has not yet begun. */
  #pauses = 0;

  constructor(tg: ThoughtGraph, keeper: Keeper, send: (update: Update) => Promise<void>) {
    this.#tg = tg;
    this.#reviewer = new Reviewer(tg);
    this.#keeper = keeper;
    this.#send = send;
    this.#otherTabs = new OtherTabs(keeper.id, () => keeper.savedId, {
      progress: () => this.#fetcher.progress(),
      onProgress: () => this.#view.ask(),
      onChanged: () => {
        this.#hasStoreChanged = true;
        // The writer hears only of changes to `about`, and a lower budget must not wait.
        if (keeper.isWriter) void this.#view.now();
        else this.#view.ask();
      },
      onDeleted: () => {
        keeper.markDeleted();
        void this.stopNow();
      },
      onWanted: (now) => void this.#handOver(now),
    });
  }

  show(): Promise<void> {
    return this.#view.now();
  }

  async resume(settings: SourceSettings, port: MessagePort): Promise<void> {
    const model = modelAt(port);
    const pauses = this.#pauses;
    try {
      await this.#write(async () => {
        await this.#keeper.save();
        if (!this.#keeper.maySpend || pauses !== this.#pauses) return model.close();
        this.#fetcher.resume(this.#keeper.run, { ...settings, model }, this.#budget());
      });
    } catch (error) {
      model.close();
      if (pauses === this.#pauses) throw error;
    }
  }

  async takeOver(): Promise<void> {
    const pauses = this.#pauses;
    await this.#write(async () => {}).catch((error) => {
      if (pauses === this.#pauses) throw error;
    });
  }

  async pause(): Promise<void> {
    this.#pauses++;
    this.#takingOver?.cancel.abort();
    const quiet = this.#fetcher.pause();
    await Promise.all([quiet, this.#view.now()]);
  }

  async stopNow(): Promise<void> {
    await Promise.all([this.#fetcher.stopNow(), this.pause()]);
  }

  hurryOtherTab(): void {
    this.#otherTabs.hurry();
  }

  async setBudget(budget: Budget): Promise<void> {
    await this.#inTurn(async () => {
      this.#fetcher.changeBudget(this.#keeper.run, this.#budget(budget));
      await this.#keeper.changeAbout({ budget });
    });
    await this.#view.now();
  }

  /** `prompt` is the one that the user saw. An edit in another tab may have put another in its place. */
  paste(ids: string[], prompt: string, text: string): Promise<void> {
    return this.#write(async () => {
      const { run } = this.#keeper;
      const waiting = new Set(run.pending().flatMap((request) => (request.prompt === prompt ? request.id : [])));
      if (!ids.every((id) => waiting.has(id))) throw new Error("That prompt no longer needs a reply.");
      for (const id of ids) run.answer(id, text);
      this.#keeper.markChanged();
      await this.#credit("pasting", false);
    });
  }

  replace(id: string, prompt: string, text: string): Promise<void> {
    return this.#write(async () => {
      const request = this.#requestWith(id, prompt);
      const { edits = [] } = this.#keeper.about;
      await this.#putReply(id, { text }, editOf(edits, request) ? edits : [...edits, newEdit(request)]);
    });
  }

  /** Undoes all the edits of a reply. The replies that followed from it come back with their prompts. */
  restore(id: string, prompt: string): Promise<void> {
    return this.#write(async () => {
      const { edits = [] } = this.#keeper.about;
      const edit = editOf(edits, this.#requestWith(id, prompt));
      if (edit)
        await this.#putReply(
          id,
          edit.original,
          edits.filter((each) => each !== edit),
        );
    });
  }

  /** Takes the place of any earlier decision on its subject. One that cannot be applied is refused. */
  decide(decision: Decision): Promise<void> {
    return this.#changeReview(({ decisions: earlier = [] }) => {
      const decisions = [...earlier.filter(({ subject }) => subject !== decision.subject), decision];
      const { result } = this.#shown;
      const failure = result && this.#reviewer.reviewOf(this.#keeper.run, result, decisions).failure;
      if (failure) throw new Error(failure);
      return { decisions };
    });
  }

  undo(subjects: string[]): Promise<void> {
    const undone = new Set(subjects);
    return this.#changeReview(({ decisions = [] }) => ({
      decisions: decisions.filter(({ subject }) => !undone.has(subject)),
    }));
  }

  /** Takes the place of any earlier correction of its cell. */
  correct(correction: Correction): Promise<void> {
    return this.#changeReview(({ corrections = [] }) => ({
      corrections: [...without(corrections, [correction]), correction],
    }));
  }

  uncorrect(undone: Correction[]): Promise<void> {
    return this.#changeReview(({ corrections = [] }) => ({ corrections: without(corrections, undone) }));
  }

  changesBetween(before: string, after: string): TextChange[] {
    return this.#tg.changesBetween(before, after);
  }

  /** Tries again to store what could not be. */
  save(): Promise<void> {
    return this.#change(async () => {});
  }

  savedText(): string {
    return this.#keeper.run.save();
  }

  referenceGraph(): string {
    return this.#keeper.run.exportReferenceGraph();
  }

  async toFile(): Promise<RunFile> {
    const { id, run, about, fault } = this.#keeper;
    const saved = attempt(() => run.save());
    if (saved.ok) return runFile(about, saved.value);
    const journal = fault?.isUnsaved ? undefined : await readJournal(id);
    if (!journal) throw new Error(saved.message);
    return journalFile(about.title, journal.lines);
  }

  async close(): Promise<void> {
    await this.stopNow();
    await this.#inTurn(() => this.#keeper.handOver());
  }

  /** So that nothing is shown between a change and its storing. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Makes a change, stores it and shows it. */
  async #change(work: () => Promise<void>): Promise<void> {
    try {
      await this.#inTurn(async () => {
        this.#hasRunChanged = true;
        await work();
        await this.#keeper.save();
      });
    } finally {
      await this.#view.now();
    }
  }

  /** The same for a change that only the journal's writer may make. */
  async #write(work: () => Promise<void>): Promise<void> {
    const isFollower = () => this.#keeper.hasJournal && !this.#keeper.isWriter;
    if (isFollower() && this.#keeper.fault?.cause !== "deleted") await this.#takeOver();
    await this.#change(async () => {
      if (isFollower()) throw new Error(this.#keeper.fault?.message ?? "Another tab has taken the run over.");
      await work();
    });
  }

  /** Any tab may review, so the change is made to what is stored now. */
  async #changeReview(change: (earlier: RunLabels) => Partial<RunLabels>): Promise<void> {
    await this.#inTurn(async () => {
      await this.#refresh();
      await this.#keeper.changeAbout(change(this.#keeper.about));
    });
    await this.#view.now();
  }

  #requestWith(id: string, prompt: string): RunRequest {
    const request = this.#keeper.run.requests().find((each) => each.id === id && each.prompt === prompt);
    if (!request?.notes) throw new Error("The run no longer has that prompt.");
    return request;
  }

  async #putReply(id: string, reply: Reply, edits: Edit[]): Promise<void> {
    const keeper = this.#keeper;
    keeper.run.replace(id, { ...reply, usage: FREE_OF_CHARGE });
    keeper.markChanged();
    await keeper.changeAbout({ edits, editCount: (keeper.about.editCount ?? 0) + 1 });
  }

  /** As the engine must be told it. */
  #budget(budget = this.#keeper.about.budget): Budget {
    return budgetWithEdits(budget, this.#keeper.about.editCount);
  }

  async #credit(label: string, simulated: boolean): Promise<void> {
    const { about } = this.#keeper;
    if (about.sources.includes(label)) return;
    await this.#keeper.changeAbout({ sources: [...about.sources, label], simulated: about.simulated || simulated });
  }

  #takeOver(): Promise<void> {
    if (this.#takingOver) return this.#takingOver.done;
    const cancel = new AbortController();
    const take = async () => {
      // The lock is waited for out of turn, so that this tab goes on following meanwhile.
      const journal = new StoredJournal(this.#keeper.id, { takeOver: cancel.signal });
      await journal.lock();
      await this.#inTurn(() => this.#keeper.takeOver(journal));
      this.#otherTabs.progress = undefined;
    };
    const done = take().finally(() => {
      this.#takingOver = undefined;
      this.#view.ask();
    });
    this.#takingOver = { cancel, done };
    this.#view.ask();
    return done;
  }

  async #handOver(now: boolean): Promise<void> {
    if (!this.#keeper.isWriter) return;
    await (now ? this.stopNow() : this.pause());
    this.#fetcher.stop = undefined;
    await this.#inTurn(async () => this.#fetcher.isQuiet && this.#keeper.handOver());
  }

  async #refresh(): Promise<void> {
    const keeper = this.#keeper;
    const before = JSON.stringify(keeper.about.budget);
    this.#hasStoreChanged = false;
    const { editCount } = keeper.about;
    if ((await keeper.refresh()) || keeper.about.editCount !== editCount) this.#hasRunChanged = true;
    if (JSON.stringify(keeper.about.budget) !== before) this.#fetcher.changeBudget(keeper.run, this.#budget());
  }

  async #publish(): Promise<void> {
    const keeper = this.#keeper;
    let content: RunContent | undefined;
    let soFar: string | undefined;
    let progress = this.#fetcher.progress();
    try {
      if (this.#hasStoreChanged) await this.#refresh();
      progress = this.#fetcher.progress();
      if (this.#hasRunChanged) content = this.#look();
      const isAtRest = progress.phase === "idle" && (keeper.isWriter || !this.#otherTabs.progress);
      soFar = this.#soFar.take(keeper.run, (content ?? this.#shown).result?.status === "waiting", isAtRest);
    } catch (error) {
      // As when memory runs out. Nothing may be spent on a run that the user cannot see.
      void this.#fetcher.pause();
      this.#fetcher.stop = { cause: "failure", message: `The run cannot be shown. ${messageOf(error)}` };
    }
    if (keeper.isWriter) await this.#store(content?.result);
    const state: RunState = {
      ...((!keeper.isWriter && this.#otherTabs.progress) || progress),
      id: keeper.savedId,
      about: keeper.about,
      stop: this.#fetcher.stop,
      fault: keeper.fault,
      awaitsReplies: this.#fetcher.awaitsReplies,
      elsewhere: !keeper.isWriter && this.#otherTabs.progress !== undefined,
      takingOver: this.#takingOver !== undefined,
    };
    this.#otherTabs.tell();
    const result = content?.result ?? this.#shown.result;
    const review = result && this.#reviewer.reviewOf(keeper.run, result, keeper.about.decisions);
    const isNewReview = review !== this.#shown.review;
    this.#shown = { result, review };
    await this.#send({
      state,
      changes: content && this.#changes.write(content),
      review: isNewReview ? JSON.stringify(review) : undefined,
      soFar,
    });
  }

  /** After a look at the run, so that what the page gets is either stored or said not to be. */
  async #store(result: Result | undefined): Promise<void> {
    const keeper = this.#keeper;
    await keeper.save();
    if (!keeper.maySpend && this.#fetcher.progress().phase === "running") void this.pause();
    const summary = result && { status: result.status, replies: result.usage.replies };
    const { status, replies } = keeper.about;
    if (summary && keeper.maySpend && (summary.status !== status || summary.replies !== replies))
      await keeper.changeAbout(summary);
  }

  #look(): RunContent {
    const { run, about } = this.#keeper;
    this.#hasRunChanged = false;
    this.#soFar.markChanged();
    const counted = run.result();
    const result = { ...counted, usage: usageWithoutEdits(counted.usage, about.editCount) };
    return { thoughts: run.thoughts(), requests: run.requests(), steps: run.steps(), result };
  }
}
