import { useState } from "react";
import type { SourceQuote } from "thoughtgraph";
import type { AnswerTable, CellValue, Correction } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";
import { messageOf } from "../../../common/attempt";
import { Notice } from "../ui/Notice";
import { Some } from "../ui/Some";
import { Stretch } from "../ui/Stretch";
import { CellEditor } from "./CellEditor";
import type { Place } from "./Grid";
import { Proof } from "./Proof";
import { capitalised, rowName } from "./words";

/** Each rejects with what to tell the user. */
export interface Corrector {
  correct(correction: Correction): Promise<void>;
  undo(corrections: Correction[]): Promise<void>;
}

interface Props {
  table: AnswerTable;
  place: Place;
  /** None where cells cannot be corrected. */
  corrector?: Corrector;
  onClose(): void;
}

/** All about one cell, and the means to correct it. */
export function CellDetail({ table, place, corrector, onClose }: Props) {
  const [refusal, setRefusal] = useState<string>();
  const row = table.row(place[0]);
  const [cell, field] = [row.cells[place[1]], table.fields[place[1]]];
  if (!cell || !field) return null;
  const { correction } = cell;
  const document = row.origin && table.documents[row.origin.source];

  async function report(done: Promise<void> | undefined): Promise<boolean> {
    const message = await done?.then(() => undefined, messageOf);
    setRefusal(message);
    return message === undefined;
  }
  const correct = (value: CellValue, quote?: SourceQuote) =>
    report(corrector?.correct({ row: correction?.row ?? row.id, field: document && field.name, value, quote }));
  // Saving a picked version as it stands must not lose its quote.
  const save = (value: CellValue) =>
    correct(value, cellText(value) === cellText(cell.value) ? correction?.quote : undefined);

  return (
    <>
      <header className="row spread">
        <h3>
          {field.name} <small>{rowName(row)}</small>
        </h3>
        <button type="button" className="quiet" aria-label="Close the cell" onClick={onClose}>
          ✕
        </button>
      </header>
      <div aria-live="polite">
        <strong>
          <Stretch text={cellText(cell.value)} />
        </strong>
        {cell.remark && (
          <p>
            <Stretch text={`${capitalised(cell.remark)}.`} />
            {correction && (
              <button
                type="button"
                className="link"
                onClick={({ currentTarget }) => {
                  // This button is about to go, and the focus must not go with it.
                  currentTarget.closest("section")?.focus();
                  void report(corrector?.undo([correction]));
                }}
              >
                Undo
              </button>
            )}
          </p>
        )}
      </div>
      {corrector && <CellEditor field={field} value={cell.value} onSave={save} />}
      {refusal && <Notice tone="error">{refusal}</Notice>}
      {document ? (
        <Proof
          document={document}
          origin={row.origin}
          cell={cell}
          onPick={({ value, ...quote }) => correct(field.isList ? [value] : value, quote)}
        />
      ) : (
        <Some items={[...table.given.entries()]} first={30}>
          {(shown) => (
            <dl>
              {shown.map(([at, name]) => (
                <div key={at}>
                  <dt className="label">{name}</dt>
                  <dd>
                    <Stretch text={cellText(row.given[at])} head={1500} />
                  </dd>
                </div>
              ))}
            </dl>
          )}
        </Some>
      )}
    </>
  );
}
