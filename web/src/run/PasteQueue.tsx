import { type KeyboardEvent, useEffect, useId, useMemo, useRef, useState } from "react";
import type { RunRequest } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { useEstimate } from "../estimate/useEstimate";
import type { StepNames } from "../graph/names";
import { fingerprint } from "../store/fingerprint";
import { keepTypedReply, QUEUE, type TypedReply, typedReply } from "../store/typed-replies";
import { CodeBlock } from "../ui/CodeBlock";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { LastReading } from "./LastReading";
import type { Session, Snapshot } from "./session";

const MOST_LISTED = 100;
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** The waiting samples of one prompt. */
interface Group extends Pick<RunRequest, "step" | "prompt" | "kind" | "role"> {
  key: string;
  ids: string[];
}

function groupsOf(requests: RunRequest[]): Group[] {
  const byStep = new Map<string, Group[]>();
  for (const { id, step, prompt, kind, role, notes } of requests) {
    if (notes || kind === "check") continue;
    const groups = byStep.get(step) ?? [];
    byStep.set(step, groups);
    const group = groups.find((each) => each.prompt === prompt);
    if (group) group.ids.push(id);
    else groups.push({ key: id, step, prompt, kind, role, ids: [id] });
  }
  return [...byStep.values()].flat();
}

/** The prompt that a reply was typed for before a reload. If that is gone, a group that matches no other. */
function groupFor(typed: TypedReply, groups: Group[]): Group {
  const found = groups.find(({ step, prompt }) => fingerprint(step + prompt) === typed.prompt);
  return found ?? { key: "", step: "", prompt: "", kind: "generate", ids: [] };
}

/** As the graph names its step. A rating or a verdict stands at the step whose work it is about. */
function titleOf({ step, kind }: Group, names: StepNames): string {
  const { title, place } = names.step(step);
  const about = { score: "rating", validate: "verdict" }[kind as string];
  return [title, place, about].filter(Boolean).join(" · ");
}

interface Props {
  session: Session;
  snapshot: Snapshot;
  takeFocus: boolean;
  onFinish(): void;
}

export function PasteQueue({ session, snapshot, takeFocus, onFinish }: Props) {
  const groups = useMemo(() => groupsOf(snapshot.requests), [snapshot.requests]);
  const [typed] = useState(() => typedReply(snapshot.id, QUEUE));
  // Held from the first copy or keystroke, so that a reply never lands on a prompt that moved into its place.
  const [held, setHeld] = useState(() => typed && groupFor(typed, groups));
  const [text, setText] = useState(typed?.text ?? "");
  const [copied, setCopied] = useState<Group>();
  const [fault, setFault] = useState<string>();
  const [lastId, setLastId] = useState<string>();
  const [storing, setStoring] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  const same = (a?: Group, b?: Group) => a?.step === b?.step && a?.prompt === b?.prompt;
  const current = held ? groups.find((each) => same(each, held)) : groups[0];
  // The run moves on a moment before the box is emptied.
  const group = current ?? (storing ? held : undefined);
  const remaining = groups.reduce((sum, { ids }) => sum + ids.length, 0);
  const { phase, requests } = snapshot;
  const running = phase !== "idle";
  const [saved, setSaved] = useState<{ of: RunRequest[]; text: string }>();
  const rest = useEstimate(!running && saved?.of === requests ? saved.text : undefined);

  useEffect(() => {
    // A run too large to save goes without an estimate.
    if (!running) session.savedText().then((text) => setSaved({ of: requests, text }), Boolean);
  }, [session, running, requests]);

  useEffect(() => {
    const prompt = held ? fingerprint(held.step + held.prompt) : "";
    keepTypedReply(snapshot.id, QUEUE, text ? { text, prompt } : undefined);
  }, [snapshot.id, held, text]);

  // Only on appearing: the picker that chose pasting keeps the focus while its arrow keys are in use.
  useEffect(() => {
    if (takeFocus && !document.activeElement?.matches("[type=radio]")) box.current?.focus({ preventScroll: true });
  }, [takeFocus]);

  async function copy() {
    if (!group || storing) return;
    setHeld(group);
    try {
      await navigator.clipboard.writeText(group.prompt);
      setCopied(group);
      box.current?.focus();
    } catch {
      setFault("The browser blocked the clipboard. Select the prompt and copy it.");
    }
  }

  async function submit(count: number) {
    if (!group || storing || !text.trim()) return;
    if (text.trim() === group.prompt.trim())
      return setFault("That is the prompt itself. Paste the model's reply to it.");
    setStoring(true);
    const refusal = await session.paste(group.ids.slice(0, count), group.prompt, text).then(() => undefined, messageOf);
    setStoring(false);
    setFault(refusal);
    if (refusal) return;
    // After the last reply the queue is gone before it could see its empty box.
    keepTypedReply(snapshot.id, QUEUE, undefined);
    setLastId(group.ids[0]);
    setText("");
    setCopied(undefined);
    if (count >= group.ids.length) setHeld(undefined);
    if (session.snapshot.get().result.status === "waiting") box.current?.focus();
    else onFinish();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (!event.ctrlKey && !event.metaKey) return;
    const { selectionStart, selectionEnd } = event.currentTarget;
    if (event.key === "Enter") void submit(1);
    else if (event.key === "c" && selectionStart === selectionEnd) void copy();
    else return;
    event.preventDefault();
  }

  return (
    <section className="sheet queue" aria-labelledby={`${id}title`}>
      <div className="row spread">
        <div className="row">
          <h2 id={`${id}title`}>Paste queue</h2>
          <span className="hint" role="status">
            {plural(remaining, "reply", "replies")} wanted now, for {plural(groups.length, "prompt")}
            {rest?.ok && ` · about ${rest.value.replies.toLocaleString("en")} to the end`}
          </span>
        </div>
        {groups.length > 1 && (
          <select
            aria-label="Ready prompts"
            value={group?.key ?? ""}
            onChange={(event) => setHeld(groups.find(({ key }) => key === event.target.value))}
          >
            {!group && <option value="">Choose a prompt</option>}
            {groups.slice(0, MOST_LISTED).map((each) => (
              <option key={each.key} value={each.key}>
                {titleOf(each, snapshot.names)}
                {each.ids.length > 1 && ` (${each.ids.length} samples)`}
              </option>
            ))}
          </select>
        )}
      </div>
      {group?.role === "judge" && (
        <p className="hint">
          This prompt asks for a verdict, so it needs a chat that has not seen the rest of the run.
        </p>
      )}
      <div className="queue-columns">
        <div className="field">
          <div className="row spread">
            <span className="label">1. Copy this into a new chat</span>
            <button type="button" disabled={!group} onClick={copy} aria-live="polite">
              {copied && same(copied, group) ? "Copied" : "Copy prompt"}
            </button>
          </div>
          {group ? (
            <CodeBlock key={group.step} label="Prompt to copy" text={group.prompt} />
          ) : (
            <Notice tone="warning" urgent>
              That prompt no longer needs a reply.{" "}
              <button type="button" onClick={() => setHeld(undefined)}>
                Next prompt
              </button>
            </Notice>
          )}
        </div>
        <div className="field">
          <div className="row spread">
            <label className="label" htmlFor={id}>
              2. Paste the reply
            </label>
            <div className="row">
              {group && group.ids.length > 1 && (
                <button type="button" disabled={!text.trim()} onClick={() => submit(group.ids.length)}>
                  Use for all {group.ids.length} samples
                </button>
              )}
              <button type="button" className="primary" disabled={!group || !text.trim()} onClick={() => submit(1)}>
                Use reply
              </button>
            </div>
          </div>
          <textarea
            id={id}
            ref={box}
            className="mono"
            spellCheck={false}
            placeholder={`${MODIFIER}+C here copies the prompt. ${MODIFIER}+V pastes the reply, and ${MODIFIER}+Enter uses it.`}
            value={text}
            readOnly={storing}
            onKeyDown={onKeyDown}
            onChange={(event) => {
              setHeld(held ?? group);
              setText(event.target.value);
            }}
          />
        </div>
      </div>
      {fault && <Notice tone="error">{fault}</Notice>}
      <div role="status" aria-label="Last reply">
        {lastId && <LastReading id={lastId} snapshot={snapshot} />}
      </div>
    </section>
  );
}
