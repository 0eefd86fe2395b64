import { type AnyProblem, load, type ThoughtGraph, type Usage } from "thoughtgraph";
import { type Attempt, messageOf } from "../../../common/attempt";
import { totalOf } from "../usage";

/** A problem, several to add up, or the rest of a saved run. */
export type Subject = AnyProblem | AnyProblem[] | string;

function estimate(tg: ThoughtGraph, subject: Subject): Usage {
  if (Array.isArray(subject)) return totalOf(subject.map((problem) => tg.estimate(problem)));
  if (typeof subject !== "string") return tg.estimate(subject);
  const run = tg.openRun(subject);
  try {
    return tg.estimate(run);
  } finally {
    run.dispose();
  }
}

addEventListener("message", async ({ data }: MessageEvent<Subject | Blob>) => {
  const answer: Attempt<Usage> = await load()
    .then(async (tg) => ({
      ok: true as const,
      value: estimate(tg, data instanceof Blob ? JSON.parse(await data.text()) : data),
    }))
    .catch((error) => ({ ok: false, message: messageOf(error) }));
  postMessage(answer);
});
