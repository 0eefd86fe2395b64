import { type KeyboardEvent, useState } from "react";
import type { AnswerRow, AnswerTable } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";
import { Flags } from "./Flags";
import { shortened } from "./words";

/** The index of a row of the table, and of one of its fields. */
export type Place = [row: number, field: number];

interface Props {
  table: AnswerTable;
  /** The indices of the rows to show. */
  rows: number[];
  selected?: Place;
  onSelect(row: AnswerRow, field: number): void;
}

const LONGEST_CELL = 240;
const MOVES: Record<string, Place> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const Text = ({ value }: { value: unknown }) => (
  <span className="cell-text">{shortened(cellText(value), LONGEST_CELL)}</span>
);

/** Some rows of a table. Tab stops at one of the run's cells, and the arrow keys reach the others. */
export function Grid({ table, rows, selected, onSelect }: Props) {
  const [focused, setFocused] = useState<Place>();
  const [stopRow, stopField] = focused && rows.includes(focused[0]) ? focused : [rows[0], 0];
  // The run's cells come before the user's own columns, of which there may be too many to see.
  const isOfDocuments = table.documents.length > 0;
  const isNumbered = table.fields[0]?.choices !== undefined && !isOfDocuments;
  const after = isOfDocuments ? [] : [...table.given.entries()];

  function move(event: KeyboardEvent<HTMLElement>, line: number, field: number) {
    const by = MOVES[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = event.currentTarget.closest("tbody")?.rows[line + by[0]];
    row?.querySelectorAll("button")[field + by[1]]?.focus();
  }

  return (
    <div className="answer-grid">
      <table aria-label="Answer table">
        <thead>
          <tr>
            {(isOfDocuments || isNumbered) && (
              <th scope="col" className="row-name">
                {isOfDocuments ? table.given[0] : "#"}
              </th>
            )}
            {table.fields.map(({ name }) => (
              <th key={name} scope="col" className="answered">
                <Text value={name} />
              </th>
            ))}
            {after.map(([at, name]) => (
              <th key={at} scope="col">
                <Text value={name} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([line, index]) => {
            const row = table.row(index);
            return (
              <tr key={index}>
                {(isOfDocuments || isNumbered) && (
                  <th scope="row" className="row-name">
                    <Text value={isOfDocuments ? row.given[0] : index + 1} />
                  </th>
                )}
                {[...row.cells.entries()].map(([field, cell]) => (
                  <td key={field} className="answered">
                    <button
                      type="button"
                      tabIndex={index === stopRow && field === stopField ? 0 : -1}
                      aria-pressed={index === selected?.[0] && field === selected[1]}
                      onFocus={() => setFocused([index, field])}
                      onKeyDown={(event) => move(event, line, field)}
                      onClick={() => onSelect(row, field)}
                    >
                      {cellText(cell.value) ? (
                        <Text value={cell.value} />
                      ) : (
                        cell.doubts.length === 0 && <small className="cell-absent">None</small>
                      )}
                      <Flags cell={cell} />
                    </button>
                  </td>
                ))}
                {after.map(([at]) => (
                  <td key={at}>
                    <Text value={row.given[at]} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
