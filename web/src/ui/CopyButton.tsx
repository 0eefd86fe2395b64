import { useEffect, useState } from "react";

const FEEDBACK_MS = 1600;

/** A text that takes long to make can be given as a function. */
export function CopyButton({ text, label }: { text: string | (() => string); label: string }) {
  const [feedback, setFeedback] = useState("");

  useEffect(() => {
    if (!feedback) return;
    const timer = setTimeout(() => setFeedback(""), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [feedback]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setFeedback("Copied");
    } catch {
      setFeedback("Blocked: copy by hand");
    }
  }

  return (
    <button type="button" onClick={copy} aria-live="polite">
      {feedback || label}
    </button>
  );
}
