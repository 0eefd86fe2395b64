// What the manual's samples take as given. No request leaves the process: the simulated model answers every fetch.
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";

const model = simulatedModel();

async function fetch(_url, { body }) {
  const { text } = await model({ id: "", prompt: JSON.parse(body).messages.at(-1).content });
  return Response.json({ choices: [{ message: { content: text }, finish_reason: "stop" }] });
}

Object.assign(globalThis, { tg: await load(), solve, model, fetch, apiKey: "not-a-key" });
