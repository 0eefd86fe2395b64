import type { ReactNode } from "react";
import type { Coverage, Span } from "thoughtgraph";
import { Some } from "../ui/Some";

interface Props {
  coverage: Coverage;
  text: string;
  sources: readonly string[];
  names: string[];
}

const CONTEXT = 60;
const LONGEST_QUOTE = 400;

const clipped = (text: string) => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

/** A stretch of a text, with the words around it on its line. */
function Quote({ text, span }: { text: string; span: Span }) {
  const before =
    text
      .slice(Math.max(0, span.start - CONTEXT), span.start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(span.end, span.end + CONTEXT).split("\n")[0] ?? "";
  return (
    <span>
      {before.length < CONTEXT ? before : before.replace(/^\S*\s/, "…")}
      <mark>{clipped(text.slice(span.start, span.end))}</mark>
      {after.length < CONTEXT ? after : after.replace(/\s\S*$/, "…")}
    </span>
  );
}

function Group<T>({ title, items, children }: { title: string; items: T[]; children(item: T): ReactNode }) {
  return (
    <section className="field" aria-label={title}>
      <h3 className="row spread">
        {title} <span className={items.length > 0 ? "badge bad" : "badge"}>{items.length || "none found"}</span>
      </h3>
      {items.length > 0 && (
        <Some items={[...items.entries()]} first={6} more={50}>
          {(shown) => (
            <ul>
              {shown.map(([index, item]) => (
                <li key={index}>{children(item)}</li>
              ))}
            </ul>
          )}
        </Some>
      )}
    </section>
  );
}

/** What code found by comparing the merged document with its sources. */
export function Findings({ coverage, text, sources, names }: Props) {
  return (
    <div className="findings">
      <section className="field" aria-label="Sources">
        <h3>Sources</h3>
        {[...names.entries()].map(([index, name]) => (
          <p key={index}>
            <span className="source-number">{index + 1}</span> {name}
          </p>
        ))}
      </section>
      <Group title="Conflicts" items={coverage.conflicts}>
        {({ versions }) =>
          versions.map((version) => (
            <p key={`${version.source} ${version.text}`}>
              <small>{names[version.source]}</small>
              {clipped(version.text)}
            </p>
          ))
        }
      </Group>
      <Group title="Lost" items={coverage.lost}>
        {({ kind, source, span }) => (
          <p>
            <small>
              A {kind} in {names[source]}
            </small>
            <Quote text={sources[source] ?? ""} span={span} />
          </p>
        )}
      </Group>
      <Group title="In no source" items={coverage.unsupported}>
        {({ span }) => <Quote text={text} span={span} />}
      </Group>
    </div>
  );
}
