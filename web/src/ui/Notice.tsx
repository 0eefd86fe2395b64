import type { ReactNode } from "react";

interface Props {
  tone: "error" | "warning" | "info";
  children: ReactNode;
}

export function Notice({ tone, children }: Props) {
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}
