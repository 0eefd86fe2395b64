import type { AnswerTable, Correction } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { Some } from "../ui/Some";
import { shortened } from "./words";

const LONGEST_LINE = 400;

function Lines({ lines }: { lines: string[] }) {
  return (
    <Some items={[...new Set(lines)]} first={3}>
      {(shown) => (
        <ul className="answer-notes">
          {shown.map((line) => (
            <li key={line}>{shortened(line, LONGEST_LINE)}</li>
          ))}
        </ul>
      )}
    </Some>
  );
}

/** What no cell can show: where rows may be missing, and corrections that have no cell. */
export function Shortfalls({ table, onDiscard }: { table: AnswerTable; onDiscard(corrections: Correction[]): void }) {
  const { documents, unapplied } = table;
  const omissions = table.omissions.filter(({ doubt }) => doubt !== "pending");
  return (
    <>
      {omissions.length > 0 && (
        <Notice tone="warning">
          <strong>Not in the table</strong>
          <Lines lines={omissions.map(({ source, remark }) => `${documents[source]?.name}: ${remark}`)} />
        </Notice>
      )}
      {unapplied.length > 0 && (
        <Notice tone="warning">
          Not applied: {plural(unapplied.length, "correction")}. One applies again if its row comes back.{" "}
          <button type="button" onClick={() => onDiscard(unapplied.map(({ correction }) => correction))}>
            Discard
          </button>
          <Lines
            lines={unapplied.map(
              ({ correction: { field = "label", value }, reason }) => `${field} “${cellText(value)}”: ${reason}.`,
            )}
          />
        </Notice>
      )}
    </>
  );
}
