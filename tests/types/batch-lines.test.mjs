// Compiles the lines of our batches, and the results that the tests give back, against the providers' own SDKs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { load } from "thoughtgraph";
import { anthropicBatch, openAIBatch } from "thoughtgraph/models";
import { anthropicResults, openAIResults } from "../package/batch-lines.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const tg = await load();
const requests = tg
  .describeTasks()
  .flatMap(({ name, examples }) => tg.createRun({ task: name, input: examples[0].input }).pending().slice(0, 1));

const SDKS = "../../../tests/package/node_modules";
const TYPES = `import type { BatchCreateParams as OpenAIBatch } from "${SDKS}/openai/resources/batches.js";
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming } from "${SDKS}/openai/resources/chat/completions.js";
import type { BatchCreateParams, MessageBatchIndividualResponse } from "${SDKS}/@anthropic-ai/sdk/resources/messages/batches.js";
// OpenAI's SDK types the body and the endpoint of a line, but not the line.
type OpenAILine = { custom_id: string; method: "POST"; url: OpenAIBatch["endpoint"]; body: ChatCompletionCreateParamsNonStreaming };
// A result may lack keys that are always there, but may have none that are not.
type Some<T> = T extends (infer Item)[] ? Some<Item>[] : T extends object ? { [Key in keyof T]?: Some<T[Key]> } : T;
`;

/** The compiler's complaints about each value as its type. */
function complaints(values) {
  const folder = join(root, "build/types/batches");
  mkdirSync(folder, { recursive: true });
  const lines = values.map(([value, type], at) => `export const v${at}: ${type} = ${JSON.stringify(value)};`);
  writeFileSync(join(folder, "lines.ts"), TYPES + lines.join("\n"));
  const compilerOptions = { noEmit: true, strict: true, module: "nodenext", skipLibCheck: true, types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const args = ["node_modules/typescript/bin/tsc", "--pretty", "false", "-p", folder];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  return stdout + stderr;
}

test("each task's requests, and the results, have the SDKs' types", () => {
  const settings = [{ model: "any" }, { model: "any", system: "Be exact.", maxTokens: 500 }];
  const linesOf = (format) => settings.flatMap((options) => requests.map((each) => format(options).request("a", each)));
  assert.ok(requests.some(({ schema }) => schema));
  const values = [
    ...linesOf(openAIBatch).map((line) => [line, "OpenAILine"]),
    [{ requests: linesOf(anthropicBatch) }, "BatchCreateParams"],
    [openAIResults.succeeded("a", "text").response.body, "ChatCompletion"],
    ...Object.values(anthropicResults).map((make) => [make("a", "text"), "Some<MessageBatchIndividualResponse>"]),
  ];
  assert.equal(complaints(values), "");
});

test("a key that the SDK does not have is noticed", () => {
  const line = anthropicBatch({ model: "any", extraBody: { made_up: 1 } }).request("a", requests[0]);
  assert.match(complaints([[line, "BatchCreateParams.Request"]]), /made_up/);
});
