import { useEffect, useState } from "react";
import type { TextChange } from "thoughtgraph";
import { type Attempt, messageOf } from "../../../common/attempt";
import { useMerge } from "./merge";

/** Nothing while the run's worker compares the two. */
export function useChanges(before: string, after: string): Attempt<TextChange[]> | undefined {
  const { changesBetween } = useMerge();
  const [made, setMade] = useState<{ before: string; after: string; changes: Attempt<TextChange[]> }>();
  useEffect(() => {
    let isWanted = true;
    changesBetween(before, after).then(
      (value) => isWanted && setMade({ before, after, changes: { ok: true, value } }),
      (error) => isWanted && setMade({ before, after, changes: { ok: false, message: messageOf(error) } }),
    );
    return () => {
      isWanted = false;
    };
  }, [changesBetween, before, after]);
  return made?.before === before && made.after === after ? made.changes : undefined;
}
