import type { ProblemOptions, Reading } from "thoughtgraph";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import type { Draft } from "./draft";
import { describeMethod, TASKS } from "./tasks";
import type { ChangeDraft } from "./useDrafts";

interface Props {
  draft: Draft;
  change: ChangeDraft;
  /** The chosen model's context, where it is known. */
  modelContext?: number;
}

export function MethodFields({ draft, change, modelContext = 8192 }: Props) {
  const builtIn = draft.task !== "own";
  // A link may name a method that the task lacks. It is shown, and the run says so.
  const methods = [...new Set([...TASKS[draft.task].methods, draft.method])];

  const folded =
    draft.method === "auto" ? (["samples", "retries", "tries", "partSize"] as const) : (["retries"] as const);
  const foldedCount = folded.filter((key) => draft.options[key]?.trim()).length + Number(draft.reading === "strict");

  const option = (key: keyof ProblemOptions, label: string, unlessGiven: string) => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          inputMode="numeric"
          placeholder={unlessGiven}
          value={draft.options[key] ?? ""}
          onChange={({ target }) => change((now) => ({ ...now, options: { ...now.options, [key]: target.value } }))}
        />
      )}
    </Field>
  );

  return (
    <>
      {builtIn && (
        <>
          <div className="pair">
            <Field label="Method">
              {(id) => (
                <select
                  id={id}
                  value={draft.method}
                  onChange={({ target }) => change((now) => ({ ...now, method: target.value }))}
                >
                  {methods.map((method) => (
                    <option key={method} value={method}>
                      {describeMethod(method).title}
                    </option>
                  ))}
                </select>
              )}
            </Field>
            {draft.method === "auto"
              ? option("contextTokens", "Context, in tokens", String(modelContext))
              : option("samples", "Most samples a step", "As in the paper")}
          </div>
          <p className="hint tight">{describeMethod(draft.method).line}</p>
        </>
      )}
      {draft.graph && (
        <Notice tone="info">
          This problem has a graph of its own, which takes the method's place.{" "}
          <button type="button" onClick={() => change((now) => ({ ...now, graph: undefined }))}>
            Drop it
          </button>
        </Notice>
      )}
      <details>
        <summary>More options{foldedCount > 0 && ` (${foldedCount} set)`}</summary>
        <div className="pair">
          {draft.method === "auto" && option("samples", "Most samples a step", "No limit")}
          {option("retries", "Retries of a bad reply", "2")}
          {builtIn && draft.method === "auto" && option("tries", "Corrections of a part", "5")}
          {builtIn && draft.method === "auto" && option("partSize", "Most items in a prompt", "Automatic")}
          {builtIn && (
            <Field label="Reading of replies">
              {(id) => (
                <select
                  id={id}
                  value={draft.reading ?? "tolerant"}
                  onChange={({ target }) => change((now) => ({ ...now, reading: target.value as Reading }))}
                >
                  <option value="tolerant">Tolerant</option>
                  <option value="strict">Strict, as in the paper</option>
                </select>
              )}
            </Field>
          )}
        </div>
      </details>
    </>
  );
}
