import { fstatSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { attempt } from "../common/attempt.js";

export const STDIN = 0;
export const STDOUT = 1;

export function statOf(file: string | number): Stats | undefined {
  const stats = attempt(() => (typeof file === "number" ? fstatSync(file) : statSync(file)));
  return stats.ok ? stats.value : undefined;
}

/** Also by another name, through a link, or as a redirected stream. */
export function isSameFile(path: string, other: string | number): boolean {
  if (typeof other === "string" && resolve(path) === resolve(other)) return true;
  const [first, second] = [statOf(path), statOf(other)];
  return Boolean(first?.isFile() && second && first.dev === second.dev && first.ino === second.ino);
}
