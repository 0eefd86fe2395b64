import { type ComponentProps, useRef, useState } from "react";
import { plural } from "./plural";

/** Even out of sight, a text area with more than this slows every frame of the page. */
const LONG = 50_000;
const SHOWN = 2000;

/** A text area that shows only the start of a long text, until the user asks to edit it. */
export function LongTextArea({ value, onChange, ...rest }: ComponentProps<"textarea"> & { value: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [isEditing, setIsEditing] = useState(false);
  const isLong = value.length > LONG;
  const isFolded = isLong && !isEditing;
  return (
    <>
      <textarea
        {...rest}
        ref={box}
        readOnly={isFolded}
        value={isFolded ? `${value.slice(0, SHOWN)}…` : value}
        onChange={(event) => {
          setIsEditing(true);
          onChange?.(event);
        }}
        // A visit to another window, as for copying, is no end of editing.
        onBlur={() => document.hasFocus() && setIsEditing(false)}
      />
      {isLong && (
        <p className="hint long-area">
          {plural(value.length, "character")}.{" "}
          {isFolded && (
            <button
              type="button"
              className="link"
              onClick={() => {
                setIsEditing(true);
                box.current?.focus();
              }}
            >
              Show all and edit
            </button>
          )}
        </p>
      )}
    </>
  );
}
