// A stand-in for a capable model with a matter of taste to judge. It never breaks the format, but it puts items that
// are near equal in a different order each time.
import { createHash } from "node:crypto";

/** The items of a ranking prompt. */
export const shownIn = (prompt) =>
  [...prompt.slice(prompt.lastIndexOf("\nCriterion:")).matchAll(/^\[\d+\] (.*)$/gm)].map((match) => match[1]);

/** A number from the standard normal distribution, the same for the same key. */
function normal(key) {
  const bytes = createHash("sha1").update(key).digest();
  const [u, v] = [0, 4].map((at) => (bytes.readUInt32BE(at) + 0.5) / 2 ** 32);
  return Math.sqrt(-2 * Math.log(u)) * Math.cos(2 * Math.PI * v);
}

/** What an item is worth. No prompt shows it, so an estimate cannot know the order. */
export const worthOf = (item) => normal(item);

export const titles = (count, seed) =>
  Array.from({ length: count }, (_, i) => `Title ${Math.round(1e6 + 1e5 * normal(`${seed} ${i}`))}, part ${i}`);

/** Sees each item's worth with an error of deviation `noise`, and favours the first in a prompt by as much. */
export const noisyJudge =
  (noise, worth = worthOf) =>
  async ({ prompt }) => {
    const shown = shownIn(prompt);
    const seen = shown.map((item, i) => worth(item) + noise * (normal(`${i} ${prompt}`) - i / shown.length));
    return JSON.stringify({ ranking: shown.map((_, i) => i + 1).sort((a, b) => seen[b - 1] - seen[a - 1]) });
  };
