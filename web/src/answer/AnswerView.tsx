import { lazy, Suspense, useMemo } from "react";
import type { AnswerKind, Result } from "thoughtgraph";
import { fileNameOf, jsonOf, markdownOf, type ShownResult, tableOf, textOf } from "../../../common/answer-text";
import { withZeroCounts } from "../../../common/zero-counts";
import { download } from "../export";
import { downloadCsv, downloadExcel, downloadWord } from "../export/office";
import type { Review } from "../run/state";
import { descriptionOf } from "../tasks";
import { LongText } from "../ui/LongText";
import { plural } from "../ui/plural";
import { AnswerFrame, type AnswerProps } from "./AnswerFrame";
import { type CountEvidence, Counts } from "./Counts";
import { inputOfKind } from "./inputs";
import { hasNoAnswer } from "./unread";

const MergeView = lazy(() => import("../merge/MergeView"));
const TableAnswer = lazy(() => import("../table/TableAnswer"));
const LOADING = <p className="hint">Loading…</p>;

interface BodyProps extends AnswerProps {
  kind: AnswerKind;
  /** After any review. */
  result: ShownResult;
  text: string;
  fileName: string;
}

function Body({ session, snapshot, kind, result, text, fileName }: BodyProps) {
  const { problem } = session;
  const { answer, evidence } = result;
  if (kind === "counts") {
    const counted = inputOfKind<string>(problem, "text") ?? "";
    return <Counts answer={answer} text={counted} evidence={evidence as CountEvidence | undefined} />;
  }
  if (kind === "document") {
    return (
      <Suspense fallback={LOADING}>
        <MergeView session={session} snapshot={snapshot} result={result} fileName={fileName} />
      </Suspense>
    );
  }
  return (
    <div className="field">
      {kind === "numbers" && <span className="label">{plural((answer as number[]).length, "number")}</span>}
      {text && <LongText label="Answer text" text={text} prose={typeof answer === "string"} />}
    </div>
  );
}

function reviewed(result: Result, { merge, applied }: Review): ShownResult {
  return merge ? { ...result, ...merge, decisions: applied } : result;
}

function Answer(props: AnswerProps & { kind: AnswerKind }) {
  const { session, snapshot, kind } = props;
  const result = useMemo(
    () => withZeroCounts(kind, reviewed(snapshot.result, snapshot.review)),
    [kind, snapshot.result, snapshot.review],
  );
  const text = useMemo(() => textOf(kind, result.answer), [kind, result.answer]);
  const table = useMemo(() => tableOf(kind, result.answer), [kind, result.answer]);
  const name = fileNameOf(session.problem, result);
  const files = [
    ...(table
      ? [
          { format: "Excel", save: () => downloadExcel(name, table) },
          { format: "CSV", save: () => downloadCsv(name, table) },
        ]
      : [{ format: "Word", save: () => downloadWord(name, markdownOf(kind, result)) }]),
    { format: "Markdown", save: () => download(`${name}.md`, markdownOf(kind, result), "text/markdown") },
    { format: "JSON", save: () => download(`${name}.json`, jsonOf(result), "application/json") },
  ];

  if (hasNoAnswer(snapshot, result.answer)) {
    return (
      <AnswerFrame {...props} isReviewed={false} text={() => ""} files={[]}>
        <p className="hint">No reply gave an answer.</p>
      </AnswerFrame>
    );
  }
  return (
    <AnswerFrame {...props} isReviewed={result.decisions !== undefined} text={() => text} files={files}>
      <Body {...props} result={result} text={text} fileName={name} />
    </AnswerFrame>
  );
}

/** A run's answer, in the form that suits its kind. Only a table has one while the run waits. */
export function AnswerView(props: AnswerProps) {
  const kind = descriptionOf(props.session.problem)?.answer ?? "json";
  if (kind !== "table" && kind !== "labels" && kind !== "ranking") return <Answer {...props} kind={kind} />;
  return (
    <Suspense fallback={LOADING}>
      <TableAnswer {...props} kind={kind} />
    </Suspense>
  );
}
