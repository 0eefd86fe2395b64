// Why a thought won or lost. A run records only each thought's fate, so the rivals are found among its relatives.
import type { Thought } from "thoughtgraph";
import { plural } from "../ui/plural";
import { type Family, winningScores } from "./family";
import { STATUS_MEANINGS } from "./Mark";
import { scoreText } from "./names";

export interface Reason {
  text: string;
  /** Those that were chosen over it. */
  winners: Thought[];
}

type Direction = ReturnType<typeof winningScores>;

const childrenOf = (family: Family, { id }: Thought) => family.children.get(id) ?? [];
const parentsOf = (family: Family, { parents }: Thought) => parents.flatMap((id) => family.byId.get(id) ?? []);
const isCorrection = ({ operation }: Thought) => operation === "validate_and_improve";
const correctionsOf = (family: Family, thought: Thought) =>
  childrenOf(family, thought).filter((child) => isCorrection(child) && child.state);

function beforeCorrections(family: Family, thought: Thought): Thought {
  const [parent] = parentsOf(family, thought);
  return parent && isCorrection(thought) ? beforeCorrections(family, parent) : thought;
}

function afterCorrections(family: Family, thought: Thought): Thought {
  const correction = correctionsOf(family, thought).at(-1);
  return correction ? afterCorrections(family, correction) : thought;
}

/** The others of its step. A correction competes in the place of the thought that it corrects. */
function siblingsOf(family: Family, thought: Thought): Thought[] {
  const own = beforeCorrections(family, thought);
  const ofCard = family.byStep.get(family.names.cardId(own.step)) ?? [];
  return ofCard.filter((each) => each.step === own.step && each !== own).map((each) => afterCorrections(family, each));
}

/** One that won its step may be beaten later, by what was made from it. */
const wentOn = (family: Family, thought: Thought) => thought.kept || childrenOf(family, thought).length > 0;

const winsByCheck = (winner: Thought, loser: Thought) => winner.valid === true && loser.valid !== true;

function canBeat(winner: Thought, loser: Thought, direction: Direction): boolean {
  if (winner.status === "rejected" || winner.status === "waiting") return false;
  if (winsByCheck(winner, loser) || !direction || winner.score === undefined || loser.score === undefined) return true;
  return direction === "Lower" ? winner.score <= loser.score : winner.score >= loser.score;
}

/** Empty for one that had no rivals: it was corrected, or failed a check, or code had no use for it. */
function winnersOver(family: Family, loser: Thought, direction: Direction): Thought[] {
  const isRanked = ({ score, valid }: Thought) => score !== undefined || valid !== undefined;
  const isReply = loser.requestId !== undefined && loser.part === undefined;
  if (correctionsOf(family, loser).length > 0 || !(isRanked(loser) || isReply)) return [];
  const winnersAmong = (rivals: Thought[]) =>
    rivals
      .filter((each) => wentOn(family, each) && canBeat(each, loser, direction))
      .sort((a, b) => Number(b.kept) - Number(a.kept));
  const siblings = siblingsOf(family, loser);
  const nearest = wentOn(family, loser)
    ? [...childrenOf(family, loser).filter(isRanked), ...siblings.filter(({ kept }) => kept)]
    : siblings;
  const winners = winnersAmong(nearest);
  return winners.length > 0
    ? winners
    : winnersAmong(parentsOf(family, beforeCorrections(family, loser)).filter(isRanked)).slice(0, 1);
}

function withoutRivals(family: Family, thought: Thought): Reason {
  const winners = correctionsOf(family, thought);
  if (winners.length > 0) return { text: "It did not pass its check, so a correction took its place.", winners };
  if (thought.score !== undefined) return { text: "A thought of another step was chosen over it.", winners };
  if (thought.valid === false) return { text: "It failed its check, so it went no further.", winners };
  if (thought.notes.some(({ code }) => code === "not_checked"))
    return { text: "It could not be checked, so it went no further.", winners };
  return { text: "It had no rival. The task's code found nothing more to do with it.", winners };
}

function tieRule(family: Family, won: Thought, lost: Thought): string {
  const [winner, loser] = [beforeCorrections(family, won), beforeCorrections(family, lost)];
  if (loser.parents.includes(winner.id)) return "A tie here keeps the one that was there before.";
  if (winner.parents.includes(loser.id)) return "A tie here goes to the newer one.";
  return (winner.sample ?? 0) < (loser.sample ?? 0) ? "A tie goes to the earlier reply." : "";
}

function whyBeaten(family: Family, loser: Thought, winner: Thought): string {
  const lead = `It lost to “${family.names.thought(winner)}”`;
  if (winsByCheck(winner, loser)) return `${lead}, which passed its check. That counts before any score.`;
  if (winner.score === undefined) return `${lead}, which the task's code chose.`;
  if (loser.score === undefined) return `${lead}, which has a score. This one got none.`;
  if (winner.score === loser.score)
    return `${lead}. Both scored ${scoreText(loser.score)}. ${tieRule(family, winner, loser)}`;
  return `${lead}, which scored ${scoreText(winner.score)} against its ${scoreText(loser.score)}.`;
}

function whyKept(family: Family, winner: Thought, direction: Direction): string {
  const relatives = [...siblingsOf(family, winner), ...parentsOf(family, winner), ...childrenOf(family, winner)];
  const losers = relatives.filter(
    (each) => each.status === "beaten" && winnersOver(family, each, direction).includes(winner),
  );
  if (losers.length === 0) return STATUS_MEANINGS.kept;
  const lead = `It was chosen over ${plural(losers.length, "other")}`;
  if (losers.every((loser) => winsByCheck(winner, loser))) return `${lead}, since it passed its check.`;
  if (winner.score === undefined) return `${lead} by the task's code.`;
  const tied = losers.filter((loser) => loser.score === winner.score && !winsByCheck(winner, loser));
  if (tied.length === 0) return `${lead} for its score.`;
  const rules = new Set(tied.map((loser) => tieRule(family, winner, loser)));
  return [
    `${lead}${tied.length < losers.length ? `, ${tied.length} of them` : ""} with the same score.`,
    ...rules,
  ].join(" ");
}

export function reasonFor(family: Family, thought: Thought): Reason {
  const { status, state } = thought;
  const direction = winningScores(family);
  const winners = status === "beaten" ? winnersOver(family, thought, direction) : [];
  const [winner] = winners;
  if (winner) return { text: whyBeaten(family, thought, winner).trim(), winners };
  if (status === "beaten") return withoutRivals(family, thought);
  if (status === "kept") return { text: whyKept(family, thought, direction).trim(), winners };
  if (status !== "rejected") return { text: STATUS_MEANINGS[status], winners };
  const fault = state ? "It failed its step's check" : "No answer could be read from its reply";
  return { text: `${fault}, so nothing was made from it.`, winners };
}

/** `counted` is what a built-in task's code counts in a score. */
export function scoreMeaning(family: Family, { id, score }: Thought, counted: string | undefined): string {
  if (score === undefined) return "";
  const isRated = family.judgements.get(id)?.some(({ kind }) => kind === "score");
  if (counted && !isRated) {
    const fraction = Number.isInteger(score) ? "" : " Its fraction stands for what code can only doubt.";
    return `The score counts the ${counted}, so lower is better.${fraction}`;
  }
  const direction = winningScores(family);
  const source = isRated ? "the model's ratings, below" : "the task's own scoring";
  return `The score comes from ${source}.${direction ? ` ${direction} is better.` : ""}`;
}
