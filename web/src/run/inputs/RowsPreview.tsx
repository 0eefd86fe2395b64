import { cellText } from "./columns";
import type { RowsRead } from "./rows";

const ROWS = 4;
const MOST_COLUMNS = 50;
const LONGEST_CELL = 120;

/** The first rows. The columns that the model does not see are dimmed. */
export function RowsPreview({ read: { items, columns }, shown = columns }: { read: RowsRead; shown?: string[] }) {
  const names = columns.length > 0 ? columns.slice(0, MOST_COLUMNS) : [""];
  const classOf = (column: string) => (columns.length === 0 || shown.includes(column) ? undefined : "unseen");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="rows-preview" aria-label="The first rows" tabIndex={0}>
      <table>
        {columns.length > 0 && (
          <thead>
            <tr>
              {names.map((column) => (
                <th key={column} scope="col" className={classOf(column)}>
                  {column}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {[...items.slice(0, ROWS).entries()].map(([index, item]) => (
            <tr key={index}>
              {names.map((column) => (
                <td key={column} className={classOf(column)}>
                  {cellText(item, column).slice(0, LONGEST_CELL)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
