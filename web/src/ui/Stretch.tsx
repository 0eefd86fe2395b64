import { useState } from "react";
import { plural } from "./plural";
import "./text.css";

/** The most that one click adds, so that no passage is too long to draw. */
const STEP = 10_000;

interface Props {
  text: string;
  /** How many characters to show at its start, and at its end. */
  head?: number;
  tail?: number;
}

/** Moves a cut to the next space, if one is near, and otherwise out of a surrogate pair. */
function cutAt(text: string, at: number): number {
  if (at <= 0 || at >= text.length) return Math.max(0, at);
  const space = text.slice(at, at + 20).search(/\s/);
  return at + (space >= 0 ? space : Number(/[\uDC00-\uDFFF]/.test(text.charAt(at))));
}

/** Plain text whose middle, if it is long, opens on a click. */
export function Stretch({ text, head = 400, tail = 0 }: Props) {
  const [opened, setOpened] = useState(0);
  const [from, to] = [cutAt(text, head + opened), cutAt(text, text.length - tail)];
  if (to - from < 100) return text;
  return (
    <>
      {text.slice(0, from)}
      <button type="button" className="link fold" onClick={() => setOpened(opened + STEP)}>
        … {plural(to - from, "more character")} …
      </button>
      {text.slice(to)}
    </>
  );
}
