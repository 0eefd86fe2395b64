// npm run eval -- TASK DATA [options]. Run alone, it uses dist/ as it is. See docs/evaluation.md.
import { ThoughtGraphError } from "thoughtgraph";
import { help, readArguments } from "./eval/arguments.mjs";
import { readRows, selectRows } from "./eval/data.mjs";
import { checkRows, evaluate } from "./eval/evaluate.mjs";
import { recordedSource } from "./eval/recorded-source.mjs";
import { Recording } from "./eval/recording.mjs";
import { summary } from "./eval/report.mjs";
import { serverAt } from "./eval/servers.mjs";
import { loadTask } from "./eval/task.mjs";
import { attempt, Failure } from "./lib/process.mjs";

await attempt(async () => {
  const settings = readArguments(process.argv.slice(2));
  if (!settings) return console.log(help);
  const task = await loadTask(settings.taskName);
  const all = await readRows(settings.data, settings.taskName);
  const rows = settings.rows ? selectRows(all, settings.rows) : all;
  await checkRows(task, rows, settings);
  const { url, model: name, maxTokens = task.maxTokens } = settings;
  if (!url || !name) throw new Failure("Give --url and --model.");
  try {
    const server = serverAt({ url, name, maxTokens, apiKey: process.env.THOUGHTGRAPH_API_KEY });
    const source = recordedSource(server, new Recording(settings.record), maxTokens);
    const attempts = await evaluate(task, rows, settings, source);
    if (attempts) console.log(`\n${source.describe()}\n\n${summary(task, attempts)}`);
  } catch (error) {
    throw error instanceof ThoughtGraphError ? new Failure(error.message) : error;
  }
});
