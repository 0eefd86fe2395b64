// What `solve` does before the driver takes over: it makes the run, and opens its journal.
import { contextTokensForAll, leavesContextOpen } from "./context.js";
import { type Compile, loadCore } from "./core.js";
import { Driver } from "./driver.js";
import { JournalLink } from "./journal.js";
import { plainProblem } from "./own-tasks.js";
import type { Result } from "./problems.js";
import { CoreRun } from "./run.js";
import { checkOptions, type SolveOptions } from "./solve-options.js";

/** Nothing if the servers do not tell, or if the caller stops first. */
async function learnContext({ model, judge = model, signal, pause }: SolveOptions): Promise<number | undefined> {
  if (signal?.aborted || pause?.aborted) return undefined;
  const asking = new AbortController();
  const stop = () => asking.abort();
  for (const each of [signal, pause]) each?.addEventListener("abort", stop);
  const tokens = await contextTokensForAll([model, judge], asking.signal);
  for (const each of [signal, pause]) each?.removeEventListener("abort", stop);
  return tokens;
}

async function solveProblem(compile: Compile, given: unknown, options: SolveOptions): Promise<Result> {
  const core = await loadCore(compile);
  const { problem, defined } = plainProblem(given);
  const run = CoreRun.empty(core, defined);
  let isGuessed = false;
  const create = async () => {
    let sized = problem;
    if ((options.model.limits || options.judge?.limits) && leavesContextOpen(problem)) {
      const contextTokens = await learnContext(options);
      isGuessed = contextTokens === undefined;
      if (!isGuessed) sized = { ...problem, options: { ...problem.options, contextTokens } };
    }
    run.call("create", [sized]);
  };
  try {
    if (!options.journal) return await create().then(() => Driver.of(run).solve(options));
    const link = await JournalLink.open(run, options.journal, problem ?? {}, create);
    // The server may only be down, and its context must count once it is back.
    link.isProvisional = isGuessed;
    link.closesWithSolve = true;
    return await Driver.of(run).solve(options);
  } finally {
    run.dispose();
  }
}

async function solveRun(run: CoreRun, options: SolveOptions): Promise<Result> {
  const { journal } = options;
  const driver = Driver.of(run);
  if (journal && journal !== run.journal?.journal) {
    // An earlier call that is stopping may still hold this very file.
    if (run.link?.closesWithSolve && !driver.isSolving) await run.link.closed;
    const link = await JournalLink.open(run, journal, null, () => {});
    link.closesWithSolve = true;
  }
  return driver.solve(options);
}

/** @internal */
export async function solveWith(compile: Compile, problem: unknown, options: SolveOptions): Promise<Result> {
  checkOptions(options);
  return problem instanceof CoreRun ? solveRun(problem, options) : solveProblem(compile, problem, options);
}
