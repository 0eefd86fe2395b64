import { useMemo } from "react";
import { plural } from "../../ui/plural";
import { Some } from "../../ui/Some";
import { cellText } from "./columns";
import type { RowsRead } from "./rows";
import { Tick } from "./Tick";

const MANY_COLUMNS = 6;

interface Props {
  label: string;
  read: RowsRead;
  shown?: string[];
  onChange(shown: string[]): void;
}

/** The control for an input of the kind `columns`. */
export function ColumnTicks({ label, read: { items, columns }, shown = columns, onChange }: Props) {
  // A link may name a column that no row has. It is shown, so that it can be unticked.
  const offered = [...new Set([...columns, ...shown])];
  const ticked = new Set(shown);
  const blank = useMemo(
    () => items.filter((item) => !shown.some((column) => cellText(item, column))).length,
    [items, shown],
  );
  return (
    <fieldset className="input-group">
      <legend className="label">{label}</legend>
      <div className="ticks">
        <Some items={offered} first={40}>
          {(some) =>
            some.map((column) => (
              <Tick
                key={column}
                label={column}
                checked={ticked.has(column)}
                onChange={(checked) =>
                  onChange(offered.filter((each) => (each === column ? checked : ticked.has(each))))
                }
              />
            ))
          }
        </Some>
        {offered.length > MANY_COLUMNS && (
          <button type="button" className="link" onClick={() => onChange(shown.length > 0 ? [] : columns)}>
            {shown.length > 0 ? "Untick all" : "Tick all"}
          </button>
        )}
      </div>
      <p className="hint">
        The answer keeps every column.
        {shown.length > 0 && blank > 0 && ` ${plural(blank, "row has", "rows have")} nothing in the ticked ones.`}
      </p>
    </fieldset>
  );
}
