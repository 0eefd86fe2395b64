import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  /** Shown at the far end of the label's line. */
  aside?: ReactNode;
  /** Renders the control, which must take the given id. */
  children(id: string): ReactNode;
}

export function Field({ label, aside, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div className="row spread">
        <label className="label" htmlFor={id}>
          {label}
        </label>
        {aside}
      </div>
      {children(id)}
    </div>
  );
}
