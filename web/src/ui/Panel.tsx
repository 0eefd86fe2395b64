import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  /** The panel's place in a sequence of steps. */
  number?: number;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, number, actions, children }: Props) {
  const titleId = useId();
  return (
    <section className="panel" aria-labelledby={titleId}>
      <header>
        {number && (
          <span className="panel-number" aria-hidden="true">
            {number}
          </span>
        )}
        <h2 id={titleId}>{title}</h2>
        <div className="row">{actions}</div>
      </header>
      <div className="panel-body">{children}</div>
    </section>
  );
}
