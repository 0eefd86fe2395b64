// A slow model's delays for `got` on 128 numbers.
import { seededRandom } from "./inputs.mjs";

const MEDIAN_MS = 40;
const SIGMA = 0.7;

/** Log-normal, in the whole milliseconds that timers keep. */
export function latenciesOf(ids, seed) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return new Map([...ids].sort().map((id) => [id, Math.round(MEDIAN_MS * Math.exp(SIGMA * normal()))]));
}

/** The least time that the graph allows: a step takes as long as its slowest sample, and a merge needs both halves. */
export function criticalPath(latencies) {
  const step = (name) => Math.max(...[...latencies].filter(([id]) => id.startsWith(`${name}#`)).map(([, ms]) => ms));
  const finish = (first, count) => {
    if (count === 1) return step(`parts[${first}]/sort`);
    const place = `merges[${first}-${first + count - 1}]`;
    const halves = Math.max(finish(first, count / 2), finish(first + count / 2, count / 2));
    return halves + step(`${place}/merge`) + step(`${place}/refine`);
  };
  return step("split") + finish(0, 8);
}
