import type { Attempt } from "../../../common/attempt";
import { CodeBlock } from "../ui/CodeBlock";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { plural } from "../ui/plural";
import { STEPS, type StepId } from "./steps";

interface Props {
  prompt: Attempt<string>;
  cautions: string[];
  step: StepId;
}

export function PromptPanel({ prompt, cautions, step }: Props) {
  const actions = prompt.ok && (
    <>
      <span className="hint">{plural(prompt.value.length, "character")}</span>
      <CopyButton text={prompt.value} label="Copy prompt" />
    </>
  );
  return (
    <Panel title="Prompt" number={2} actions={actions}>
      <p className="hint">{STEPS[step].hint}</p>
      {prompt.ok &&
        cautions.map((caution) => (
          <Notice key={caution} tone="warning">
            {caution}
          </Notice>
        ))}
      {prompt.ok ? (
        <CodeBlock label="Prompt text" text={prompt.value} />
      ) : (
        <Notice tone="error">{prompt.message}</Notice>
      )}
    </Panel>
  );
}
