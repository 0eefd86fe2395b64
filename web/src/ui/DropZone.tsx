import { type DragEvent, type ReactNode, useState } from "react";

interface Props {
  className?: string;
  children: ReactNode;
  onFiles(files: File[]): void;
}

/** Takes dropped files, and leaves dragged text to the browser. Put a `FileButton` in it for the keyboard. */
export function DropZone({ className = "", children, onFiles }: Props) {
  const [over, setOver] = useState(false);

  function claim(event: DragEvent): boolean {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file button inside does the same
    <div
      className={`drop-zone ${over ? "over" : ""} ${className}`}
      onDragOver={(event) => setOver(claim(event))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (claim(event)) onFiles([...event.dataTransfer.files]);
      }}
    >
      {children}
    </div>
  );
}
