/** Each has a contrast of 3 to 1 or more on the light and on the dark surface. */
const COLORS = ["#6366f1", "#d9660b", "#0d9488", "#db2777", "#2b85d8", "#a17c0a", "#a855f7", "#5f8f14"];

export function colorOf(methodIndex: number): string {
  return COLORS[methodIndex % COLORS.length] as string;
}
