import { type Coverage, load, type Model, type Problem, type Span, solve, type Tasks } from "thoughtgraph";
import { typeOf } from "./expect.js";

declare const model: Model;
declare const saved: string;
const tg = await load();
const numbers = [8, 3, 5];

// The answer and the evidence follow the task.
const sorted = await solve({ task: "sorting", input: { numbers }, method: "got" }, { model });
typeOf(sorted.answer).is<number[]>();
const common = await solve({ task: "set_intersection", input: { set1: numbers, set2: [3] } }, { model });
typeOf(common.answer).is<number[]>();
const counted = await solve({ task: "keyword_counting", input: { text: "Peru" }, method: "got4" }, { model });
typeOf(counted.answer).is<Record<string, number>>();
typeOf(counted.evidence?.positions.Peru).is<Span[] | undefined>();
const merged = await solve({ task: "doc_merge", input: { documents: ["a", "b"] } }, { model });
typeOf(merged.answer).is<string>();
typeOf(merged.evidence).is<Coverage | undefined>();
const ranked = await solve({ task: "ranking", input: { items: ["a"], criterion: "best first" } }, { model });
typeOf(ranked.answer).is<string[]>();

// @ts-expect-error Type 'string' is not assignable to type 'number'
solve({ task: "sorting", input: { numbers: ["8"] } }, { model });
// @ts-expect-error 'text' does not exist in type '{ numbers: readonly number[]; }'
solve({ task: "sorting", input: { text: "8 3 5" } }, { model });
// @ts-expect-error Property 'set2' is missing
solve({ task: "set_intersection", input: { set1: numbers } }, { model });
// @ts-expect-error Type '"got"' is not assignable to type '"auto" | "io" | undefined'
solve({ task: "ranking", input: { items: ["a"], criterion: "best first" }, method: "got" }, { model });
// @ts-expect-error Did you mean '"got"'?
solve({ task: "sorting", input: { numbers }, method: "got4" }, { model });
// @ts-expect-error Did you mean to write 'method'?
solve({ task: "sorting", input: { numbers }, methods: "got" }, { model });
// @ts-expect-error Property 'model' is missing
solve({ task: "sorting", input: { numbers } }, {});
// @ts-expect-error Property 'criterion' is missing
tg.createRun({ task: "ranking", input: { items: ["a"] } });
// @ts-expect-error 'text' does not exist in type '{ numbers: readonly number[]; }'
tg.estimate({ task: "sorting", input: { text: "8 3 5" } });

// Declared apart from the call, its words widen to `string`. It compiles, and the answer is unknown.
const apart = { task: "sorting", input: { numbers }, method: "got", reading: "strict" };
typeOf((await solve(apart, { model })).answer).is<unknown>();
tg.createRun(apart);
tg.estimate(apart);

// Each of these keeps the task.
const constant = { task: "sorting", input: { numbers: [8, 3] }, method: "got" } as const;
typeOf((await solve(constant, { model })).answer).is<number[]>();
const satisfying = { task: "sorting", input: { numbers } } satisfies Problem;
typeOf((await solve(satisfying, { model })).answer).is<number[]>();
declare const either: Problem<"sorting" | "doc_merge">;
typeOf((await solve(either, { model })).answer).is<number[] | string>();
typeOf((await solve(JSON.parse(saved), { model })).answer).is<unknown>();

async function answerTo<Name extends keyof Tasks>(problem: Problem<Name>): Promise<Tasks[Name]["answer"]> {
  tg.createRun(problem);
  return (await solve(problem, { model })).answer;
}
typeOf(await answerTo({ task: "sorting", input: { numbers } })).is<number[]>();

const run = tg.createRun({ task: "sorting", input: { numbers } });
typeOf(run.result().answer).is<number[]>();
typeOf((await solve(run, { model })).answer).is<number[]>();
typeOf((await solve(tg.openRun(saved), { model })).answer).is<unknown>();
typeOf((await solve(tg.openRun<number[]>(saved), { model })).answer).is<number[]>();
typeOf(tg.createRun(run.problem()).result().answer).is<unknown>();
solve({ ...run.problem(), graph: run.graph() }, { model });
tg.estimate(run);
// @ts-expect-error Argument of type 'string' is not assignable
solve(saved, { model });
