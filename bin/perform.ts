// One job, from its flags to its exit code. All that can be checked is checked before the first request.
import type { AnswerKind, AnyProblem, Note, Result, ThoughtGraph } from "thoughtgraph";
import { ThoughtGraphError } from "thoughtgraph";
import { solveByBatch } from "./batch.js";
import { batchFormatOf } from "./batch-formats.js";
import { EXIT, ProblemError, UsageError } from "./exit.js";
import type { Flags, Format } from "./flags.js";
import type { Job } from "./job.js";
import { outlookOf, solveLive } from "./live.js";
import { say, sayNotes, shellWord, usageInWords } from "./messages.js";
import { isSimulated, modelsOf, noModelError } from "./models.js";
import { contentOf, formatFor, jsonOf } from "./output.js";
import { inShort } from "./reading.js";
import { journalPath, makeWorkspace, setAside } from "./workspace.js";
import { checkTargets, print, writeWhole } from "./writing.js";

type Solver = (problem: AnyProblem, journal: string) => Promise<Result>;

function solverFor(tg: ThoughtGraph, flags: Flags): Solver {
  if (flags.batch || flags.take) {
    const format = batchFormatOf(flags);
    return (problem, journal) => solveByBatch(tg, problem, format, journal, flags);
  }
  if (flags.budget?.cost !== undefined && !flags.prices)
    throw new UsageError(
      "A budget in dollars needs the model's prices for a million tokens, such as --prices 0.40,1.60",
    );
  const models = modelsOf(flags);
  return (problem, journal) => solveLive(tg, problem, models, journal, flags);
}

function simulationNote(tg: ThoughtGraph, { task }: AnyProblem): Note {
  const limit = tg.describeTasks().find(({ name }) => name === task)?.simulationLimit;
  const message = "The model is simulated: a stand-in that follows rules, and says nothing about a real one.";
  return { code: "simulated", message: limit ? `${message} It ${limit}.` : message };
}

async function estimate(tg: ThoughtGraph, { problem }: Job, journal: string, flags: Flags): Promise<void> {
  const { spent, rest } = await outlookOf(tg, problem, flags.fresh ? "" : journal, flags.prices);
  if (spent.replies > 0) say(`So far: ${usageInWords(spent)}. This is for the rest.`);
  await print(`${flags.json ? JSON.stringify(rest, null, 2) : usageInWords(rest)}\n`);
  say(
    `That is with a model that makes no mistakes and does not reason aloud.${flags.prices ? "" : " --prices adds the cost."}`,
  );
}

function waitingWords({ notes }: Result, flags: Flags): string {
  if (flags.batch) return "When the batch has ended, run the same command with --take RESULTS.";
  if (flags.take)
    return "Run the same command with --batch FILE for the next batch, or without --take to ask the model.";
  const isShort = notes.some(({ code }) => code === "budget");
  return isShort
    ? "The budget does not cover the next request. Run the same command with a larger one to go on."
    : "Run the same command to go on.";
}

async function deliver(job: Job, result: Result, format: Format, journal: string, { output, json }: Flags) {
  const whole = () => jsonOf(job, result, journal);
  const content = async () => (format === "json" ? whole() : contentOf(job, result, format, output !== undefined));
  // Half an answer must not take the place of a file, nor go down a pipe.
  const hasAnswer = result.status !== "waiting";
  if (hasAnswer && output !== undefined) writeWhole(output, await content());
  if (json) await print(whole());
  else if (hasAnswer && output === undefined) await print(await content());
}

function checkProblem(tg: ThoughtGraph, { problem, isFromFile }: Job): void {
  try {
    tg.createRun(problem).dispose();
  } catch (error) {
    if (!(error instanceof ThoughtGraphError)) throw error;
    if (isFromFile) throw new ProblemError(error.message);
    throw error.code === "invalid_argument" ? new UsageError(error.message) : error;
  }
}

export async function perform(
  tg: ThoughtGraph,
  command: string,
  flags: Flags,
  kind: AnswerKind,
  readJob: () => Promise<Job>,
): Promise<number> {
  if (flags.output === "-") flags.output = undefined;
  const format = formatFor(kind, flags);
  const solver = flags.estimate ? undefined : solverFor(tg, flags);
  const job = await readJob();
  if (isSimulated(flags)) job.notes.push(simulationNote(tg, job.problem));
  sayNotes(inShort(job.notes));
  checkProblem(tg, job);
  const journal = journalPath(command, job.problem, flags);
  const inputs = [...job.inputFiles, ...(flags.take ?? [])];
  checkTargets({ "-o": flags.output, "--batch": flags.batch, "--journal": journal }, inputs);
  if (!solver) return estimate(tg, job, journal, flags).then(() => EXIT.done);

  if (!(flags.model || flags.batch || flags.take) && tg.estimate(job.problem).replies > 0) throw noModelError();
  if (!flags.journal) makeWorkspace();
  const aside = flags.fresh && (await setAside(journal));
  if (aside) say(`The earlier journal is now ${aside}. Leave --fresh out from now on, or this run is set aside too.`);
  const run = await solver(job.problem, journal).catch((error) => {
    // Only a run that had begun gives its replies back.
    if (error.saved) error.message += "\nThe same command goes on from the replies so far.";
    throw error;
  });
  const unreadable = job.notes.filter(({ code }) => code === "unreadable_file");
  const status = run.status === "done" && unreadable.length > 0 ? "incomplete" : run.status;
  const result: Result = { ...run, status, notes: [...job.notes, ...run.notes] };
  await deliver(job, result, format, journal, flags);

  const used = usageInWords(result.usage);
  if (status === "waiting") {
    say(`Waiting, after ${used}. ${waitingWords(run, flags)}`);
    return EXIT.waiting;
  }
  if (flags.quiet && status === "done") return EXIT.done;
  say(`${status === "done" ? "Done" : "Incomplete"}: ${used}.${flags.output ? ` Wrote ${flags.output}.` : ""}`);
  // A step that was skipped is tried again or named by another note.
  sayNotes([...unreadable, ...run.notes.filter(({ code }) => code !== "step_skipped")]);
  say(`To review it: thoughtgraph review ${shellWord(journal)}`);
  return EXIT[status];
}
