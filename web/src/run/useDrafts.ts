import { useCallback, useEffect, useState } from "react";
import { builtInTasks } from "../tasks";
import { type Draft, draftOf, formTask } from "./draft";
import { type Example, examplesOf } from "./examples";
import { type Drafts, storeDrafts, storedDrafts } from "./stored-drafts";
import { lastLoss, lossesAfter } from "./undo";

export function draftFrom(example: Example): Draft {
  return { ...draftOf(example), example: example.title };
}

function firstDraft(task: string): Draft {
  return draftFrom(examplesOf(formTask(task))[0]);
}

export function useDrafts() {
  const [drafts, setDrafts] = useState<Drafts>(
    () => storedDrafts() ?? { current: firstDraft(builtInTasks()[0]?.name ?? ""), others: {} },
  );

  useEffect(() => {
    const keep = () => storeDrafts(drafts);
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  }, [drafts]);

  const change = useCallback((make: (current: Draft, others: Drafts["others"]) => Draft, cause?: string) => {
    setDrafts(({ current, others, losses = [] }) => {
      const all = { ...others, [current.task]: current };
      const next = make(current, all);
      return {
        current: next,
        others: { ...all, [next.task]: undefined },
        losses: lossesAfter(losses, all[next.task] ?? next, next, cause),
      };
    });
  }, []);

  const chooseTask = useCallback((task: string) => change((_, others) => others[task] ?? firstDraft(task)), [change]);

  const { current, losses = [] } = drafts;
  const loss = lastLoss(losses, current.task);
  const undo = () =>
    loss && setDrafts({ ...drafts, current: loss.before, losses: losses.filter((each) => each !== loss) });
  const dismissLosses = () =>
    setDrafts({ ...drafts, losses: losses.filter(({ before }) => before.task !== current.task) });

  return { draft: current, change, chooseTask, loss, undo, dismissLosses };
}

/** A change that takes away what the user gave must say so in `cause`. It can then be undone. */
export type ChangeDraft = (make: (current: Draft) => Draft, cause?: string) => void;
