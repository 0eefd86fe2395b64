// The commands. Those of the built-in tasks are made from the tasks' descriptions.
import { statSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { load } from "thoughtgraph";
import { messageOf } from "../common/attempt.js";
import { EXIT, ProblemError, UsageError } from "./exit.js";
import { addJobFlags, addReadingFlags, type Flags } from "./flags.js";
import { jobInFile } from "./job-file.js";
import { inCommandWords, say } from "./messages.js";
import { perform } from "./perform.js";
import { addTaskFlags, jobOfTask } from "./task-command.js";

/** What serve.mjs has. */
export interface Playground {
  portIn(port: string): number;
  serve(port: number, journal: string): void;
}

const EXIT_HELP = `
Exit codes: ${EXIT.done} done, ${EXIT.incomplete} incomplete, ${EXIT.waiting} waiting, ${EXIT.error} an error, ${EXIT.usage} a wrong command line.
Run the same command again to go on after Ctrl+C, a crash or a budget.`;

function addReview(program: Command, playground: Playground): void {
  program
    .command("review")
    .description("Open a run's journal in the playground.")
    .argument("<journal>", "the file that the run named at its end")
    .option("-p, --port <number>", "as for the playground")
    .action((journal: string, { port }) => {
      if (!statSync(journal, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no journal "${journal}".`);
      playground.serve(playground.portIn(port), journal);
    });
}

/** Gives the exit code. */
export async function main(args: string[], playground: Playground): Promise<number> {
  // A reader that goes away, as `head` does, must not stop a run that is being paid for. `print` sees its own errors.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const tg = await load();
  const program = new Command("thoughtgraph").exitOverride().configureHelp({ helpWidth: 100 });
  program.showHelpAfterError("Usage: see --help.");
  let code: number = EXIT.done;

  for (const task of tg.describeTasks()) {
    if (!task.command) continue;
    const command = program.command(task.command).description(`${task.title}. ${task.purpose}`);
    command.argument("[files...]", "files or folders; standard input if there are none, or for -");
    addTaskFlags(command, task);
    addReadingFlags(command, task);
    addJobFlags(command).addHelpText("after", EXIT_HELP);
    command.action(async (paths: string[], flags: Flags) => {
      code = await perform(tg, task.command as string, flags, task.answer, () => jobOfTask(task, paths, flags));
    });
  }

  const run = program.command("run").description("Run a problem, or a task of your own, from a JSON file.");
  run.argument("<file>", "a problem, { task, input }, or the definition of a JSON task");
  run.option("--input <key=value...>", "sets a key of the input to a text, or with key=@file to a file's text");
  addJobFlags(run).addHelpText("after", EXIT_HELP);
  run.action(async (path: string, flags: Flags) => {
    const job = await jobInFile(tg, path, flags);
    code = await perform(tg, "run", flags, job.kind, async () => job);
  });

  addReview(program, playground);
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    say(`error: ${error instanceof ProblemError ? error.message : inCommandWords(messageOf(error))}`);
    return error instanceof UsageError ? EXIT.usage : EXIT.error;
  }
}
