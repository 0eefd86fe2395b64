import { useState } from "react";
import type { TextChange } from "thoughtgraph";
import { Downloads } from "../export/Downloads";
import { downloadWord } from "../export/office";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { Some } from "../ui/Some";
import { Stretch } from "../ui/Stretch";
import { useMerge } from "./merge";
import { useChanges } from "./useChanges";

const THE_MERGE = -1;
/** How much of an unchanged stretch is shown on either side of a change, and how much of a change. */
const CONTEXT = 200;
const LONG_CHANGE = 1500;

function Change({ change: { kind, text } }: { change: TextChange }) {
  if (kind === "same") return <Stretch text={text} head={CONTEXT} tail={CONTEXT} />;
  const Tag = kind === "added" ? "ins" : "del";
  return (
    <Tag>
      <Stretch text={text} head={LONG_CHANGE} />
    </Tag>
  );
}

/** A removal and the addition that takes its place are one. */
function countOf(changes: TextChange[]): number {
  return changes.filter(({ kind }, at) => kind !== "same" && (changes[at - 1]?.kind ?? "same") === "same").length;
}

function Redline({ changes }: { changes: TextChange[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <article className="merged-text redline" aria-label="Changes" tabIndex={0}>
      <Some items={changes} first={150} more={150}>
        {(shown) => (
          <p>
            {[...shown.entries()].map(([index, change]) => (
              <Change key={index} change={change} />
            ))}
          </p>
        )}
      </Some>
    </article>
  );
}

interface Props {
  fileName: string;
  /** The merge as it is downloaded. */
  markdown(): string;
}

/** What differs between a source and the merge, or between two sources. */
export function ChangesView({ fileName, markdown }: Props) {
  const { text, documents, changesBetween } = useMerge();
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(THE_MERGE);
  const before = documents[from]?.text ?? "";
  const changes = useChanges(before, documents[to]?.text ?? text);

  async function save() {
    const after = documents[to]?.text ?? markdown();
    await downloadWord(`${fileName}-changes`, after, { changes: await changesBetween(before, after) });
  }

  const options = [...documents.entries()].map(([index, { name }]) => (
    <option key={index} value={index}>
      {name}
    </option>
  ));
  return (
    <>
      <div className="compared">
        <Field label="Changes from">
          {(id) => (
            <select id={id} value={from} onChange={({ target }) => setFrom(Number(target.value))}>
              {options}
            </select>
          )}
        </Field>
        <Field label="Changes to">
          {(id) => (
            <select id={id} value={to} onChange={({ target }) => setTo(Number(target.value))}>
              <option value={THE_MERGE}>The merged document</option>
              {options}
            </select>
          )}
        </Field>
      </div>
      <div className="row spread">
        <p className="hint" role="status">
          {changes ? changes.ok && plural(countOf(changes.value), "change") : "Comparing…"}
        </p>
        <Downloads files={[{ format: "Word with tracked changes", save }]} />
      </div>
      {changes?.ok === false && <Notice tone="error">{changes.message}</Notice>}
      {changes?.ok && <Redline key={`${from} ${to}`} changes={changes.value} />}
    </>
  );
}
