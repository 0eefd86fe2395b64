// npm run eval -- TASK DATA [options]. Run alone, it uses dist/ as it is. See docs/evaluation.md.
import { ThoughtGraphError } from "thoughtgraph";
import { help, readArguments } from "./eval/arguments.mjs";
import { readRows, selectRows } from "./eval/data.mjs";
import { checkRows, evaluate } from "./eval/evaluate.mjs";
import { summary } from "./eval/report.mjs";
import { openSource } from "./eval/source.mjs";
import { loadTask } from "./eval/task.mjs";
import { attempt, Failure } from "./lib/process.mjs";

const waitsForReplies = 2;

await attempt(async () => {
  const settings = readArguments(process.argv.slice(2));
  if (!settings) return console.log(help);
  const { taskName, data, options } = settings;
  const task = await loadTask(taskName);
  const all = await readRows(data, taskName, task);
  const rows = settings.rows ? selectRows(all, settings.rows) : all;
  await checkRows(task, rows, settings);

  /** @type {import("./eval/source.mjs").Source | undefined} */
  let source;
  try {
    source = openSource(settings, settings.maxTokens ?? task.maxTokens);
    const attempts = await evaluate(task, rows, settings, source);
    if (attempts) {
      const given = options ? `, with ${JSON.stringify(options)}` : "";
      console.log(`\n${taskName} on ${data}, rows ${settings.rows ?? `0-${all.length - 1}`}${given}`);
      console.log(`Model: ${source.describe()}\n\n${summary(task, attempts)}`);
    } else {
      process.exitCode = waitsForReplies;
    }
  } catch (error) {
    throw error instanceof ThoughtGraphError ? new Failure(error.message) : error;
  } finally {
    await source?.close?.();
  }
});
