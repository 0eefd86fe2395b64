import { Notice } from "../ui/Notice";
import type { StorageFault } from "./state";

interface Props {
  fault: StorageFault;
  onExport(): void;
  onRetry(): void;
}

export function StorageNotice({ fault: { cause, message, isUnsaved }, onExport, onRetry }: Props) {
  const mayPass = cause === "full" || cause === "other";
  return (
    <Notice tone="warning" urgent>
      {cause === "deleted" ? (
        <>
          <strong>This run was deleted in another tab.</strong> Nothing more is sent or saved.
        </>
      ) : (
        <>
          <strong>{isUnsaved ? "This run is not saved." : "Nothing more of this run can be saved."}</strong> {message}
          {mayPass && " No model is asked meanwhile."}
          {isUnsaved && " Export it before you leave."}
        </>
      )}
      {cause === "full" && (
        <>
          {" "}
          To make room, delete some <a href="#saved">saved runs</a>.
        </>
      )}{" "}
      <button type="button" onClick={onExport}>
        Export the run
      </button>{" "}
      {mayPass && (
        <button type="button" onClick={onRetry}>
          Save again
        </button>
      )}
    </Notice>
  );
}
