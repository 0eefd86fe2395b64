import { useState } from "react";
import { messageOf } from "../../../common/attempt";
import { Notice } from "../ui/Notice";

export interface Downloadable {
  format: string;
  save(): void | Promise<void>;
}

/** A button for each format. A file that cannot be written says why. */
export function Downloads({ files }: { files: Downloadable[] }) {
  const [failure, setFailure] = useState<string>();

  async function attempt({ format, save }: Downloadable) {
    setFailure(undefined);
    try {
      await save();
    } catch (error) {
      setFailure(`The ${format} file could not be made. ${messageOf(error)}`);
    }
  }

  return (
    <div className="row">
      <span className="hint" aria-hidden="true">
        Download
      </span>
      {files.map((file) => (
        <button key={file.format} type="button" aria-label={`Download ${file.format}`} onClick={() => attempt(file)}>
          {file.format}
        </button>
      ))}
      {failure && <Notice tone="error">{failure}</Notice>}
    </div>
  );
}
