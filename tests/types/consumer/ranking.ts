import { type Item, load, type Model, type Problem, type RankingProblem, solve, type Tasks } from "thoughtgraph";
import { typeOf } from "./expect.js";

declare const model: Model;
const tg = await load();
const criterion = "most urgent first";

// Strings give strings, also where they are literals.
const literals = { task: "ranking", input: { items: ["a", "b"], criterion } } as const;
typeOf((await solve(literals, { model })).answer).is<string[]>();
typeOf(tg.createRun(literals).result().answer).is<string[]>();
declare const ofTexts: Problem<"ranking">;
declare const answer: Tasks["ranking"]["answer"];
typeOf(ofTexts.input.items).is<readonly string[]>();
typeOf((await solve(ofTexts, { model })).answer).is<string[]>();
typeOf(answer).is<string[]>();

// Rows keep their type. An interface has no index signature.
interface Ticket {
  id: number;
  subject: string;
}
declare const items: readonly Ticket[];
const ranked = await solve({ task: "ranking", input: { items, criterion, columns: ["subject"], top: 3 } }, { model });
typeOf(ranked.answer).is<Ticket[]>();
typeOf(ranked.evidence?.tied).is<number[] | undefined>();
const run = tg.createRun({ task: "ranking", input: { items, criterion }, method: "io", options: { retries: 1 } });
typeOf((await solve(run, { model })).answer).is<Ticket[]>();
typeOf(tg.createRun({ task: "ranking", input: { items: [{ id: 1 }], criterion } }).result().answer).is<
  { id: number }[]
>();
declare const mixed: RankingProblem<Item>;
typeOf((await solve(mixed, { model })).answer).is<Item[]>();
tg.estimate({ task: "ranking", input: { items, criterion, columns: ["subject"] } });

// @ts-expect-error Type 'number' is not assignable
solve({ task: "ranking", input: { items: [1], criterion } }, { model });
// @ts-expect-error 'column' does not exist
tg.createRun({ task: "ranking", input: { items: ["a"], criterion, column: ["subject"] } });
