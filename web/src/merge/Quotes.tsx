import type { Span } from "thoughtgraph";
import { Stretch } from "../ui/Stretch";
import { useMerge } from "./merge";
import { useChanges } from "./useChanges";

const CONTEXT = 60;

/** A stretch of a text, with the words around it on its line. */
export function InContext({ text, span }: { text: string; span: Span }) {
  const before =
    text
      .slice(Math.max(0, span.start - CONTEXT), span.start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(span.end, span.end + CONTEXT).split("\n")[0] ?? "";
  return (
    <>
      {before.length < CONTEXT ? before : before.replace(/^\S*\s/, "…")}
      <mark>
        <Stretch text={text.slice(span.start, span.end)} />
      </mark>
      {after.length < CONTEXT ? after : after.replace(/\s\S*$/, "…")}
    </>
  );
}

/** A text, with the words marked that `other` does not have there. */
export function Differing({ text, other }: { text: string; other: string }) {
  const changes = useChanges(other, text);
  if (!changes?.ok) return <Stretch text={text} />;
  return [...changes.value.entries()].map(([index, change]) => {
    if (change.kind === "same") return <Stretch key={index} text={change.text} head={CONTEXT} tail={CONTEXT} />;
    // A line that is only wrapped elsewhere is no difference.
    if (!change.text.trim()) return change.kind === "added" && change.text;
    return (
      change.kind === "added" && (
        <mark key={index}>
          <Stretch text={change.text} />
        </mark>
      )
    );
  });
}

export function ShowButton({ span, children = "Show" }: { span: Span | undefined; children?: string }) {
  const { show } = useMerge();
  return (
    span && (
      <button type="button" className="link" onClick={() => show(span)}>
        {children}
      </button>
    )
  );
}
