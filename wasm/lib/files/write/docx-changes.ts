// Two versions of a document as one list of blocks, marked so that rejecting the changes leaves the earlier version and
// accepting them the later. Text is marked as kept only where both versions show it alike.
import type { TextChange } from "../../review.js";
import { type Block, isRow, type Paragraph, type Row, withTypedLabel } from "./docx-blocks.js";
import { type Change, type Run, RunCutter, textOf } from "./docx-runs.js";
import { UNSHARED, Version } from "./docx-versions.js";

const areEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const markedRuns = (runs: Run[], change: Change): Run[] => runs.map((run) => ({ ...run, change }));

function marked(block: Block, change: Change): Block {
  const whole = (paragraph: Paragraph) => ({ ...paragraph, runs: markedRuns(paragraph.runs, change), change });
  return isRow(block) ? { ...block, cells: block.cells.map(whole), change } : whole(block);
}

/** Each character with its look, so that equal ones can stand for each other. */
function charactersOf(runs: Run[]): string[] {
  return runs.flatMap(({ text, formats, url = "" }) => {
    const look = formats.join() + url;
    // Both halves of a surrogate pair stand for all of it.
    return [...text].flatMap((character) => new Array<string>(character.length).fill(character + look));
  });
}

function comparedRuns(old: Run[], oldPlaces: number[], now: Run[], newPlaces: number[]): Run[] {
  const [a, b] = [charactersOf(old), charactersOf(now)];
  const [oldCutter, newCutter] = [new RunCutter(old), new RunCutter(now)];
  const pieces: Run[][] = [];
  let [i, j, kept] = [0, 0, 0];
  const keep = () => {
    oldCutter.take(kept);
    pieces.push(newCutter.take(kept));
    kept = 0;
  };
  /** Up to these two places the text has changed, but for the space around it. */
  const passTo = (endA: number, endB: number) => {
    const isSame = endA - i === endB - j && a.slice(i, endA).every((each, k) => each === b[j + k]);
    for (; i < endA && j < endB && a[i] === b[j] && (isSame || /^\s/.test(a[i])); i++, j++) kept++;
    let last = 0;
    while (endA - last > i && endB - last > j && a[endA - last - 1] === b[endB - last - 1]) {
      if (!/^\s/.test(a[endA - last - 1])) break;
      last++;
    }
    if (i < endA || j < endB) {
      keep();
      pieces.push(markedRuns(oldCutter.take(endA - last - i), "removed"));
      pieces.push(markedRuns(newCutter.take(endB - last - j), "added"));
    }
    [i, j, kept] = [endA, endB, kept + last];
  };
  for (let [x, y] = [0, 0]; x < a.length && y < b.length; ) {
    const size = (a[x].codePointAt(0) ?? 0) > 0xffff ? 2 : 1;
    if (oldPlaces[x] !== UNSHARED && oldPlaces[x] === newPlaces[y] && a[x] === b[y]) {
      passTo(x, y);
      [x, y] = [i, j] = [x + size, y + size];
      kept += size;
    } else if (oldPlaces[x] <= newPlaces[y]) x += size;
    else y++;
  }
  passTo(a.length, b.length);
  keep();
  return pieces.flat();
}

function mayPair(a: Block, b: Block): boolean {
  if (isRow(a) || isRow(b)) return isRow(a) && isRow(b) && a.cells.length === b.cells.length;
  const isBullet = ({ layout }: Paragraph) => layout.item?.marker === "bullet";
  return isBullet(a) === isBullet(b) && (!isBullet(a) || a.layout.depth === b.layout.depth);
}

const shareTable = (a: Block | undefined, b: Block | undefined) => isRow(a) && isRow(b) && a.table === b.table;

class Comparison {
  readonly blocks: Block[] = [];
  readonly #before: Version;
  readonly #after: Version;
  /** The next block of each version. */
  #i = 0;
  #j = 0;

  constructor(changes: readonly TextChange[]) {
    this.#before = new Version(changes, "added");
    this.#after = new Version(changes, "removed");
    for (const [i, j] of this.#pairs()) {
      this.#passTo(i, j);
      this.#addPair();
    }
    this.#passTo(this.#before.blocks.length, this.#after.blocks.length);
  }

  /** Blocks that share text, in order. Where one was split, it pairs with the part that has most of it. */
  #pairs(): [number, number][] {
    const owners: number[] = [];
    for (const [i, block] of this.#before.blocks.entries()) {
      for (const place of this.#before.placesOf(block)) {
        while (owners.length < place) owners.push(-1);
        if (place !== UNSHARED) owners.push(i);
      }
    }
    const pairs: { i: number; j: number; shared: number }[] = [];
    for (const [j, block] of this.#after.blocks.entries()) {
      const counts = new Map<number, number>();
      for (const place of this.#after.placesOf(block)) {
        const i = place === UNSHARED ? -1 : (owners[place] ?? -1);
        if (i >= 0) counts.set(i, (counts.get(i) ?? 0) + 1);
      }
      for (const [i, shared] of counts) {
        const last = pairs.at(-1);
        const isRival = last?.i === i || last?.j === j;
        if (!mayPair(this.#before.blocks[i], block) || (last && isRival && last.shared >= shared)) continue;
        const previous = pairs.at(isRival ? -2 : -1);
        if (previous && this.#splitsTable(previous.i, previous.j, i, j)) continue;
        if (isRival) pairs.pop();
        pairs.push({ i, j, shared });
      }
    }
    return pairs.map(({ i, j }) => [i, j]);
  }

  /** Whether two pairs are in one table of one version only. Tracked changes cannot split or join tables. */
  #splitsTable(i: number, j: number, laterI: number, laterJ: number): boolean {
    const [a, b] = [this.#before.blocks, this.#after.blocks];
    return shareTable(a[i], a[laterI]) !== shareTable(b[j], b[laterJ]);
  }

  /** Adds the blocks up to a pair. Rows stay with the rows of their table that were kept. */
  #passTo(endI: number, endJ: number): void {
    const [a, b] = [this.#before.blocks, this.#after.blocks];
    const addEqual = () => {
      while (this.#i < endI && this.#j < endJ && areEqual(a[this.#i], b[this.#j])) {
        if (this.#splitsTable(this.#i, this.#j, endI, endJ)) break;
        this.#addPair();
      }
    };
    const rowsFrom = (blocks: Block[], at: number, end: number) => {
      while (at < end && isRow(blocks[at])) at++;
      return at;
    };
    const rowsBefore = (blocks: Block[], at: number, start: number) => {
      while (at > start && isRow(blocks[at - 1])) at--;
      return at;
    };
    addEqual();
    while (isRow(this.blocks.at(-1))) {
      const [i, j] = [rowsFrom(a, this.#i, endI), rowsFrom(b, this.#j, endJ)];
      if (i === this.#i && j === this.#j) break;
      this.#addChanged(i, j);
      addEqual();
    }
    this.#addChanged(rowsBefore(a, endI, this.#i), rowsBefore(b, endJ, this.#j));
    this.#addChanged(endI, endJ);
  }

  #addChanged(endI: number, endJ: number): void {
    while (this.#i < endI) this.blocks.push(marked(this.#before.blocks[this.#i++], "removed"));
    while (this.#j < endJ) this.blocks.push(marked(this.#after.blocks[this.#j++], "added"));
  }

  #addPair(): void {
    const [old, now] = [this.#before.blocks[this.#i++], this.#after.blocks[this.#j++]];
    this.blocks.push(
      isRow(now)
        ? { ...now, cells: now.cells.map((cell, k) => this.#compared((old as Row).cells[k], cell)) }
        : this.#compared(old as Paragraph, now),
    );
  }

  #compared(old: Paragraph, now: Paragraph): Paragraph {
    if (areEqual(old, now)) return now;
    // Word cannot track a change to a number that it draws.
    const isRenumbered = !areEqual([old.layout.item, old.layout.depth], [now.layout.item, now.layout.depth]);
    const [a, b] = [old, now].map((paragraph) => (isRenumbered ? withTypedLabel(paragraph) : paragraph));
    const placesOf = (version: Version, paragraph: Paragraph, shown: Paragraph) => {
      const places = version.placesOf(paragraph);
      return new Array<number>(textOf(shown.runs).length - places.length).fill(UNSHARED).concat(places);
    };
    const runs = comparedRuns(a.runs, placesOf(this.#before, old, a), b.runs, placesOf(this.#after, now, b));
    return { runs, layout: b.layout, oldLayout: areEqual(a.layout, b.layout) ? undefined : a.layout };
  }
}

export function trackedBlocksOf(changes: readonly TextChange[]): Block[] {
  const { blocks } = new Comparison(changes);
  // A document's last paragraph cannot be taken away.
  if (blocks.at(-1)?.change) blocks.push({ runs: [], layout: { depth: 0, empty: "gap" } });
  // Where changed items reach that paragraph or a table, LibreOffice would leave a number behind. Text goes cleanly.
  let leavesNumber = false;
  for (let i = blocks.length - 1; i >= 0; i--) {
    const block = blocks[i];
    if (isRow(block)) leavesNumber = true;
    else if (!block.change) leavesNumber = block.runs.length === 0;
    else if (leavesNumber) blocks[i] = marked(withTypedLabel(block), block.change);
  }
  return blocks;
}
