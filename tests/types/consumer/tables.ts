import { type ExtractedRow, load, type Model, type QuotedCell, solve } from "thoughtgraph";
import { z } from "zod";
import { typeOf } from "./expect.js";

declare const model: Model;
const tg = await load();

interface Ticket {
  id: number;
  body: string;
}
declare const items: Ticket[];
const one = await solve({ task: "classification", input: { items, labels: ["bug", "billing"] } }, { model });
typeOf(one.answer).is<("bug" | "billing" | null)[]>();
typeOf(one.evidence?.unsure).is<number[] | undefined>();
const several = tg.createRun({ task: "classification", input: { items, labels: { a: "", b: "" }, multiple: true } });
typeOf(several.result().answer).is<(("a" | "b")[] | null)[]>();
// @ts-expect-error 'labels' is missing
solve({ task: "classification", input: { items } }, { model });

const documents = ["text", { name: "a.pdf", text: "text" }];
const schema = z.object({ party: z.array(z.string()), rent: z.number().optional(), kind: z.enum(["shop", "flat"]) });
const typed = await solve({ task: "extraction", input: { documents, schema } }, { model });
typeOf(typed.answer[0].party).is<string[] | null>();
typeOf(typed.answer[0].rent).is<number | null>();
typeOf(tg.createRun({ task: "extraction", input: { documents, schema } }).result().answer[0].kind).is<
  "shop" | "flat" | null
>();
typeOf(typed.evidence?.cells).is<QuotedCell[] | undefined>();
tg.estimate({ task: "extraction", input: { documents, schema } });

const plain = { type: "object", properties: { party: { type: "string" } } };
typeOf((await solve({ task: "extraction", input: { documents, schema: plain } }, { model })).answer).is<
  ExtractedRow[]
>();
