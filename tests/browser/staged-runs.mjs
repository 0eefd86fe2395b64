// Runs made here and opened in the page, so that a test knows every thought and reply.
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";

/** Runs a problem to its end, or for `replies` replies. */
export async function runOf(problem, { model = simulatedModel({ seed: 1, errorRate: 0.3 }), replies } = {}) {
  const run = (await load()).createRun(problem);
  await solve(run, { model, concurrency: 1, budget: replies ? { replies } : undefined });
  return run;
}

export async function openSaved(playground, t, text, options = {}) {
  const page = await playground.open(t, { hash: "#saved", reducedMotion: "reduce", ...options });
  await page.getByRole("heading", { name: "Saved runs" }).waitFor();
  const file = { name: "run.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").last().setInputFiles(file);
  await page.getByRole("application").waitFor();
  return page;
}

export const digits = (count) => Array.from({ length: count }, (_, i) => (i * 7919 + i ** 3 + (i >> 2)) % 10);
