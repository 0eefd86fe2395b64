import { useMemo } from "react";
import type { Coverage, Span } from "thoughtgraph";
import { overlap, spansOf, standing, useMerge } from "./merge";
import type { Page } from "./pages";
import { type Annotate, SafeMarkdown } from "./SafeMarkdown";

const MOST_NUMBERS = 4;

function flagsOf({ conflicts, unsupported, changed, references }: Coverage): { span: Span; label: string }[] {
  const flagged = (label: string) => (each: { span: Span }) => ({ span: each.span, label });
  return [
    ...conflicts.flatMap((conflict) =>
      spansOf(conflict).map((span) => ({ span, label: conflict.chosen === undefined ? "Conflict" : "Settled" })),
    ),
    ...standing(changed).map(flagged("Changed meaning")),
    ...standing(unsupported).map(flagged("In no source")),
    ...standing(references).map(flagged("Broken reference")),
  ];
}

function SourceNumbers({ sources, isSelected }: { sources: number[]; isSelected: boolean }) {
  const { documents } = useMerge();
  const from = `From ${sources.map((source) => documents[source]?.name).join(", ")}`;
  const shown = sources.length > MOST_NUMBERS ? sources.slice(0, MOST_NUMBERS - 1) : sources;
  // Its block hears the click. The arrow keys reach every block, so Tab need not stop at each.
  return (
    <button type="button" className="block-sources" tabIndex={-1} aria-pressed={isSelected} title={from}>
      {shown.map((source) => (
        <span key={source} className="source-number" aria-hidden="true">
          {source + 1}
        </span>
      ))}
      {shown.length < sources.length && <span aria-hidden="true">+{sources.length - shown.length}</span>}
    </button>
  );
}

interface Props {
  page: Page;
  selected: Span | undefined;
  onSelect(paragraph: number): void;
}

/** One page of the merged text, with each block's sources and findings beside it. */
export function TextPage({ page, selected, onSelect }: Props) {
  const { text, evidence } = useMerge();
  // So that a block does not search the evidence of the whole document.
  const { paragraphs, flags } = useMemo(
    () => ({
      paragraphs: evidence.paragraphs.flatMap((each, index) => (overlap(each.span, page) ? { ...each, index } : [])),
      flags: flagsOf(evidence).filter(({ span }) => overlap(span, page)),
    }),
    [evidence, page],
  );

  const annotate: Annotate = ({ start, end }) => {
    const shift = page.start - page.tableHead.length;
    const block = { start: Math.max(start + shift, page.start), end: end + shift };
    if (block.end <= block.start) return {};
    // Each line of a wrapped paragraph is a block, and only the first has the notes.
    const startsHere = ({ span }: { span: Span }) => span.start >= block.start && span.start < block.end;
    const sources = [...new Set(paragraphs.filter(startsHere).flatMap((each) => each.sources))].sort((a, b) => a - b);
    const labels = new Set(flags.filter(startsHere).map(({ label }) => label));
    const paragraph = paragraphs.find(({ span }) => overlap(span, block));
    const isSelected = overlap(selected, block);
    return {
      isSelected,
      onClick: paragraph && (() => onSelect(paragraph.index)),
      beside: sources.length > 0 && <SourceNumbers sources={sources} isSelected={isSelected} />,
      before: [...labels].map((label) => (
        <span key={label} className={label === "Settled" ? "block-flag settled" : "block-flag"}>
          {label}
        </span>
      )),
    };
  };
  return <SafeMarkdown text={page.tableHead + text.slice(page.start, page.end)} annotate={annotate} />;
}
