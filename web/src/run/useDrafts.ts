import { useCallback, useEffect, useState } from "react";
import { recall, remember } from "../store/tab";
import { type Draft, draftOf } from "./draft";
import { EXAMPLES, type Example } from "./examples";
import type { TaskId } from "./tasks";

/** Each task keeps its own draft, so that a look at another task loses nothing. */
interface Drafts {
  current: Draft;
  others: Partial<Record<TaskId, Draft>>;
}

const KEY = "drafts.1";

export function draftFrom(example: Example): Draft {
  return { ...draftOf(example), example: example.title };
}

export function useDrafts() {
  const [drafts, setDrafts] = useState<Drafts>(
    () => recall<Drafts>(KEY) ?? { current: draftFrom(EXAMPLES.doc_merge[0]), others: {} },
  );

  useEffect(() => {
    const keep = () => remember(KEY, drafts);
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

  const chooseTask = useCallback(
    (task: TaskId) => change((_, others) => others[task] ?? draftFrom(EXAMPLES[task][0])),
    [change],
  );

  return { draft: drafts.current, change, chooseTask };
}

export type ChangeDraft = (make: (current: Draft) => Draft) => void;
