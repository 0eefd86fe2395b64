import type { AnyProblem, Result } from "thoughtgraph";
import { CodeBlock } from "../ui/CodeBlock";

export interface AnswerViewProps {
  problem: AnyProblem;
  result: Result;
  documentNames?: string[];
  /** For "Copy as code": any `import` lines, then the expression that makes the model. Never a key. */
  source?: { code: string };
}

export function AnswerView({ result }: AnswerViewProps) {
  if (result.status === "waiting") return <p className="hint">No answer yet.</p>;
  return <CodeBlock label="Answer" text={JSON.stringify(result.answer, null, 2)} />;
}
