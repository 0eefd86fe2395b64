import { type JsonTaskDefinition, load, type Model, solve } from "thoughtgraph";
import headline from "../../../examples/headline.json" with { type: "json" };
import { typeOf } from "./expect.js";

declare const model: Model;
const tg = await load();

const shorten = tg.defineTask({
  name: "shorten",
  start: (input: { text: string; words: number }) => ({ ...input, draft: "" }),
  prompter: {
    generatePrompt: (_, { text, words }) => `In ${words.toFixed()} words: ${text}`,
    improvePrompt(state) {
      typeOf(state.draft).is<string>();
      typeOf(state.feedback).is<string | undefined>();
      // @ts-expect-error Property 'title' does not exist
      return state.title;
    },
  },
  parser: {
    parseGenerateAnswer: (_, texts) => texts.map((draft) => ({ draft })),
    parseImproveAnswer: (_, [draft]) => (draft ? { draft } : undefined),
  },
  checks: { short: ({ draft, words }) => draft.split(" ").length <= words || "Too long", spelt: async () => true },
  scorers: { length: ({ draft }) => draft.length },
  selectors: { first: (states) => states.slice(0, 1) },
  graph(graph, input) {
    typeOf(input).is<{ text: string; words: number }>();
    // @ts-expect-error Type '"length"' is not assignable to type '"short" | "spelt" | undefined'
    graph.validateAndImprove({ check: "length" });
    // @ts-expect-error Type '"short"' is not assignable to type '"length"'
    graph.score({ by: "short" });
    // @ts-expect-error Type '"last"' is not assignable to type '"first"'
    graph.map((each) => each.selector({ by: "last" }));
    return graph
      .generate({ samples: 3, check: "spelt", fallback: "first" })
      .repeat({ until: "short", times: 2 }, (round) => round.improve())
      .score({ by: "length" })
      .keepBestN({ best: "lowest" });
  },
  answer: ({ draft }) => draft,
});

const input = { text: "The ferry leaves at 7.", words: 3 };
typeOf((await solve({ task: shorten, input }, { model })).answer).is<string | null>();
const apart = { task: shorten, input };
typeOf(tg.createRun(apart).result().answer).is<string | null>();
typeOf((await solve({ task: "shorten", input }, { model })).answer).is<unknown>();
tg.estimate(apart);
// @ts-expect-error Property 'words' is missing
solve({ task: shorten, input: { text: "The ferry" } }, { model });

tg.defineTask({
  name: "unchecked",
  start: (text: string) => ({ text }),
  prompter: {},
  parser: {},
  // @ts-expect-error Type 'string' is not assignable to type 'undefined'
  graph: (graph) => graph.generate({ check: "short" }),
  answer: ({ text }) => text,
});

tg.defineTask({
  name: "misread",
  start: (text: string) => ({ text }),
  prompter: {},
  // @ts-expect-error Type 'number' is not assignable to type 'string'
  parser: { parseImproveAnswer: () => ({ text: 1 }) },
  graph: (graph) => graph.improve(),
  answer: ({ text }) => text,
});

const imported = tg.defineTask(headline);
typeOf((await solve({ task: imported, input: { article: "News" } }, { model })).answer).is<unknown>();
const written: JsonTaskDefinition = { name: "list", prompts: { generate: "{{topic}}" }, read: { reader: "json" } };
tg.defineTask(written);
// @ts-expect-error Did you mean to write 'generate'?
tg.defineTask({ name: "list", prompts: { generat: "{{topic}}" } });
// @ts-expect-error Property 'name' is missing
tg.defineTask({ prompts: { generate: "{{topic}}" } });

const stepped = tg.defineTask({
  name: "stepped",
  start: (_: { text: string }) => ({ city: "" }),
  steps: {
    find: {
      request: (_, { input }) => ({ prompt: input.text, schema: { type: "string" } }),
      read: (_, { value }) => ({ city: String(value) }),
    },
    judge: { request: ([{ city }]) => `Is ${city} a city?` },
  },
  graph(graph) {
    // @ts-expect-error Type '"fnid"' is not assignable
    graph.generate({ step: "fnid" });
    return graph.generate({ step: "find" }).validateAndImprove({ step: "judge", tries: 0 });
  },
  answer: ({ city }) => city,
  evidence: ({ city }, _, { input }) => input.text.indexOf(city),
});
const found = await solve({ task: stepped, input: { text: "Lyon" } }, { model, judge: model });
typeOf(found.answer).is<string | null>();
typeOf(found.evidence).is<number | undefined>();
tg.defineTask({ name: "json_steps", steps: { generate: { prompt: "{{topic}}", schema: { type: "string" } } } });
