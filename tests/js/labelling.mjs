import { solve } from "thoughtgraph";
import { range } from "./problems.mjs";

export const LABELS = ["billing", "bug", "other"];
export const labelOf = (text) => LABELS.find((label) => text.includes(label));
export const tickets = (count) => range(count).map((i) => `Ticket ${i} is about ${LABELS[(i * i + (i >> 1)) % 3]}`);

/** The items of a prompt, in its order. */
export const itemsIn = (prompt) => [...prompt.matchAll(/^\[\d+\] (.*)$/gm)].map(([, text]) => text);

/** A model that gives each item `label(text, place)`, and leaves it out for `undefined`. */
export const labeller =
  (label = labelOf) =>
  async ({ prompt }) =>
    JSON.stringify({
      items: itemsIn(prompt)
        .map((text, place) => ({ item: place + 1, label: label(text, place) }))
        .filter((entry) => entry.label !== undefined),
    });

/** The result, with the requests that it took. */
export async function classify(input, model = labeller(), options = undefined) {
  const requests = [];
  const watched = (request) => {
    requests.push(request);
    return model(request, requests.length);
  };
  const problem = { task: "classification", input: { labels: LABELS, ...input }, options };
  return { ...(await solve(problem, { model: watched, concurrency: 1 })), requests };
}
