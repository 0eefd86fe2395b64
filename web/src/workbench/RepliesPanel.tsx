import { useState } from "react";
import { Field } from "../ui/Field";
import { Panel } from "../ui/Panel";
import { Segmented } from "../ui/Segmented";
import { addReply, type BenchProps, type Draft, repliesOf, replyKey, setReplies } from "./bench";
import { FetchForm } from "./FetchForm";

export function RepliesPanel({ bench, update, prompt }: BenchProps & { prompt?: string }) {
  const [source, setSource] = useState<"paste" | "fetch">("paste");
  const sources = { paste: "Paste", fetch: "Fetch" };
  const replies = repliesOf(bench);
  // A fetched reply goes to the question that it was asked for, wherever the user is by then.
  const key = replyKey(bench);

  function change(edit: (drafts: Draft[]) => Draft[]) {
    update((now) => setReplies(now, edit(repliesOf(now))));
  }

  return (
    <Panel
      title="Replies"
      number={3}
      actions={<Segmented label="Source of replies" options={sources} value={source} onChange={setSource} />}
    >
      <FetchForm
        hidden={source !== "fetch"}
        prompt={prompt}
        onReply={(reply) => update((now) => addReply(now, reply, key))}
      />
      {replies.map(({ id, text }, index) => (
        <Field
          key={id}
          label={`Reply ${index + 1}`}
          aside={
            (text || replies.length > 1) && (
              <button
                type="button"
                className="quiet"
                aria-label={`Remove reply ${index + 1}`}
                onClick={() => change((drafts) => drafts.filter((draft) => draft.id !== id))}
              >
                ×
              </button>
            )
          }
        >
          {(controlId) => (
            <textarea
              id={controlId}
              className="mono reply"
              rows={5}
              spellCheck={false}
              placeholder="Give the prompt to any model, and paste its reply here."
              value={text}
              onChange={({ target: { value } }) =>
                change((drafts) => drafts.map((draft) => (draft.id === id ? { id, text: value } : draft)))
              }
            />
          )}
        </Field>
      ))}
      <div className="row">
        <button type="button" onClick={() => update((now) => addReply(now, { text: "" }))}>
          Add a reply
        </button>
      </div>
    </Panel>
  );
}
