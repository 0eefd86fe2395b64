import { simulatedModel } from "thoughtgraph/testing";

export const range = (count) => Array.from({ length: count }, (_, i) => i);
export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);
export const digits = (count) => range(count).map((i) => (i * i * 7 + i * 3 + (i >> 2)) % 10);

const COUNTRIES = ["Peru", "Oman", "South Sudan", "Sudan", "Fiji"];
export const travelText = (sentences) =>
  range(sentences)
    .map((i) => `On day ${i + 1} the ship called at ${COUNTRIES[(i * i + i * (i % 3)) % 5]} for water.`)
    .join(" ");

export const leases = (count) =>
  range(count).map((i) => `Rent is due monthly.\nShed ${"ABCDEFGHIJ"[i]} costs $${120 + i} to heat.`);

export const inputOf = {
  sorting: (size) => ({ numbers: digits(size) }),
  set_intersection: (size) => ({ set1: range(size).map((i) => i * 3), set2: range(size).map((i) => (size - i) * 2) }),
  keyword_counting: (size) => ({ text: travelText(size) }),
  doc_merge: (size) => ({ documents: leases(size) }),
};

export const problemOf = (task, size, method, more) => ({ task, method, input: inputOf[task](size), ...more });

/** The faultless simulated model, but for the requests that `override` answers. */
export function modelWith(override) {
  const faultless = simulatedModel();
  return async (request) => (await override(request)) ?? faultless(request);
}

/** Answers all that is pending, round after round, and gives the number of rounds. */
export async function finish(run, model = simulatedModel()) {
  let rounds = 0;
  for (; run.pending().length > 0; rounds++) {
    for (const request of run.pending()) run.answer(request.id, await model(request));
  }
  return rounds;
}

export function seeded(seed) {
  return (below) => {
    seed = (seed * 48271 + 11) % 2147483647;
    return seed % below;
  };
}

export const hasCode = (code, part) => (error) => {
  if (error.name === "ThoughtGraphError" && error.code === code && (!part || part.test(error.message))) return true;
  throw error;
};
