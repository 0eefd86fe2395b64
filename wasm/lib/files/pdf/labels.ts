// A bullet or a clause's number belongs to the text beside it, and is not a table's cell.
import { boxOf, type Row, rowsOf, type Span } from "./geometry.js";
import { LABEL } from "./scripts.js";

const isLabel = ({ text }: Span): boolean => LABEL.exec(text)?.[0] === text;

/** A label may stand halfway down its paragraph. It is then drawn just before the paragraph's first line. */
function withLabelsRaised(rows: Row[]): Row[] {
  const drawn = rows.flatMap((row) => row.spans).sort((a, b) => a.order - b.order);
  const starts = new Set(rows.map((row) => row.spans[0]));
  return rowsOf(
    drawn.map((span, i) => {
      const text = drawn[i + 1];
      if (!starts.has(span) || !starts.has(text) || !isLabel(span) || isLabel(text)) return span;
      const isBeside = text.left > span.right && text.left - span.right < span.size * 6;
      return isBeside && text.y < span.y && span.y - text.y < span.size * 25 ? { ...span, y: text.y } : span;
    }),
  );
}

function withLabelJoined(row: Row): Row {
  const [label, text, ...rest] = row.spans;
  if (!text || !isLabel(label)) return row;
  const mayBeCell = /^[\d.]*\d$|^[-–]$/.test(label.text);
  if (mayBeCell && (rest.length > 0 || !/\p{L}/u.test(text.text))) return row;
  const joined = { ...text, ...boxOf([label, text]), text: `${label.text} ${text.text}` };
  return { ...row, spans: [joined, ...rest] };
}

export function withLabels(rows: Row[]): Row[] {
  return withLabelsRaised(rows).map(withLabelJoined);
}
