// `thoughtgraph review` serves a journal beside the page, and prints an address that names it.
import { nextBudget } from "../run/next-budget";
import { Session } from "../run/session";
import { stage } from "../run/stage";

export const REVIEW_PREFIX = "#review=";

/** Imports the journal as a saved run, and shows it. */
export async function openReviewLink(hash: string): Promise<void> {
  const [, token, file] = /^([\w-]+)\/([^/]+)$/.exec(hash.slice(REVIEW_PREFIX.length)) ?? [];
  const response = token ? await fetch(`./review/${token}/${file}`) : undefined;
  if (!response?.ok)
    throw new Error("This address is of an earlier `thoughtgraph review`. Run that command again for a new one.");
  const origin = { text: await response.text(), name: decodeURIComponent(file ?? ""), budget: nextBudget() };
  await stage({ session: await Session.open(origin) });
}
