import type { Viewport } from "@xyflow/react";
import type { Box, Layout } from "./layout";

export interface Size {
  width: number;
  height: number;
}

const MARGIN = 20;
/** Below this, the cards' text is too small to read. */
export const READABLE_ZOOM = 0.62;

/** A graph that fits at this zoom starts whole, with only its cards' titles and marks. */
const OUTLINE_ZOOM = 0.4;
const DISTANT_ZOOM = 0.35;

/** How cards are drawn: in full, as a large title with marks, or as plain blocks. */
export type Range = "near" | "far" | "distant";

export function rangeAt(zoom: number): Range {
  return zoom < DISTANT_ZOOM ? "distant" : zoom < READABLE_ZOOM - 0.01 ? "far" : "near";
}

export function zoomToFit({ bounds }: Layout, size: Size): number {
  return Math.min(1, (size.width - MARGIN) / bounds.width, (size.height - 2 * MARGIN) / bounds.height);
}

/** Hangs the graph from the top centre, so that it grows downwards. */
function framed({ bounds }: Layout, size: Size, zoom: number): Viewport {
  return { x: size.width / 2 - (bounds.x + bounds.width / 2) * zoom, y: MARGIN, zoom };
}

export function whole(layout: Layout, size: Size): Viewport {
  const view = framed(layout, size, zoomToFit(layout, size));
  return view.zoom >= READABLE_ZOOM ? view : { ...view, y: (size.height - layout.bounds.height * view.zoom) / 2 };
}

/** The whole graph if it is readable so. Else its top, or the growing end of one that is only too tall. */
export function homeOf(layout: Layout, size: Size, growing: boolean): Viewport {
  const fit = zoomToFit(layout, size);
  const isTooWide = layout.bounds.width * READABLE_ZOOM > size.width;
  const view = framed(layout, size, isTooWide && fit >= OUTLINE_ZOOM ? fit : Math.max(fit, READABLE_ZOOM));
  if (!growing || layout.bounds.width * view.zoom > size.width) return view;
  return { ...view, y: Math.min(view.y, size.height - MARGIN - layout.bounds.height * view.zoom) };
}

/** The overview takes the graph's shape, and leaves room for the buttons. */
export function overviewSize({ bounds }: Layout, size: Size): Size {
  const scale = Math.min(Math.min(440, size.width - 140) / bounds.width, 110 / bounds.height);
  return { width: Math.max(64, bounds.width * scale), height: Math.max(44, bounds.height * scale) };
}

/** The least move that shows a card at a readable size. */
export function revealing(box: Box, view: Viewport, size: Size): Viewport {
  if (rangeAt(view.zoom) !== "near") {
    const zoom = 0.8;
    return { x: size.width / 2 - box.x * zoom, y: size.height / 2 - box.top * zoom, zoom };
  }
  const { zoom } = view;
  const within = (offset: number, start: number, length: number, room: number) =>
    Math.min(Math.max(offset, MARGIN - start * zoom), room - MARGIN - (start + length) * zoom);
  return {
    x: within(view.x, box.x - box.width / 2, box.width, size.width),
    y: within(view.y, box.top, box.height, size.height),
    zoom,
  };
}
