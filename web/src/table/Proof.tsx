import { useState } from "react";
import type { FieldConflict, NamedDocument, SourceQuote } from "thoughtgraph";
import { type AnswerCell, type AnswerRow, placeIn } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";
import { LongText } from "../ui/LongText";
import { Quote } from "../ui/Quote";
import { Some } from "../ui/Some";
import { Stretch } from "../ui/Stretch";
import { shortened } from "./words";

type Version = FieldConflict["versions"][number];

interface Props {
  document: NamedDocument;
  origin: AnswerRow["origin"];
  cell: AnswerCell;
  onPick(version: Version): void;
}

const LONGEST_VALUE = 80;

/** What a cell rests on, or what was found in its stead, and the document with those words marked. */
export function Proof({ document, origin, cell, onPick }: Props) {
  const [shownAt, setShownAt] = useState<number>();
  const { value, quotes, versions = [], rejected = [] } = cell;
  const own = quotes.map((quote) => ({ ...quote, value: Array.isArray(value) ? value[quote.index ?? 0] : value }));
  const others = versions.filter((version) => !own.some((quote) => quote.value === version.value));
  const marked: SourceQuote[] = own.length > 0 || cell.correction ? own : others;
  const focus = [...own, ...others].find(({ span }) => span.start === shownAt) ?? marked[0];
  // With nothing to prove, the passage of the row's thing is still the place to look.
  const passage = !focus && !cell.correction ? origin?.span : undefined;
  const spans = [...new Set([...marked, ...(focus ? [focus] : [])])]
    .map(({ span }) => span)
    .sort((a, b) => a.start - b.start);

  const quoted = (quote: SourceQuote & { value: unknown }, key: number, version?: Version) => {
    const name = shortened(cellText(quote.value), LONGEST_VALUE);
    const place = placeIn(document, quote.span.start);
    const isOneOfMany = own.length + others.length > 1 || version !== undefined;
    const actions = isOneOfMany && (
      <>
        <button type="button" className="link" aria-label={`Show ${name}`} onClick={() => setShownAt(quote.span.start)}>
          Show
        </button>
        {version && (
          <button type="button" aria-label={`Use ${name}`} onClick={() => onPick(version)}>
            Use this
          </button>
        )}
      </>
    );
    return (
      <Quote
        key={key}
        label={isOneOfMany ? `${version ? "The document gives " : ""}${name} · ${place}` : place}
        actions={actions}
      >
        <Stretch text={quote.quote} />
      </Quote>
    );
  };

  const entries = [
    ...own.map((quote, at) => quoted(quote, at)),
    ...others.map((version, at) => quoted(version, own.length + at, version)),
    ...[...(cell.correction ? [] : rejected).entries()].map(([at, { value, quote, reason }]) => (
      <Quote key={`rejected ${at}`} label={`Left out: ${shortened(cellText(value), LONGEST_VALUE)}, because ${reason}`}>
        <Stretch text={quote ? `The model quoted: ${quote}` : "The model gave no quote."} />
      </Quote>
    )),
  ];
  return (
    <>
      <Some items={entries} first={6} more={50}>
        {(shown) => shown}
      </Some>
      {passage && <p className="hint">The marked passage is the one that names this row.</p>}
      <LongText
        label="Document text"
        prose
        unit="Stretch"
        text={document.text}
        highlights={passage ? [passage] : spans}
        focus={passage ?? focus?.span ?? null}
      />
    </>
  );
}
