import { Notice } from "../ui/Notice";
import { Segmented } from "../ui/Segmented";
import { BrowserFields } from "./BrowserFields";
import { chooseModelKind, useModelChoice } from "./choice";
import { ProviderFields } from "./ProviderFields";
import { KINDS } from "./settings";
import "./models.css";

export type { ModelKind } from "./settings";
export type { ModelChoice } from "./source";
export { chooseModelKind, useModelChoice };

const { paste: _, ...KINDS_WITHOUT_PASTE } = KINDS;

export function ModelPicker({ allowPaste }: { allowPaste: boolean }) {
  const { kind } = useModelChoice();
  const options = (allowPaste ? KINDS : KINDS_WITHOUT_PASTE) as typeof KINDS;
  return (
    <div className="model-picker stack">
      <Segmented label="Replies come from" options={options} value={kind} onChange={chooseModelKind} />
      {kind === "demo" && (
        <p className="hint">
          <strong>Simulated.</strong> Code stands in for a model and makes mistakes at random. It shows how the methods
          work, and says nothing about a real model.
        </p>
      )}
      {kind === "paste" &&
        (allowPaste ? (
          <p className="hint">Copy each prompt into any chat window, and paste its reply here.</p>
        ) : (
          <Notice tone="info">This needs a model. Pick one above.</Notice>
        ))}
      {kind === "provider" && <ProviderFields />}
      {kind === "browser" && <BrowserFields />}
    </div>
  );
}
