import { lazy, Suspense, useMemo } from "react";
import type { AnyProblem, Coverage, Graph, Note, Result, Span } from "thoughtgraph";
import { download, toCsv } from "../export";
import { scriptFor } from "../export/script";
import { StepNames } from "../graph/names";
import { CopyButton } from "../ui/CopyButton";
import { LongText } from "../ui/LongText";
import { plural } from "../ui/plural";
import { Some } from "../ui/Some";
import { Counts } from "./Counts";
import { jsonOf, type Kind, kindOf, markdownOf, tableOf, textOf } from "./formats";
import { Ranking } from "./Ranking";
import "./answer.css";

const MergedDocument = lazy(() => import("./MergedDocument"));

export interface AnswerViewProps {
  problem: AnyProblem;
  graph: Graph;
  result: Result;
  documentNames?: string[];
  /** For "Copy as code": any `import` lines, then the expression that makes the model. Never a key. */
  source?: { code: string };
}

function NoteList({ notes, graph }: { notes: Note[]; graph: Graph }) {
  const names = new StepNames(graph);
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

function Body({ kind, text, problem, result, documentNames }: AnswerViewProps & { kind: Kind; text: string }) {
  const { answer, evidence } = result;
  const input = problem.input as { text: string; documents: string[]; items: string[]; criterion: string };
  if (kind === "counts") {
    const positions = (evidence as { positions?: Record<string, Span[]> } | undefined)?.positions;
    return <Counts answer={answer} text={input.text} positions={positions ?? {}} />;
  }
  if (kind === "ranking") {
    const unranked = (evidence as { unranked?: number[] } | undefined)?.unranked ?? [];
    return (
      <Ranking
        ranked={answer as string[]}
        criterion={input.criterion}
        unranked={unranked.map((index) => input.items[index] ?? "")}
      />
    );
  }
  if (answer === null || answer === undefined || answer === "") return <p className="hint">No reply gave an answer.</p>;
  if (kind === "document") {
    const names = input.documents.map((_, index) => documentNames?.[index] || `Document ${index + 1}`);
    return (
      <Suspense fallback={<p className="hint">Loading…</p>}>
        <MergedDocument
          text={text}
          coverage={evidence as Coverage | undefined}
          sources={input.documents}
          names={names}
        />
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
  const { problem, graph, result, source } = props;
  const kind = kindOf(problem);
  const text = useMemo(() => textOf(kind, result.answer), [kind, result.answer]);
  const table = useMemo(() => tableOf(kind, result.answer), [kind, result.answer]);
  const script = useMemo(() => scriptFor(problem, source?.code), [problem, source?.code]);
  const done = result.status === "done";
  const name = `${problem.task}-answer${done ? "" : "-incomplete"}`;
  const files = [
    { format: "Markdown", save: () => download(`${name}.md`, markdownOf(kind, result), "text/markdown") },
    ...(table ? [{ format: "CSV", save: () => download(`${name}.csv`, toCsv(table), "text/csv") }] : []),
    { format: "JSON", save: () => download(`${name}.json`, jsonOf(result), "application/json") },
  ];

  return (
    <div className="answer stack">
      {!done && (
        <div className="notice warning answer-incomplete">
          <strong>This answer is incomplete. It is the best that the run found.</strong>
          <NoteList graph={graph} notes={result.notes} />
        </div>
      )}
      <div className="row spread">
        <div className="row">
          <CopyButton text={text} label="Copy answer" />
          <CopyButton text={script} label="Copy as code" />
        </div>
        <div className="row">
          <span className="hint" aria-hidden="true">
            Download
          </span>
          {files.map(({ format, save }) => (
            <button key={format} type="button" aria-label={`Download ${format}`} onClick={save}>
              {format}
            </button>
          ))}
        </div>
      </div>
      <Body {...props} kind={kind} text={text} />
      {done && result.notes.length > 0 && (
        <details>
          <summary>{plural(result.notes.length, "note")} from the run</summary>
          <NoteList graph={graph} notes={result.notes} />
        </details>
      )}
    </div>
  );
}

/** A run's answer, in the form that suits its task. */
export function AnswerView(props: AnswerViewProps) {
  if (props.result.status !== "waiting") return <Answer {...props} />;
  return <p className="answer-waiting">No answer yet: the run needs more replies.</p>;
}
