import { useEffect, useState } from "react";
import type { Usage } from "thoughtgraph";
import type { Attempt } from "../attempt";
import type { Subject } from "./worker";

const DEBOUNCE_MS = 250;

/** An estimate is a whole dry run, so it is made in a worker, which is ended if its problem changes meanwhile. */
let idle: Worker | undefined;

/** Nothing while the estimate is being made. */
export function useEstimate(subject: Subject | undefined): Attempt<Usage> | undefined {
  const [made, setMade] = useState<{ subject: Subject; estimate: Attempt<Usage> }>();

  useEffect(() => {
    if (!subject) return;
    let busy: Worker | undefined;
    const timer = setTimeout(() => {
      busy = idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      idle = undefined;
      busy.onmessage = ({ data }) => {
        [idle, busy] = [busy, undefined];
        setMade({ subject, estimate: data });
      };
      busy.onerror = () => setMade({ subject, estimate: { ok: false, message: "No estimate could be made." } });
      busy.postMessage(subject);
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      busy?.terminate();
    };
  }, [subject]);

  return made?.subject === subject ? made?.estimate : undefined;
}
