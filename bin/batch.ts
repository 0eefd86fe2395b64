// A run by files: the requests that wait are written out, and their results are taken back.
import {
  type AnyProblem,
  costOf,
  type Prices,
  type Reply,
  type Result,
  type Run,
  type RunRequest,
  type ThoughtGraph,
} from "thoughtgraph";
import type { BatchFormat, BatchResult } from "thoughtgraph/models";
import { fileJournal } from "thoughtgraph/node";
import { attempt } from "../common/attempt.js";
import { resultIn } from "./batch-formats.js";
import type { Flags } from "./flags.js";
import { counted, say } from "./messages.js";
import { readBytes } from "./sources.js";
import { hashOf } from "./workspace.js";
import { writeWhole } from "./writing.js";

const MOST_NAMED = 5;

/** It covers the prompt, so a result can reach no other. A request's own id has marks that providers refuse. */
const batchIdOf = ({ id, prompt }: RunRequest): string => hashOf(JSON.stringify([id, prompt])).slice(0, 40);

function resultsIn(path: string): BatchResult[] {
  const results: BatchResult[] = [];
  const unread: number[] = [];
  for (const [index, line] of new TextDecoder().decode(readBytes(path)).split("\n").entries()) {
    const json = attempt(() => JSON.parse(line));
    const result = json.ok ? resultIn(json.value) : undefined;
    if (result) results.push(result);
    else if (line.trim()) unread.push(index + 1);
  }
  if (unread.length === 0) return results;
  if (results.length === 0) throw new Error(`"${path}" holds no results of a batch. Is it the file of requests?`);
  const lines = `${unread.slice(0, MOST_NAMED).join(", ")}${unread.length > MOST_NAMED ? " and more" : ""}`;
  say(`${path}: ${counted(unread.length, "line")} could not be read as a result: line ${lines}.`);
  return results;
}

function priced(reply: Reply, prices: Prices | undefined): Reply {
  const { promptTokens, completionTokens, ...usage } = reply.usage ?? {};
  if (!prices || promptTokens === undefined || completionTokens === undefined) return reply;
  return { ...reply, usage: { cost: costOf({ ...usage, promptTokens, completionTokens }, prices), ...reply.usage } };
}

/** A request whose line has failed goes on waiting, so that the next batch has it again. */
function take(run: Run, paths: string[], prices: Prices | undefined): void {
  const results = paths.flatMap(resultsIn);
  const replies = new Map<string, Reply>();
  for (const { id, reply } of results) if (reply && !replies.has(id)) replies.set(id, reply);

  let taken = 0;
  // The files may hold several rounds. All are taken now, so that taking them again changes nothing.
  for (let before = -1; before < taken; ) {
    before = taken;
    for (const request of run.pending()) {
      const reply = replies.get(batchIdOf(request));
      if (!reply) continue;
      run.answer(request.id, priced(reply, prices));
      taken++;
    }
  }

  const known = new Set(run.requests().map(batchIdOf));
  const waiting = new Set(run.pending().map(batchIdOf));
  const foreign = results.filter(({ id }) => !known.has(id)).length;
  if (foreign > 0 && foreign === results.length)
    throw new Error("These results are of another run. Give the same files and flags as when the batch was written.");
  const earlier = [...replies.keys()].filter((id) => known.has(id)).length - taken;
  say(`Took ${counted(taken, "reply", "replies")}${earlier > 0 ? `; ${earlier} had been taken before` : ""}.`);
  const repeated = results.filter(({ id, reply }) => reply && reply.text !== replies.get(id)?.text).length;
  if (repeated > 0)
    say(`Passed over ${counted(repeated, "further reply", "further replies")}: a request's first one stands.`);
  if (foreign > 0) say(`Passed over ${counted(foreign, "result")} of another run.`);
  const failures = new Map(results.flatMap(({ id, failure }) => (failure && waiting.has(id) ? [[id, failure]] : [])));
  if (failures.size > 0) say(`${counted(failures.size, "request")} failed, and will be asked again:`);
  for (const failure of [...new Set(failures.values())].slice(0, MOST_NAMED)) say(`- ${failure}`);
}

/** With none waiting the file is left empty, so that an earlier round is not sent twice. */
function write(run: Run, path: string, format: BatchFormat): void {
  const pending = run.pending();
  const lines: string[] = [];
  let bytes = '{"requests":[]}'.length;
  for (const request of pending.slice(0, format.limits.requests)) {
    const line = JSON.stringify(format.request(batchIdOf(request), request));
    bytes += Buffer.byteLength(line) + 2;
    if (bytes > format.limits.bytes) break;
    lines.push(line);
  }
  // Anthropic takes a batch as the body of one request.
  const isBody = path.endsWith(".json") && /^\{"custom_id":"\w+","params"/.test(lines[0] ?? "");
  writeWhole(path, isBody ? `{"requests":[${lines.join(",\n")}]}\n` : lines.map((line) => `${line}\n`).join(""));
  if (pending.length > 0) say(`Wrote ${counted(lines.length, "request")} to ${path}.`);
  if (lines.length < pending.length)
    say(`${pending.length - lines.length} more did not fit, and go in the next batch.`);
}

export async function solveByBatch(
  tg: ThoughtGraph,
  problem: AnyProblem,
  format: BatchFormat,
  journal: string,
  flags: Flags,
): Promise<Result> {
  const { run, close } = await tg.openJournal(fileJournal(journal), problem);
  try {
    if (flags.take) take(run, flags.take, flags.prices);
    if (flags.batch) write(run, flags.batch, format);
    return run.result();
  } finally {
    await close();
  }
}
