import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../../../common/attempt";
import type { NamedProblem } from "../run/examples";
import { mayLeaveRun } from "../run/stage";
import { openReviewLink, REVIEW_PREFIX } from "../store/review-link";
import { readShareLink, SHARE_PREFIX } from "./link";

/**
 * Hands over the problem of a share link in the address bar, or opens the journal of a review link. Gives a notice for
 * the user, and a way to clear it.
 */
export function useSharedProblem(onProblem: (named: NamedProblem) => void) {
  const [notice, setNotice] = useState<{ tone: "info" | "error"; text: string }>();

  const open = useEffectEvent(async () => {
    const { hash } = location;
    const isReview = hash.startsWith(REVIEW_PREFIX);
    if (!isReview && !hash.startsWith(SHARE_PREFIX)) return setNotice(undefined);
    // A reload must not put the link's problem back over the user's changes.
    history.replaceState(null, "", "#run");
    try {
      if (isReview) return mayLeaveRun() ? await openReviewLink(hash) : undefined;
      onProblem(await readShareLink(hash));
      setNotice({ tone: "info", text: "This problem came from a link. Nothing is sent until you start the run." });
    } catch (error) {
      setNotice({ tone: "error", text: messageOf(error) });
    }
  });

  useEffect(() => {
    const listener = () => void open();
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);

  return [notice, () => setNotice(undefined)] as const;
}
