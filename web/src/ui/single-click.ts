import type { MouseEvent } from "react";

/** For a button whose second click would start a second run, or undo the first. */
export function singleClick(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => detail <= 1 && act();
}
