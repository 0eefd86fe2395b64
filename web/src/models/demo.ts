import type { Model } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { type ModelChoice, modelCode } from "./source";

const SEED = 1;
const ERROR_RATE = 0.15;

/** Answers at once. The Run view adds pauses, so that one sees the graph grow. */
export const instantDemoModel: Model = simulatedModel({ seed: SEED, errorRate: ERROR_RATE });

export const demoChoice: ModelChoice = {
  kind: "demo",
  label: "Demo (simulated)",
  identity: "demo",
  model: instantDemoModel,
  concurrency: 8,
  code: modelCode("testing", "simulatedModel", [`seed: ${SEED}`, `errorRate: ${ERROR_RATE}`]),
};
