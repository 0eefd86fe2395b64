import { useEffect, useState } from "react";
import type { Usage } from "thoughtgraph";
import type { Attempt } from "../../../common/attempt";
import type { Subject } from "./worker";

const DEBOUNCE_MS = 250;

/** An estimate is a whole dry run, so it is made in a worker, which is ended if its problem changes meanwhile. */
const idle: Worker[] = [];

const blobs = new WeakMap<object, Blob>();

/** A problem as JSON. Each list is written once, since to copy 200,000 rows after each edit would stall the form. */
function packed(subject: Subject): Subject | Blob {
  if (typeof subject === "string" || Array.isArray(subject)) return subject;
  const { input, ...rest } = subject;
  const members = Object.entries(Object(input)).flatMap(([name, value], index) => {
    const blob = (Array.isArray(value) && blobs.get(value)) || new Blob([JSON.stringify(value)]);
    if (Array.isArray(value)) blobs.set(value, blob);
    return [`${index > 0 ? "," : ""}${JSON.stringify(name)}:`, blob];
  });
  return new Blob([JSON.stringify(rest).slice(0, -1), ',"input":{', ...members, "}}"]);
}

/** Nothing while the estimate is being made. */
export function useEstimate(subject: Subject | undefined): Attempt<Usage> | undefined {
  const [made, setMade] = useState<{ subject: Subject; estimate: Attempt<Usage> }>();

  useEffect(() => {
    if (!subject) return;
    let busy: Worker | undefined;
    const timer = setTimeout(() => {
      busy = idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      busy.onmessage = ({ data }) => {
        if (busy) idle.push(busy);
        busy = undefined;
        setMade({ subject, estimate: data });
      };
      busy.onerror = () => setMade({ subject, estimate: { ok: false, message: "No estimate could be made." } });
      busy.postMessage(packed(subject));
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      busy?.terminate();
    };
  }, [subject]);

  return made?.subject === subject ? made?.estimate : undefined;
}
