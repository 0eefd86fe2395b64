import { useMemo } from "react";
import type { InputDescription } from "thoughtgraph";
import { entriesIn, linesOf, listText } from "../../../../common/list-text";

const MOST_SHOWN = 8;

interface Props {
  input: InputDescription;
  text: string;
  onChange(text: string): void;
}

/** How to type a list, and what was read of it, since a comma can be meant either way. */
export function ListReading({ input, text, onChange }: Props) {
  const hasMeanings = input.kind === "labels";
  const entries = useMemo(() => entriesIn(text, hasMeanings), [text, hasMeanings]);
  const lines = useMemo(() => linesOf(text), [text]);
  const hasSplitLines = lines.length > 1 && entries.length > lines.length && !entries.some(({ meaning }) => meaning);
  return (
    <>
      {entries.length > 0 && (
        <ul className="list-reading" aria-label={`${input.label}, as read`}>
          {[...entries.slice(0, MOST_SHOWN).entries()].map(([index, { name }]) => (
            <li key={index} className="badge">
              {name}
            </li>
          ))}
          {entries.length > MOST_SHOWN && <li className="hint">{entries.length.toLocaleString("en")} in all</li>}
        </ul>
      )}
      <p className="hint">
        One to a line, or with commas between.{hasMeanings && " After a colon, you can say what one means."}{" "}
        {hasSplitLines && (
          <button type="button" className="link" onClick={() => onChange(listText(lines, hasMeanings))}>
            Keep each line whole
          </button>
        )}
      </p>
    </>
  );
}
