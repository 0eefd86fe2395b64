import { type AnyProblem, load, type ThoughtGraph, type Usage } from "thoughtgraph";
import { type Attempt, messageOf } from "../attempt";

function estimate(tg: ThoughtGraph, subject: AnyProblem | string): Usage {
  if (typeof subject !== "string") return tg.estimate(subject);
  const run = tg.openRun(subject);
  try {
    return tg.estimate(run);
  } finally {
    run.dispose();
  }
}

addEventListener("message", async ({ data }: MessageEvent<AnyProblem | string>) => {
  const answer: Attempt<Usage> = await load()
    .then((tg) => ({ ok: true as const, value: estimate(tg, data) }))
    .catch((error) => ({ ok: false, message: messageOf(error) }));
  postMessage(answer);
});
