import { ViewportPortal } from "@xyflow/react";
import type { Card } from "./cards";
import type { Layout } from "./layout";

export function Links({ layout, cards, traced }: { layout: Layout; cards: Card[]; traced: ReadonlySet<string> }) {
  const waiting = new Set(cards.filter(({ status }) => status === "waiting").map(({ id }) => id));
  // A step that lost is no dead end if the run went on from it.
  const alive = new Set(cards.filter(({ status }) => status === "kept").map(({ id }) => id));
  for (const { id, sources } of cards.toReversed()) {
    if (alive.has(id) || waiting.has(id)) for (const source of sources) alive.add(source);
  }
  const paths = { lost: "", waiting: "", kept: "", traced: "" };
  for (const { from, to, path } of layout.links) {
    if (traced.has(from) && traced.has(to)) paths.traced += path;
    else paths[waiting.has(to) ? "waiting" : alive.has(to) ? "kept" : "lost"] += path;
  }
  return (
    <ViewportPortal>
      <svg className="step-links" aria-hidden="true">
        {Object.entries(paths).map(([kind, path]) => (
          <path key={kind} className={kind} d={path} />
        ))}
      </svg>
    </ViewportPortal>
  );
}
