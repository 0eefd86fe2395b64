export const MOST_COLUMNS = 16_384;

/** Of "C7": 2. It is -1 where there are no letters. */
export function columnOf(address: string): number {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) >= 65; i++) column = column * 26 + (address.charCodeAt(i) & 31);
  return column - 1;
}

/** Of "C7": 7. */
export function rowOf(address: string): number {
  return Number(address.replace(/^\D+/, ""));
}

export function lettersOf(column: number): string {
  return column < 0 ? "" : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}
