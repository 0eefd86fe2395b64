import { useMemo } from "react";
import type { Note } from "thoughtgraph";
import { answerTable, type Correction, type TableKind } from "thoughtgraph/files";
import { fileNameOf } from "../../../common/answer-text";
import { AnswerFrame, type AnswerProps } from "../answer/AnswerFrame";
import { inputOfKind, isShownAsTable, itemsOf } from "../answer/inputs";
import { shownDocuments } from "../run/documents";
import type { Session } from "../run/session";
import type { Corrector } from "./CellDetail";
import { copiedText, downloadsOf, type Tabled } from "./downloads";
import { RankedList, Unranked } from "./RankedList";
import { Shortfalls } from "./Shortfalls";
import { TableView } from "./TableView";
import "./table.css";

const NO_NOTES: Note[] = [];

/** The problem's input under the keys that `answerTable` reads, whatever the task calls them. */
function inputOf({ problem, snapshot }: Session) {
  return {
    items: itemsOf(problem),
    labels: inputOfKind(problem, "labels"),
    multiple: inputOfKind(problem, "boolean"),
    documents: shownDocuments({ problem, documentNames: snapshot.get().about.documentNames }),
    schema: inputOfKind(problem, "fields"),
    each: inputOfKind(problem, "phrase"),
  };
}

function unplaced(evidence: unknown): number[] {
  const { indices = [], unranked = [] } = Object(evidence) as { indices?: number[]; unranked?: number[] };
  const placed = new Set(indices);
  return unranked.filter((index) => !placed.has(index));
}

/** An answer that has a row for each item, document or thing: as far as the run has come, and as corrected. */
export default function TableAnswer(props: AnswerProps & { kind: TableKind }) {
  const { session, snapshot, kind } = props;
  const { problem } = session;
  const { status } = snapshot.result;
  const isWaiting = status === "waiting";
  const { answer, evidence } = (isWaiting && snapshot.soFar) || snapshot.result;
  const notes = isWaiting ? NO_NOTES : snapshot.result.notes;
  const input = useMemo(() => inputOf(session), [session]);
  const isList = useMemo(() => !isShownAsTable(problem), [problem]);
  const result = useMemo(() => ({ status, answer, evidence, notes }), [status, answer, evidence, notes]);
  // Every update brings a copy of them, which must not make a large table anew.
  const stored = JSON.stringify(snapshot.about.corrections ?? []);
  const corrections = useMemo((): Correction[] => JSON.parse(stored), [stored]);
  const table = useMemo(() => answerTable(kind, input, result, corrections), [kind, input, result, corrections]);

  const corrector = useMemo(
    (): Corrector => ({
      async correct(correction) {
        const [refused] = answerTable(kind, input, result, [correction]).unapplied;
        if (refused) throw new Error(`${refused.reason}.`);
        await session.correct(correction);
      },
      undo: (undone) => session.uncorrect(undone),
    }),
    [session, kind, input, result],
  );

  const unapplied = new Set(table.unapplied.map(({ correction }) => correction));
  const applied = corrections.filter((correction) => !unapplied.has(correction));
  const tabled: Tabled = {
    kind,
    input,
    result: { ...snapshot.result, ...result },
    table,
    corrections: applied,
    isList,
  };
  const files = downloadsOf(fileNameOf(problem, result), tabled);
  const isRanking = kind === "ranking";

  return (
    <AnswerFrame {...props} isReviewed={applied.length > 0} text={() => copiedText(tabled)} files={files}>
      <Shortfalls table={table} onDiscard={(discarded) => session.uncorrect(discarded).catch(session.report)} />
      {isRanking && <span className="label">Ranked by: {inputOfKind<string>(problem, "phrase")}</span>}
      {isList ? (
        <RankedList table={table} />
      ) : (
        <TableView kind={kind} table={table} isWaiting={isWaiting} corrector={isRanking ? undefined : corrector} />
      )}
      {isRanking && <Unranked items={unplaced(evidence).map((index) => input.items[index] ?? "")} />}
    </AnswerFrame>
  );
}
