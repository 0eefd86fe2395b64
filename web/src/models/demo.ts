import type { Model } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { type ModelChoice, modelCode } from "./source";

const SEED = 1;
const ERROR_RATE = 0.15;
const DELAY_MS = { least: 120, most: 520 };

export const instantDemoModel: Model = simulatedModel({ seed: SEED, errorRate: ERROR_RATE });

/** Takes its time, so that one sees the graph grow. */
const demoModel: Model = async (request) => {
  await new Promise((resolve) =>
    setTimeout(resolve, DELAY_MS.least + Math.random() * (DELAY_MS.most - DELAY_MS.least)),
  );
  return instantDemoModel(request);
};

export const demoChoice: ModelChoice = {
  kind: "demo",
  label: "Demo (simulated)",
  model: demoModel,
  concurrency: 8,
  code: modelCode("testing", "simulatedModel", [`seed: ${SEED}`, `errorRate: ${ERROR_RATE}`]),
};
