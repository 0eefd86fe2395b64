import { MiniMap, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import "@xyflow/react/base.css";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { type CardFlowNode, CardNode } from "./CardNode";
import {
  homeOf,
  overviewSize,
  type Range,
  READABLE_ZOOM,
  rangeAt,
  revealing,
  type Size,
  whole,
  zoomToFit,
} from "./camera";
import { type Card, type Cards, cardsOf } from "./cards";
import type { Family } from "./family";
import { Links } from "./Links";
import { isArrow, type Layout, layoutOf, neighbour } from "./layout";
import "./canvas.css";

interface Props {
  family: Family;
  activeIds?: ReadonlySet<string>;
  selected?: string;
  descent: ReadonlySet<string>;
  onSelect(id: string | undefined): void;
}

const NODE_TYPES = { card: CardNode };

const glide = () => ({
  duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 300,
  interpolate: "linear" as const,
});

/** Each update brings new objects. This keeps the old node of a card that looks the same, so that it is not redrawn. */
function useSteadyNodes(fresh: CardFlowNode[]): CardFlowNode[] {
  const known = useRef(new Map<string, CardFlowNode>());
  return useMemo(() => {
    const before = known.current;
    known.current = new Map(
      fresh.map((node) => {
        const look = JSON.stringify(node);
        return [look, before.get(look) ?? node];
      }),
    );
    return [...known.current.values()];
  }, [fresh]);
}

function Canvas({ family, cards, cardOf, layout, selected, descent, onSelect }: Props & Cards & { layout: Layout }) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  const [ready, setReady] = useState(false);
  const [following, setFollowing] = useState(true);
  const [range, setRange] = useState<Range>("near");

  // A split and its first part stand for the same thought, so the card that was chosen is remembered.
  const [chosen, setChosen] = useState<{ card?: string; thought?: string }>({});
  const selectedCard =
    selected === undefined ? undefined : chosen.thought === selected ? chosen.card : cardOf.get(selected);
  const traced = useMemo(
    () =>
      new Set(
        [...descent].flatMap((id) => [cardOf.get(id) ?? id, family.names.cardId(family.byId.get(id)?.step ?? id)]),
      ),
    [descent, cardOf, family],
  );

  const nodes = useSteadyNodes(
    useMemo(
      () =>
        cards.flatMap((card): CardFlowNode[] => {
          const box = layout.boxes.get(card.id);
          if (!box) return [];
          const related = traced.has(card.id) ? "ancestor" : traced.size > 0 ? "aside" : "plain";
          const role = card.id === selectedCard ? "selected" : related;
          const inLine = card.samples.map(({ id }) => id).filter((id) => descent.has(id));
          const { width, height } = box;
          const position = { x: box.x - width / 2, y: box.top };
          return [
            { id: card.id, type: "card", position, width, height, handles: [], data: { card, role, traced: inLine } },
          ];
        }),
      [cards, layout, traced, descent, selectedCard],
    ),
  );

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const fit = size ? zoomToFit(layout, size) : 1;
  const [cardsAtFirst] = useState(cards.length);
  const home = size && homeOf(layout, size, cards.length > cardsAtFirst);
  const placed = useRef(false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the view moves when its target does, not with each reply
  useEffect(() => {
    if (!ready || !size || !home) return;
    const box = selectedCard === undefined ? undefined : layout.boxes.get(selectedCard);
    if (!following && !box) return;
    const view = following && (!box || fit >= READABLE_ZOOM || !placed.current) ? home : flow.getViewport();
    flow.setViewport(box ? revealing(box, view, size) : view, placed.current ? glide() : undefined);
    placed.current = true;
  }, [ready, size, selectedCard, following && JSON.stringify(home)]);

  // A small graph that has stopped growing gives its spare room to what follows it.
  const growing = cards.some(({ samples }) => samples.some(({ status, unjudged }) => unjudged || status === "waiting"));
  const height =
    growing || selected !== undefined ? undefined : `clamp(14rem, ${layout.bounds.height + 72}px, var(--stage-height))`;

  function select(card: Card, thought = card.lead) {
    // In a graph too large to show whole, the view stays where the user is working.
    if (fit < READABLE_ZOOM) setFollowing(false);
    setChosen({ card: card.id, thought });
    onSelect(thought);
  }

  function zoomBy(factor: number) {
    setFollowing(false);
    flow.zoomTo(flow.getViewport().zoom * factor, glide());
  }

  function showAll() {
    setFollowing(fit >= READABLE_ZOOM);
    if (size) flow.setViewport(whole(layout, size), glide());
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isArrow(event.key)) {
      const next = selectedCard === undefined ? cards[0]?.id : neighbour(layout, selectedCard, event.key);
      const card = cards.find(({ id }) => id === next);
      if (card) select(card);
    } else if (event.key === "+" || event.key === "-") zoomBy(event.key === "+" ? 1.4 : 1 / 1.4);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={frame}
      className={`graph-canvas ${range}${cards[0]?.kind === "input" ? " rooted" : ""}`}
      style={{ height }}
    >
      <ReactFlow
        aria-label="Graph of thoughts. Arrow keys move between steps."
        tabIndex={0}
        onKeyDown={onKeyDown}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        onInit={() => setReady(true)}
        onNodeClick={(event, node) => {
          const sample = (event.target as Element).closest<HTMLElement>("[data-thought]");
          select(node.data.card, sample?.dataset.thought);
        }}
        onPaneClick={() => onSelect(undefined)}
        onMove={(event, { zoom }) => {
          if (event) setFollowing(false);
          setRange(rangeAt(zoom));
        }}
        minZoom={Math.min(0.3, fit)}
        maxZoom={1.75}
        onlyRenderVisibleElements
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        zoomOnDoubleClick={false}
        preventScrolling={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
      >
        <Links layout={layout} cards={cards} traced={traced} />
        {size && fit < READABLE_ZOOM * 0.6 && range !== "distant" && (
          <MiniMap<CardFlowNode>
            ariaLabel="Overview of the graph"
            position="bottom-left"
            style={overviewSize(layout, size)}
            offsetScale={2}
            nodeClassName={(node) => `${node.data.card.status} ${node.data.role}`}
            onClick={(_event, { x, y }) => {
              setFollowing(false);
              flow.setCenter(x, y, { zoom: flow.getViewport().zoom, ...glide() });
            }}
          />
        )}
      </ReactFlow>
      <div className="graph-controls">
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / 1.4)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(1.4)}>
          +
        </button>
        <button type="button" onClick={showAll}>
          Fit
        </button>
      </div>
    </div>
  );
}

// The cards and their layout are made in components of their own, since React can let the page breathe only between two.
function LaidOut(props: Props & Cards) {
  const layout = useMemo(() => layoutOf(props.cards), [props.cards]);
  return <Canvas {...props} layout={layout} />;
}

export default function GraphCanvas(props: Props) {
  const cards = useMemo(() => cardsOf(props.family, props.activeIds), [props.family, props.activeIds]);
  return (
    <ReactFlowProvider>
      <LaidOut {...props} {...cards} />
    </ReactFlowProvider>
  );
}
