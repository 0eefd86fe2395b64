import type { ReactNode } from "react";

interface Props {
  tone: "error" | "warning" | "info";
  /** Read out as soon as it appears, as an error is. */
  urgent?: boolean;
  children: ReactNode;
}

export function Notice({ tone, urgent, children }: Props) {
  return (
    <div className={`notice ${tone}`} role={urgent || tone === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}
