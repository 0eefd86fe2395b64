import { useState } from "react";
import type { Reply } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { ModelPicker, useModelChoice } from "../models/ModelPicker";
import { ProviderWarning } from "../models/ProviderWarning";
import { providerWarning } from "../models/provider";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { useAskBeforeLeaving } from "./useAskBeforeLeaving";

const MAX_SAMPLES = 20;

interface Props {
  hidden: boolean;
  prompt: string | undefined;
  onReply(reply: Reply): void;
}

function whyEmpty({ refused, truncated }: Reply): string {
  if (refused) return "The model declined, or its provider's filter stopped it.";
  return truncated ? "The model reached its length limit before it began to answer." : "The model sent an empty reply.";
}

export function FetchForm({ hidden, prompt, onReply }: Props) {
  const { model, concurrency } = useModelChoice();
  const [samples, setSamples] = useState("1");
  const [running, setRunning] = useState<AbortController>();
  const [errors, setErrors] = useState<string[]>([]);
  useAskBeforeLeaving(Boolean(running));

  async function fetchAll() {
    if (prompt === undefined || !model || running) return;
    const controller = new AbortController();
    const { signal } = controller;
    setRunning(controller);
    setErrors([]);
    providerWarning.set(undefined);
    const queue = Array.from({ length: Number(samples) }, (_, index) => `sample-${index + 1}`).values();
    const work = async () => {
      for (const id of queue) {
        if (signal.aborted) return;
        try {
          const given = await model({ id, prompt, signal });
          const reply = typeof given === "string" ? { text: given } : given;
          if (reply.promptCut)
            throw new Error(
              "The server cut the prompt, so its reply is no answer to it. Give the model a larger context.",
            );
          if (!reply.text.trim()) throw new Error(whyEmpty(reply));
          onReply(reply);
        } catch (error) {
          if (!signal.aborted) setErrors((seen) => [...seen, messageOf(error)]);
        }
      }
    };
    await Promise.all(Array.from({ length: Math.min(concurrency, MAX_SAMPLES) }, work));
    setRunning(undefined);
  }

  if (hidden) return null;
  return (
    <div className="fetch stack">
      <ModelPicker allowPaste={false} />
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          void fetchAll();
        }}
      >
        <label className="row label">
          Samples
          <input
            type="number"
            required
            min={1}
            max={MAX_SAMPLES}
            value={samples}
            onChange={(event) => setSamples(event.target.value)}
          />
        </label>
        <button type="submit" className="primary" disabled={prompt === undefined || !model || Boolean(running)}>
          {running ? "Fetching…" : "Fetch replies"}
        </button>
        {running && (
          <button type="button" onClick={() => running.abort()}>
            Stop
          </button>
        )}
      </form>
      <ProviderWarning />
      {errors.length > 0 && (
        <Notice tone="error">
          {plural(errors.length, "request")} failed.
          {[...new Set(errors)].map((message) => (
            <small key={message}>{message}</small>
          ))}
        </Notice>
      )}
    </div>
  );
}
