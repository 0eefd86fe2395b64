import type { ReactNode } from "react";
import "./text.css";

/** Some words, under a line that says whose they are and holds what can be done with them. */
export function Quote({ label, actions, children }: { label: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="quote">
      <div>
        <small>{label}</small>
        {actions}
      </div>
      <p>{children}</p>
    </div>
  );
}
