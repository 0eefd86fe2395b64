import { useObservable } from "../observable";
import { Notice } from "../ui/Notice";
import { providerWarning } from "./provider";

/** It stands beside the replies that it is about, since the model's form is often out of sight. */
export function ProviderWarning() {
  const warning = useObservable(providerWarning);
  if (!warning) return null;
  return (
    <Notice tone="warning" urgent>
      {warning}{" "}
      <button type="button" onClick={() => providerWarning.set(undefined)}>
        Dismiss
      </button>
    </Notice>
  );
}
