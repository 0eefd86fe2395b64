import { type ReactNode, useState } from "react";
import "./text.css";

interface Props<T> {
  items: readonly T[];
  /** How many to show at first. */
  first: number;
  /** The most that one click adds. */
  more?: number;
  children(shown: T[]): ReactNode;
}

/** The start of a list that may be long, and a button for more. */
export function Some<T>({ items, first, more = 200, children }: Props<T>) {
  const [count, setCount] = useState(first);
  const left = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {left > 0 && (
        <button type="button" className="show-more" onClick={() => setCount(count + more)}>
          Show more ({left.toLocaleString("en")} left)
        </button>
      )}
    </>
  );
}
