import { load, type Model, type Reply, type State, solve, ThoughtGraphError } from "thoughtgraph";
import { compare, generateProblems, problemsFromTable } from "thoughtgraph/compare";
import { readDocument, readNumberList, readTable } from "thoughtgraph/files";
import { anthropic, gemini, openAICompatible } from "thoughtgraph/models";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";
import { typeOf } from "./expect.js";

const tg = await load();
const model = simulatedModel({ seed: 1, errorRate: 0 });

export const models: Model[] = [
  openAICompatible({ baseURL: "http://localhost:11434/v1", model: "a", fetch }),
  anthropic({ model: "a", apiKey: "key" }),
  gemini({ model: "a", apiKey: "key" }),
  async ({ prompt, signal }) => (signal?.aborted ? { text: "", truncated: true } : prompt),
];
// @ts-expect-error Property 'baseURL' is missing
openAICompatible({ model: "a" });

const parser = new tg.KeywordCountingParser({ reading: "tolerant", onNote: (note) => note.code });
typeOf(parser.parseGenerateAnswer({ current: "" }, ["{}"])).is<State[]>();
typeOf(parser.stripAnswerJson("{}")).is<string>();
// @ts-expect-error Property 'stripAnswerJson' does not exist
new tg.SortingParser().stripAnswerJson("{}");

const found = tg.readNumbers("[1]");
if (found.value) typeOf(found.span.start).is<number>();
typeOf(await readDocument(new Blob(["text"]))).is<string>();

try {
  await solve(
    { task: "sorting", input: { numbers: await readNumberList(new Uint8Array(), { column: 0 }) } },
    {
      model,
      signal: AbortSignal.timeout(1000),
      pause: AbortSignal.timeout(500),
      journal: fileJournal("job.jsonl"),
      budget: { replies: 20 },
      onEvent: (event) => event.type === "reply" && typeOf(event.reply).is<Reply>(),
    },
  );
} catch (error) {
  if (error instanceof ThoughtGraphError) typeOf(error.saved).is<string | undefined>();
}

for (const problem of generateProblems("sorting")) typeOf((await solve(problem, { model })).answer).is<number[]>();
await compare({ problems: problemsFromTable(await readTable("numbers\n1")), methods: ["io"], model });
