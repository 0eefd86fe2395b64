import { type CSSProperties, useId, useState } from "react";

interface Props {
  label: string;
  items: Record<string, () => void>;
}

/** A native popover, which brings Escape, light dismissal and the order of focus with it. */
export function Menu({ label, items }: Props) {
  const id = useId();
  const [place, setPlace] = useState<CSSProperties>();
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        onClick={({ currentTarget }) => {
          const { bottom, right } = currentTarget.getBoundingClientRect();
          setPlace({ top: bottom + 4, left: `max(0.5rem, ${right}px - var(--menu-width))` });
        }}
      >
        {label} <span aria-hidden="true">▾</span>
      </button>
      <div id={id} popover="auto" className="menu" style={place}>
        {Object.entries(items).map(([text, act]) => (
          <button key={text} type="button" popoverTarget={id} popoverTargetAction="hide" onClick={act}>
            {text}
          </button>
        ))}
      </div>
    </>
  );
}
