export interface Extent {
  left: number;
  right: number;
}

/** Something written on one baseline. `y` grows down the page, and `size` is the font's. */
export interface Box extends Extent {
  y: number;
  size: number;
}

export interface Span extends Box {
  text: string;
  /** Its place in the order in which the file draws the page. */
  order: number;
}

export interface Row<T extends Box = Span> extends Box {
  spans: T[];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

export function extentOf(parts: Extent[]): Extent {
  return {
    left: parts.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: parts.reduce((most, { right }) => Math.max(most, right), -Infinity),
  };
}

export const widthOf = ({ left, right }: Extent): number => right - left;

export const overlaps = (a: Extent, b: Extent): boolean => a.left <= b.right && b.left <= a.right;

/** The box around several, on the baseline of the widest, which is not a superscript. */
export function boxOf(parts: Box[]): Box {
  const { y, size } = parts.reduce((widest, part) => (widthOf(part) > widthOf(widest) ? part : widest));
  return { ...extentOf(parts), y, size };
}

export function sharesLine(a: Box, b: Box): boolean {
  const [small, large] = a.size < b.size ? [a.size, b.size] : [b.size, a.size];
  return Math.abs(a.y - b.y) < (small > large * 0.9 ? small * 0.4 : Math.min(large * 0.55, small * 0.85));
}

/** From top to bottom, and each from left to right. */
export function rowsOf<T extends Box>(boxes: T[]): Row<T>[] {
  const rows: { widest: T; spans: T[] }[] = [];
  for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && sharesLine(row.widest, box)) {
      row.spans.push(box);
      if (widthOf(box) > widthOf(row.widest)) row.widest = box;
    } else rows.push({ widest: box, spans: [box] });
  }
  return rows.map(({ spans }) => ({ ...boxOf(spans), spans: spans.sort((a, b) => a.left - b.left) }));
}

/** The upright strips that hold text, from left to right. Nothing is written between two of them. */
export function bandsOf(parts: Extent[]): Extent[] {
  const bands: Extent[] = [];
  for (const { left, right } of parts.toSorted((a, b) => a.left - b.left)) {
    const band = bands.at(-1);
    if (band && left <= band.right) band.right = Math.max(band.right, right);
    else bands.push({ left, right });
  }
  return bands;
}

/** Cuts a list into runs of neighbours that belong together. */
export function runsOf<T>(items: T[], continues: (item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && continues(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export const last = <T>(items: T[]): T => items[items.length - 1];

export const textOf = (row: Row): string => row.spans.map((span) => span.text).join(" ");
