import { useRef, useState } from "react";
import { CodeBlock } from "../ui/CodeBlock";
import { Field } from "../ui/Field";
import { Panel } from "../ui/Panel";
import { Segmented } from "../ui/Segmented";
import { addReply, type BenchProps, changeReplies, type Draft, replyKey } from "./bench";
import { FetchForm } from "./FetchForm";
import { removeReply } from "./removals";

interface Props extends BenchProps {
  prompt: string | undefined;
  /** The prompt's fingerprint. */
  asked: string;
  replies: Draft[];
  /** Those that were given for this step before its prompt changed. */
  earlier: Draft[];
}

const SOURCES = { paste: "Paste", fetch: "Fetch" };

export function RepliesPanel({ bench, update, prompt, asked, replies, earlier }: Props) {
  const [source, setSource] = useState<keyof typeof SOURCES>("paste");
  const addButton = useRef<HTMLButtonElement>(null);
  // A fetched reply goes to the question that it was asked for, wherever the user is by then.
  const key = replyKey(bench);
  const boxes = replies.length > 0 ? replies : [undefined];

  function add(reply: Omit<Draft, "id" | "asked">) {
    update((now) => addReply(now, key, { ...reply, asked }));
  }

  function replace(next: Draft) {
    update((now) => changeReplies(now, key, (drafts) => drafts.map((draft) => (draft.id === next.id ? next : draft))));
  }

  function removeButton(draft: Draft, name: string) {
    return (
      <button
        type="button"
        className="quiet"
        aria-label={`Remove ${name}`}
        onClick={() => {
          update((now) => removeReply(now, key, draft, name));
          addButton.current?.focus();
        }}
      >
        ×
      </button>
    );
  }

  return (
    <Panel
      title="Replies"
      number={3}
      actions={<Segmented label="Source of replies" options={SOURCES} value={source} onChange={setSource} />}
    >
      <FetchForm
        hidden={source !== "fetch"}
        prompt={prompt}
        onReply={({ text, truncated, refused }) => add({ text, truncated, refused })}
      />
      {boxes.map((draft, index) => (
        <Field
          // biome-ignore lint/suspicious/noArrayIndexKey: the first box has no reply until it is typed in, and must keep the focus
          key={index}
          label={`Reply ${index + 1}`}
          aside={draft && (draft.text || replies.length > 1) && removeButton(draft, `reply ${index + 1}`)}
        >
          {(controlId) => (
            <textarea
              id={controlId}
              className="mono reply"
              rows={5}
              spellCheck={false}
              placeholder="Give the prompt to any model, and paste its reply here."
              value={draft?.text ?? ""}
              onChange={({ target: { value: text } }) =>
                draft ? replace({ id: draft.id, text, asked }) : add({ text })
              }
            />
          )}
        </Field>
      ))}
      <div className="row">
        <button
          type="button"
          ref={addButton}
          onClick={() => {
            if (replies.length === 0) add({ text: "" });
            add({ text: "" });
          }}
        >
          Add a reply
        </button>
      </div>
      {earlier.length > 0 && (
        <section className="earlier stack" aria-label="Earlier replies">
          <h3>Earlier replies</h3>
          <p className="hint">The prompt has changed since, so these are not read.</p>
          {earlier.map((draft, index) => (
            <div className="field" key={draft.id}>
              <CodeBlock label={`Earlier reply ${index + 1}`} text={draft.text} />
              <div className="row spread">
                <button
                  type="button"
                  disabled={prompt === undefined}
                  onClick={() => {
                    replace({ ...draft, asked });
                    addButton.current?.focus();
                  }}
                >
                  Use for this prompt
                </button>
                {removeButton(draft, `earlier reply ${index + 1}`)}
              </div>
            </div>
          ))}
        </section>
      )}
    </Panel>
  );
}
