import { type AnyProblem, load, type Usage } from "thoughtgraph";
import { type Attempt, messageOf } from "../attempt";

addEventListener("message", async ({ data }: MessageEvent<AnyProblem>) => {
  const answer: Attempt<Usage> = await load()
    .then((tg) => ({ ok: true as const, value: tg.estimate(data) }))
    .catch((error) => ({ ok: false, message: messageOf(error) }));
  postMessage(answer);
});
