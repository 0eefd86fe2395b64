import { type ReactNode, useRef } from "react";

interface Props {
  children: ReactNode;
  /** Names the button where its text is not enough. */
  label?: string;
  className?: string;
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ children, label, className, accept, multiple, onFiles }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} aria-label={label} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Otherwise the same file could not be chosen twice.
          target.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
