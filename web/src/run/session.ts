import type { AnyProblem, Budget, Result, TextChange } from "thoughtgraph";
import type { Correction } from "thoughtgraph/files";
import { messageOf } from "../../../common/attempt";
import { notesInUsersWords } from "../graph/messages";
import { StepNames } from "../graph/names";
import { newJournalId } from "../journal/database";
import type { Decision } from "../merge/decisions";
import { providerWarning } from "../models/provider";
import { Observable } from "../observable";
import type { RunFile } from "../store/run-file";
import { descriptionOf } from "../tasks";
import { proxy, type Remote, transfer, wrap } from "../worker/calls";
import { ChangeReader } from "../worker/changes";
import { serveModel } from "../worker/model-port";
import type { Source } from "./source";
import type { Origin, Review, RunContent, RunState, Update } from "./state";
import type { Open } from "./worker/main";

type RemoteRun = Remote<Awaited<ReturnType<Open>>>;

export interface Snapshot extends RunState, RunContent {
  names: StepNames;
  review: Review;
  /** While the run waits, if its task can tell. It may lag behind the replies. */
  soFar?: { answer: unknown; evidence: unknown } | null;
  /** Why the last thing that the user asked for was not done. */
  refusal?: string;
  /** It was paused because the model's settings changed. */
  isOutdated?: boolean;
}

/** The page's side of the open run, which a worker of its own holds. */
export class Session {
  /** Unlike the run's id, it never changes. */
  readonly key = newJournalId();
  /** Set by the time that `open` settles. */
  readonly snapshot = new Observable<Snapshot>(undefined as never);
  problem!: AnyProblem;
  #run!: RemoteRun;
  #source: Source | undefined;
  #worded: { of: Result; result: Result } | undefined;
  readonly #changes = new ChangeReader<RunContent>();
  readonly #worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });

  private constructor(
    /** The user has just started it, rather than opened it. */
    readonly started: boolean,
  ) {}

  static async open(origin: Origin): Promise<Session> {
    const session = new Session("problem" in origin);
    try {
      await new Promise((resolve, reject) => {
        session.#worker.onerror = () => reject(new Error("The page could not start its worker. Reload it."));
        session.#open(origin).then(resolve, reject);
      });
    } catch (error) {
      session.#worker.terminate();
      throw error;
    }
    return session;
  }

  /** What leaving the run now would lose, if anything. */
  get risk(): string | undefined {
    const { about, fault, result, awaitsReplies } = this.snapshot.get();
    const hasWork = result.usage.replies > 0 || about.decisions?.length || about.corrections?.length;
    if (fault?.isUnsaved && fault.cause !== "deleted" && hasWork)
      return "The open run could not be saved. Leave it without exporting it?";
    if (awaitsReplies) return "The open run has replies under way, which Pause would wait for. Leave it without them?";
    return undefined;
  }

  /** Whether this model is the one that last worked on the run in this visit. */
  lastUsed(source: Source): boolean {
    return this.#source?.identity === source.identity;
  }

  resume(source: Source): void {
    const { model, identity, ...settings } = source;
    const port = serveModel(model);
    this.#source = source;
    providerWarning.set(undefined);
    this.#ask(this.#run.resume(settings, transfer(port, [port])));
  }

  takeOver(): void {
    this.#ask(this.#run.takeOver());
  }

  pause(): void {
    this.#ask(this.#run.pause());
  }

  /** No model may go on spending once the page shows other settings. */
  pauseForSettings(): void {
    if (!this.#source) return;
    const { phase, elsewhere, isOutdated } = this.snapshot.get();
    this.pause();
    this.#show({ isOutdated: isOutdated || (phase === "running" && !elsewhere) });
  }

  /** Gives up the replies under way, here or in the tab that this one is taking over from. */
  stopNow(): void {
    this.#ask(this.snapshot.get().takingOver ? this.#run.hurryOtherTab() : this.#run.stopNow());
  }

  /** Gives up the replies under way, and asks for them again. */
  askAgain(source: Source): void {
    this.#ask(this.#run.stopNow().then(() => this.#source === source && this.resume(source)));
    this.#source = source;
  }

  setBudget(budget: Budget): void {
    this.#ask(this.#run.setBudget(budget));
  }

  save(): void {
    this.#ask(this.#run.save());
  }

  /** Settles once the reply is stored and shown. So do `replace` and `restore`. */
  paste(ids: string[], prompt: string, text: string): Promise<void> {
    return this.#run.paste(ids, prompt, text);
  }

  replace(id: string, text: string): Promise<void> {
    return this.#run.replace(id, this.#promptOf(id), text);
  }

  restore(id: string): Promise<void> {
    return this.#run.restore(id, this.#promptOf(id));
  }

  decide(decision: Decision): Promise<void> {
    return this.#run.decide(decision);
  }

  undo(subjects: string[]): Promise<void> {
    return this.#run.undo(subjects);
  }

  correct(correction: Correction): Promise<void> {
    return this.#run.correct(correction);
  }

  uncorrect(corrections: Correction[]): Promise<void> {
    return this.#run.uncorrect(corrections);
  }

  changesBetween(before: string, after: string): Promise<TextChange[]> {
    return this.#run.changesBetween(before, after);
  }

  savedText(): Promise<string> {
    return this.#run.savedText();
  }

  referenceGraph(): Promise<string> {
    return this.#run.referenceGraph();
  }

  toFile(): Promise<RunFile> {
    return this.#run.toFile();
  }

  async close(): Promise<void> {
    await this.#run.close().catch(() => {});
    this.#worker.terminate();
  }

  /** Shows beside the run why something failed. */
  readonly report = (error: unknown): void => this.#show({ refusal: messageOf(error) });

  async #open(origin: Origin): Promise<void> {
    const receive = proxy(async (update: Update) => this.#receive(update));
    const setProblem = proxy(async (problem: AnyProblem) => {
      this.problem = problem;
    });
    if ("problem" in origin) this.problem = origin.problem;
    this.#run = await wrap<Open>(this.#worker)(origin, setProblem, receive);
    await this.#run.show();
    const { result, stop } = this.snapshot.get();
    if (!result) throw new Error(stop?.cause === "failure" ? stop.message : "The run cannot be shown.");
  }

  #promptOf(id: string): string {
    return this.snapshot.get().requests.find((request) => request.id === id)?.prompt ?? "";
  }

  #ask(done: Promise<unknown>): void {
    const { refusal, isOutdated } = this.snapshot.get();
    if (refusal || isOutdated) this.#show({ refusal: undefined, isOutdated: false });
    done.catch(this.report);
  }

  #receive({ state, changes, review, soFar }: Update): void {
    const content = changes && this.#changes.read(changes);
    this.#show({
      ...state,
      ...(review && { review: JSON.parse(review) }),
      ...(soFar && { soFar: JSON.parse(soFar) }),
      ...(content && this.#named(content)),
    });
  }

  #named(content: RunContent): RunContent & { names: StepNames } {
    const { steps, thoughts, result } = content;
    const names = new StepNames(steps, thoughts, descriptionOf(this.problem)?.steps);
    // The same result must stay the same object, or a large answer would be drawn anew.
    if (this.#worded?.of !== result)
      this.#worded = { of: result, result: { ...result, notes: notesInUsersWords(result.notes, names, thoughts) } };
    return { ...content, result: this.#worded.result, names };
  }

  #show(change: Partial<Snapshot>): void {
    this.snapshot.set({ ...this.snapshot.get(), ...change });
  }
}
