import type { Item } from "thoughtgraph";
import type { AnswerTable } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";
import { Some } from "../ui/Some";
import { Flags } from "./Flags";
import { rowsOf, shortened } from "./words";

const LONGEST_ITEM = 2000;

/** A ranking of plain texts. */
export function RankedList({ table }: { table: AnswerTable }) {
  return (
    <Some items={[...rowsOf(table).entries()]} first={25}>
      {(shown) => (
        <ol className="ranking" aria-label="Ranking">
          {shown.map(([index, { given, cells }]) => (
            <li key={index}>
              <span aria-hidden="true">{index + 1}</span>
              <div>
                {shortened(cellText(given[0]), LONGEST_ITEM)}
                {cells[0] && <Flags cell={cells[0]} />}
              </div>
            </li>
          ))}
        </ol>
      )}
    </Some>
  );
}

/** The items that have no place in the answer, though no reply ranked them lower. */
export function Unranked({ items }: { items: Item[] }) {
  if (items.length === 0) return null;
  return (
    <div className="field">
      <span className="label">No usable reply ranked these</span>
      <Some items={[...items.entries()]} first={25}>
        {(shown) => (
          <ul className="ranking" aria-label="Not ranked">
            {shown.map(([index, item]) => (
              <li key={index}>
                <span aria-hidden="true">?</span>
                {shortened(
                  typeof item === "string" ? item : Object.values(item).map(cellText).join(" · "),
                  LONGEST_ITEM,
                )}
              </li>
            ))}
          </ul>
        )}
      </Some>
    </div>
  );
}
