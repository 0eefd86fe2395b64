import { useMemo } from "react";
import type { Coverage, Span } from "thoughtgraph";
import { Some } from "../ui/Some";
import { Findings } from "./Findings";
import { SafeMarkdown } from "./SafeMarkdown";
import "./document.css";

interface Props {
  text: string;
  coverage: Coverage | undefined;
  sources: readonly string[];
  names: string[];
}

const PAGE = 10_000;
const MOST_NUMBERS = 4;

/** Stretches short enough to parse without a pause, cut between paragraphs where there are any. */
function pagesOf(text: string): Span[] {
  const pages: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const page = text.slice(start, start + PAGE);
    const breaks = start + PAGE < text.length ? ["\n\n", "\n", " "].map((gap) => page.lastIndexOf(gap)) : [];
    const end = start + (breaks.find((at) => at > PAGE / 2) ?? page.length);
    pages.push({ start, end });
    start = end;
  }
  return pages;
}

type Marks = Pick<Coverage, "paragraphs" | "conflicts" | "unsupported">;

const touches =
  (stretch: Span) =>
  ({ span }: { span?: Span }) =>
    span !== undefined && span.start < stretch.end && stretch.start < span.end;

function Margin({ block, coverage, names }: { block: Span; coverage: Marks; names: string[] }) {
  const here = touches(block);
  const sources = [...new Set(coverage.paragraphs.filter(here).flatMap((each) => each.sources))].sort((a, b) => a - b);
  const from = `From ${sources.map((source) => names[source]).join(", ")}`;
  const shown = sources.length > MOST_NUMBERS ? sources.slice(0, MOST_NUMBERS - 1) : sources;
  return (
    <>
      {sources.length > 0 && (
        <span className="block-sources" role="img" aria-label={from} title={from}>
          {shown.map((source) => (
            <span key={source} className="source-number">
              {source + 1}
            </span>
          ))}
          {shown.length < sources.length && `+${sources.length - shown.length}`}
        </span>
      )}
      {coverage.conflicts.some(here) && <span className="block-flag">Conflict</span>}
      {coverage.unsupported.some(here) && <span className="block-flag">Figure in no source</span>}
    </>
  );
}

function Page({ page, text, coverage, names }: Omit<Props, "sources"> & { page: Span }) {
  const { start, end } = page;
  // So that a block does not search the marks of the whole document.
  const marks = coverage && {
    paragraphs: coverage.paragraphs.filter(touches(page)),
    conflicts: coverage.conflicts.filter(touches(page)),
    unsupported: coverage.unsupported.filter(touches(page)),
  };
  return (
    <SafeMarkdown
      text={text.slice(start, end)}
      annotate={(block) =>
        marks && (
          <Margin block={{ start: start + block.start, end: start + block.end }} coverage={marks} names={names} />
        )
      }
    />
  );
}

export default function MergedDocument({ text, coverage, sources, names }: Props) {
  const pages = useMemo(() => pagesOf(text), [text]);
  return (
    <div className="merged">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard */}
      <article className="merged-text" aria-label="Merged document" tabIndex={0}>
        <Some items={pages} first={1} more={1}>
          {(shown) =>
            shown.map((page) => <Page key={page.start} page={page} text={text} coverage={coverage} names={names} />)
          }
        </Some>
      </article>
      {coverage && <Findings coverage={coverage} text={text} sources={sources} names={names} />}
    </div>
  );
}
