import { useCallback, useMemo, useState } from "react";
import type { Coverage, Span } from "thoughtgraph";
import { markdownOf, type ShownResult } from "../../../common/answer-text";
import { messageOf } from "../../../common/attempt";
import { shownDocuments } from "../run/documents";
import type { Session, Snapshot } from "../run/session";
import { Notice } from "../ui/Notice";
import { Segmented } from "../ui/Segmented";
import { ChangesView } from "./ChangesView";
import { DocumentText, type Selection } from "./DocumentText";
import { subjectsOf } from "./decisions";
import { Findings } from "./Findings";
import { type Merge, MergeContext } from "./merge";
import { ReviewStatus } from "./ReviewStatus";
import { SourcePassages } from "./SourcePassages";
import "./document.css";
import "./review.css";

interface Props {
  session: Session;
  snapshot: Snapshot;
  result: ShownResult;
  fileName: string;
}

const NO_EVIDENCE: Coverage = { paragraphs: [], conflicts: [], lost: [], unsupported: [] };

/** A merged document beside what code found in it, where a person settles what is left. */
export default function MergeView({ session, snapshot, result, fileName }: Props) {
  const text = String(result.answer);
  const evidence = (result.evidence as Coverage | undefined) ?? NO_EVIDENCE;
  const unreviewed = (snapshot.result.evidence as Coverage | undefined) ?? NO_EVIDENCE;
  const { decisions } = snapshot.about;
  const [mode, setMode] = useState<"text" | "changes">("text");
  const [selection, setSelection] = useState<Selection>();
  const [refusal, setRefusal] = useState<string>();

  const documents = useMemo(
    () => shownDocuments({ problem: session.problem, documentNames: session.snapshot.get().about.documentNames }),
    [session],
  );
  const subjects = useMemo(() => subjectsOf(unreviewed), [unreviewed]);
  const changesBetween = useCallback(
    (before: string, after: string) => session.changesBetween(before, after),
    [session],
  );

  const merge = useMemo((): Merge => {
    const report = (done: Promise<void>) => void done.then(() => undefined, messageOf).then(setRefusal);
    function show({ start }: Span) {
      const index = evidence.paragraphs.findIndex(({ span }) => span.end > start);
      setMode("text");
      setSelection({ index: index < 0 ? evidence.paragraphs.length - 1 : index, reveal: true });
    }
    return {
      text,
      evidence,
      documents,
      subjects,
      decided: new Map(decisions?.map((decision) => [decision.subject, decision])),
      decide: (decision) => report(session.decide(decision)),
      undo: (undone) => report(session.undo(undone)),
      show,
      changesBetween,
    };
  }, [session, text, evidence, documents, subjects, decisions, changesBetween]);

  return (
    <MergeContext value={merge}>
      <ReviewStatus review={snapshot.review} />
      {refusal && <Notice tone="error">That could not be done. {refusal}</Notice>}
      <div className="merged">
        <div className="stack">
          <div className="row">
            <Segmented
              label="Show the merge as"
              options={{ text: "Text", changes: "Changes" }}
              value={mode}
              onChange={setMode}
            />
          </div>
          {mode === "text" ? (
            <>
              <DocumentText selection={selection} onSelect={setSelection} />
              {result.evidence !== undefined && <SourcePassages selection={selection} />}
            </>
          ) : (
            <ChangesView fileName={fileName} markdown={() => markdownOf("document", result)} />
          )}
        </div>
        {result.evidence !== undefined && <Findings />}
      </div>
    </MergeContext>
  );
}
