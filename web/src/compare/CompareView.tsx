import { ModelPicker } from "../models/ModelPicker";
import { Panel } from "../ui/Panel";

export default function CompareView() {
  return (
    <Panel title="Compare">
      <ModelPicker allowPaste={false} />
    </Panel>
  );
}
