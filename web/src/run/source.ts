import type { Model } from "thoughtgraph";
import { instantDemoModel } from "../models/demo";
import type { ModelChoice } from "../models/ModelPicker";
import type { SourceSettings } from "./state";

/** Where fetched replies come from. */
export interface Source extends SourceSettings {
  identity: string;
  model: Model;
}

const DEMO_PAUSE_MS = 600;
/** After about this many replies the pauses shorten, so that a large demo still ends soon. */
const DEMO_SLOW_REPLIES = 60;

/** The simulated model answers at once, and nobody could watch the graph grow. */
function paced(model: Model): Model {
  let asked = 0;
  return async (request) => {
    const pause = DEMO_PAUSE_MS * (0.5 + Math.random()) * Math.min(1, (DEMO_SLOW_REPLIES / ++asked) ** 2);
    await new Promise((resolve) => setTimeout(resolve, pause));
    return model(request);
  };
}

/** Nothing for pasting, or until the model is set up. */
export function sourceOf({ kind, label, identity, model, concurrency, prices }: ModelChoice): Source | undefined {
  const simulated = kind === "demo";
  return (
    model && { label, identity, simulated, model: simulated ? paced(instantDemoModel) : model, concurrency, prices }
  );
}
