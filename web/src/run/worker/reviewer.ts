import type { Coverage, Document, Result, Run, ThoughtGraph } from "thoughtgraph";
import { attempt } from "../../../../common/attempt";
import { type Decision, matchDecisions } from "../../merge/decisions";
import type { Review } from "../state";

const NO_REVIEW: Review = { applied: [], unmatched: [] };

/** Applies decisions to a run's result, and works again only when one of the two has changed. */
export class Reviewer {
  #last: { result: Result; decisions: string; review: Review } | undefined;

  constructor(private readonly tg: ThoughtGraph) {}

  reviewOf(run: Run, result: Result, decisions: Decision[] = []): Review {
    if (decisions.length === 0 || result.status === "waiting") return NO_REVIEW;
    const text = JSON.stringify(decisions);
    if (this.#last?.result !== result || this.#last.decisions !== text) {
      const made = attempt(() => this.#apply(run, result, decisions));
      this.#last = { result, decisions: text, review: made.ok ? made.value : { ...NO_REVIEW, failure: made.message } };
    }
    return this.#last.review;
  }

  #apply(run: Run, result: Result, decisions: Decision[]): Review {
    const merge = result as { answer: string; evidence: Coverage };
    const { applied, unmatched } = matchDecisions(decisions, merge.evidence);
    if (applied.length === 0) return { applied, unmatched };
    return { applied, unmatched, merge: this.tg.reviewMerge(this.#documentsOf(run), merge, applied) };
  }

  #documentsOf(run: Run): Document[] {
    const { task, input } = run.problem();
    const description = this.tg.describeTasks().find(({ name }) => name === task);
    return Object(input)[description?.inputs.find(({ kind }) => kind === "documents")?.name ?? ""];
  }
}
