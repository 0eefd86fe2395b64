import { lazy, Suspense, useMemo } from "react";
import type { AnswerKind, AnyProblem, InputKind, Note } from "thoughtgraph";
import { download } from "../export";
import { Downloads } from "../export/Downloads";
import { downloadCsv, downloadExcel, downloadWord } from "../export/office";
import { scriptFor } from "../export/script";
import type { StepNames } from "../graph/names";
import type { Session, Snapshot } from "../run/session";
import { descriptionOf } from "../tasks";
import { CopyButton } from "../ui/CopyButton";
import { LongText } from "../ui/LongText";
import { plural } from "../ui/plural";
import { Some } from "../ui/Some";
import { type CountEvidence, Counts } from "./Counts";
import { jsonOf, markdownOf, NOTES_PREDATE_REVIEW, reviewed, type ShownResult, tableOf, textOf } from "./formats";
import { Ranking } from "./Ranking";
import { withZeroCounts } from "./zero-counts";
import "./answer.css";

const MergeView = lazy(() => import("../merge/MergeView"));

export interface AnswerViewProps {
  session: Session;
  snapshot: Snapshot;
  /** For "Copy as code": any `import` lines, then the expression that makes the model. Never a key. */
  source?: { code: string };
}

function NoteList({ notes, names }: { notes: Note[]; names: StepNames }) {
  const lines = notes.map(({ step, message }) => {
    const where = step ? Object.values(names.step(step)).filter(Boolean).join(", ") : "";
    return where ? `${where}: ${message}` : message;
  });
  return (
    <Some items={[...new Set(lines)]} first={5}>
      {(shown) => (
        <ul className="answer-notes">
          {shown.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </Some>
  );
}

/** A view finds what the answer was made from by its kind, so that it serves any task. */
function inputOfKind<Value>(problem: AnyProblem, kind: InputKind): Value | undefined {
  const input = descriptionOf(problem)?.inputs.find((each) => each.kind === kind);
  return input && (problem.input as Record<string, Value>)[input.name];
}

interface BodyProps extends AnswerViewProps {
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
  if (kind === "ranking") {
    const items = inputOfKind<string[]>(problem, "items") ?? [];
    const unranked = (evidence as { unranked?: number[] } | undefined)?.unranked ?? [];
    return (
      <Ranking
        ranked={answer as string[]}
        criterion={inputOfKind<string>(problem, "phrase") ?? ""}
        unranked={unranked.map((index) => items[index] ?? "")}
      />
    );
  }
  if (answer === null || answer === undefined || answer === "") return <p className="hint">No reply gave an answer.</p>;
  if (kind === "document") {
    return (
      <Suspense fallback={<p className="hint">Loading…</p>}>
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

function Answer(props: AnswerViewProps) {
  const { session, snapshot, source } = props;
  const { problem } = session;
  const { names, review } = snapshot;
  const kind = descriptionOf(problem)?.answer ?? "json";
  const result = useMemo(
    () => withZeroCounts(kind, reviewed(snapshot.result, review)),
    [kind, snapshot.result, review],
  );
  const text = useMemo(() => textOf(kind, result.answer), [kind, result.answer]);
  const table = useMemo(() => tableOf(kind, result.answer), [kind, result.answer]);
  const script = useMemo(() => scriptFor(problem, source?.code), [problem, source?.code]);
  const done = result.status === "done";
  const name = `${problem.task}-answer${done ? "" : "-incomplete"}`;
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

  return (
    <div className="answer stack">
      {!done && (
        <div className="notice warning answer-incomplete">
          <strong>This answer is incomplete. It is the best that the run found.</strong>
          {result.decisions && <p>{NOTES_PREDATE_REVIEW}</p>}
          <NoteList names={names} notes={result.notes} />
        </div>
      )}
      <div className="row spread">
        <div className="row">
          <CopyButton text={text} label="Copy answer" />
          <CopyButton text={script} label="Copy as code" />
        </div>
        <Downloads files={files} />
      </div>
      <Body {...props} kind={kind} result={result} text={text} fileName={name} />
      {done && result.notes.length > 0 && (
        <details>
          <summary>
            {plural(result.notes.length, "note")} from the run{result.decisions && ", before the review"}
          </summary>
          <NoteList names={names} notes={result.notes} />
        </details>
      )}
    </div>
  );
}

/** A run's answer, in the form that suits its task. */
export function AnswerView(props: AnswerViewProps) {
  if (props.snapshot.result.status !== "waiting") return <Answer {...props} />;
  return <p className="answer-waiting">No answer yet: the run needs more replies.</p>;
}
