import { type ComponentProps, useState } from "react";
import type { Reply } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { messageOf } from "../attempt";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";

const MAX_SAMPLES = 20;

interface Props {
  hidden: boolean;
  prompt: string | undefined;
  onReply(reply: Reply): void;
}

export function FetchForm({ hidden, prompt, onReply }: Props) {
  const [form, setForm] = useState({ baseURL: "", model: "", apiKey: "", samples: "1" });
  const [running, setRunning] = useState<AbortController>();
  const [errors, setErrors] = useState<string[]>([]);

  async function fetchOne(id: string, text: string, signal: AbortSignal) {
    try {
      const model = openAICompatible({
        baseURL: form.baseURL.trim(),
        model: form.model.trim(),
        apiKey: form.apiKey.trim() || undefined,
      });
      const reply = await model({ id, prompt: text, signal });
      if (!reply.text) throw new Error("The model sent an empty reply.");
      onReply(reply);
    } catch (error) {
      if (!signal.aborted) setErrors((seen) => [...seen, messageOf(error)]);
    }
  }

  async function fetchAll() {
    if (prompt === undefined || running) return;
    const controller = new AbortController();
    setRunning(controller);
    setErrors([]);
    await Promise.all(
      Array.from({ length: Number(form.samples) }, (_, index) =>
        fetchOne(`sample-${index + 1}`, prompt, controller.signal),
      ),
    );
    setRunning(undefined);
  }

  function input(name: keyof typeof form, label: string, props: ComponentProps<"input">) {
    return (
      <Field label={label}>
        {(id) => (
          <input
            {...props}
            id={id}
            spellCheck={false}
            value={form[name]}
            onChange={(event) => setForm({ ...form, [name]: event.target.value })}
          />
        )}
      </Field>
    );
  }

  return (
    <form
      className="fetch stack"
      hidden={hidden}
      onSubmit={(event) => {
        event.preventDefault();
        void fetchAll();
      }}
    >
      <div className="fetch-fields">
        {input("baseURL", "OpenAI-compatible URL", {
          type: "url",
          required: true,
          placeholder: "http://localhost:11434/v1",
        })}
        {input("model", "Model", { type: "text", required: true })}
        {input("apiKey", "API key", { type: "password", autoComplete: "off", placeholder: "If the server needs one" })}
        {input("samples", "Samples", { type: "number", required: true, min: 1, max: MAX_SAMPLES })}
      </div>
      <div className="row">
        <button type="submit" className="primary" disabled={prompt === undefined || Boolean(running)}>
          {running ? "Fetching…" : "Fetch replies"}
        </button>
        {running && (
          <button type="button" onClick={() => running.abort()}>
            Stop
          </button>
        )}
        <span className="hint">The key stays in memory and goes only to this URL.</span>
      </div>
      {errors.length > 0 && (
        <Notice tone="error">
          {plural(errors.length, "request")} failed.
          {[...new Set(errors)].map((message) => (
            <small key={message}>{message}</small>
          ))}
        </Notice>
      )}
    </form>
  );
}
