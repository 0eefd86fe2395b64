import { useCallback, useEffect, useState } from "react";
import { builtInTasks } from "../tasks";
import { type Draft, draftOf, formTask } from "./draft";
import { type Example, examplesOf } from "./examples";
import { type Drafts, storeDrafts, storedDrafts } from "./stored-drafts";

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

  const change = useCallback((make: (current: Draft, others: Drafts["others"]) => Draft) => {
    setDrafts(({ current, others }) => {
      const all = { ...others, [current.task]: current };
      const next = make(current, all);
      return { current: next, others: { ...all, [next.task]: undefined } };
    });
  }, []);

  const chooseTask = useCallback((task: string) => change((_, others) => others[task] ?? firstDraft(task)), [change]);

  return { draft: drafts.current, change, chooseTask };
}

export type ChangeDraft = (make: (current: Draft) => Draft) => void;
