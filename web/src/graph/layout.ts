// Top to bottom: parts fan out under their split, a step stays in its source's lane, and a merge sits between its
// sources. A card's place depends on the cards above it, so those on screen stay put as a run grows. A general
// layered layout shifts them with each arrival.
import type { Card } from "./cards";
import { addTo } from "./family";

export interface Box {
  /** Of the centre. */
  x: number;
  top: number;
  width: number;
  height: number;
}

export interface Link {
  from: string;
  to: string;
  path: string;
}

export interface Layout {
  boxes: Map<string, Box>;
  links: Link[];
  bounds: { x: number; y: number; width: number; height: number };
}

const SIZES = {
  input: { width: 96, height: 30 },
  step: { width: 176, height: 54 },
  part: { width: 112, height: 24 },
};
const LANE = 200;
const GAP = 32;
const CORNER = 9;
const CELL = 12;
const UNLINKED_COLUMNS = 4;

const bottomOf = (box: Box) => box.top + box.height;

/** How far down the cards reach, at each x. */
class Skyline {
  #bottoms = new Map<number, number>();

  below(x: number, width = 0): number {
    return Math.max(...this.#cells(x, width).map((cell) => this.#bottoms.get(cell) ?? -GAP));
  }
  add(box: Box): void {
    for (const cell of this.#cells(box.x, box.width)) this.#bottoms.set(cell, bottomOf(box));
  }
  #cells(x: number, width: number): number[] {
    const first = Math.round((x - width / 2) / CELL);
    return Array.from({ length: Math.round((x + width / 2) / CELL) - first + 1 }, (_, index) => first + index);
  }
}

type Point = [x: number, y: number];

function rounded(corners: Point[]): string {
  const points = corners.filter(([x, y], index) => x !== corners[index - 1]?.[0] || y !== corners[index - 1]?.[1]);
  const toward = ([x, y]: Point, [toX, toY]: Point) => {
    const share = Math.min(0.5, CORNER / Math.hypot(toX - x, toY - y));
    return `${x + (toX - x) * share},${y + (toY - y) * share}`;
  };
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point}`;
    return `L${toward(point, before)}Q${point} ${toward(point, after)}`;
  });
  return pieces.join("");
}

/** Runs down the source's lane if that is free, else the target's, else the gutter beside the source. */
function route(from: Box, to: Box, skyline: Skyline): string {
  const start = bottomOf(from);
  const gutter = from.x + (to.x < from.x ? -LANE : LANE) / 2;
  const x = [from.x, to.x].find((lane) => skyline.below(lane) <= start) ?? gutter;
  const [early, late] = [start + GAP / 2, to.top - GAP / 2];
  const leaving: Point[] =
    x === from.x
      ? []
      : [
          [from.x, early],
          [x, early],
        ];
  const arriving: Point[] =
    x === to.x
      ? []
      : [
          [x, late],
          [to.x, late],
        ];
  return rounded([[from.x, start], ...leaving, ...arriving, [to.x, to.top]]);
}

export function layoutOf(cards: Card[]): Layout {
  const followers = new Map<string, Card[]>();
  for (const card of cards) if (card.sources.length === 1) addTo(followers, card.sources[0] as string, card);

  const boxes = new Map<string, Box>();
  const links: Link[] = [];
  const skyline = new Skyline();

  function place(card: Card, x: number): void {
    const sources = card.sources.flatMap((id) => {
      const box = boxes.get(id);
      return box ? [{ id, box }] : [];
    });
    const size = SIZES[card.kind];
    // A merge waits for the refinements of its sources, even those that lose, so it goes below them.
    const above = sources.map(({ box }) => (sources.length > 1 ? skyline.below(box.x) : bottomOf(box)));
    const top = above.reduce((a, b) => Math.max(a, b), skyline.below(x, size.width)) + GAP;
    const box = { x, top, ...size };
    for (const source of sources) links.push({ from: source.id, to: card.id, path: route(source.box, box, skyline) });
    boxes.set(card.id, box);
    skyline.add(box);
  }

  function placeWithFollowers(first: Card, firstX: number): void {
    const queue: [Card, number][] = [[first, firstX]];
    for (const [card, x] of queue) {
      place(card, x);
      const next = followers.get(card.id) ?? [];
      const parts = next.filter(({ kind }) => kind === "part");
      for (const [index, part] of parts.entries()) queue.push([part, x + (index - (parts.length - 1) / 2) * LANE]);
      for (const step of next) if (step.kind !== "part") queue.push([step, x]);
    }
  }

  let roots = 0;
  for (const card of cards) {
    if (card.sources.length === 1) continue;
    const xs = card.sources.map((id) => boxes.get(id)?.x ?? 0).sort((a, b) => a - b);
    const between = ((xs[0] ?? 0) + (xs.at(-1) ?? 0)) / 2;
    placeWithFollowers(card, xs.length > 0 ? between : (roots++ % UNLINKED_COLUMNS) * LANE);
  }

  let [left, right, height] = [-LANE / 2, LANE / 2, 0];
  for (const box of boxes.values()) {
    left = Math.min(left, box.x - LANE / 2);
    right = Math.max(right, box.x + LANE / 2);
    height = Math.max(height, bottomOf(box));
  }
  return { boxes, links, bounds: { x: left, y: 0, width: right - left, height } };
}

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const isArrow = (key: string) => key in DIRECTIONS;

/** The nearest card in an arrow key's direction. */
export function neighbour({ boxes }: Layout, id: string, key: string): string | undefined {
  const [from, [dx, dy] = [0, 0]] = [boxes.get(id), DIRECTIONS[key]];
  if (!from) return undefined;
  let best: { id: string; distance: number } | undefined;
  for (const [other, box] of boxes) {
    const [x, y] = [box.x - from.x, box.top - from.top];
    const ahead = x * dx + y * dy;
    const distance = dx ? ahead + 8 * Math.abs(y) : ahead + Math.abs(x) / 4;
    if (ahead > 0 && (!best || distance < best.distance)) best = { id: other, distance };
  }
  return best?.id;
}
