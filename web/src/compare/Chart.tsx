import * as Plot from "@observablehq/plot";
import { useEffect, useRef, useState } from "react";
import type { ComparisonRow } from "thoughtgraph/compare";
import { dollars, tokensOf } from "../usage";
import { colorOf } from "./colors";
import { decimal } from "./format";
import type { Table } from "./state";

interface Props {
  comparison: Table;
  inDollars: boolean;
  isSimulated: boolean;
}

const LABEL = { height: 16, characterWidth: 7, gap: 12 };

interface Box {
  x: number;
  y: number;
  width: number;
}

/** How far above its point each label goes, so that methods with much the same result stay readable. */
function labelLifts(points: Box[]): number[] {
  const placed: Box[] = [];
  return points.map((point) => {
    const box = { ...point, y: point.y - LABEL.height };
    const overlaps = (other: Box) =>
      Math.abs(other.x - box.x) < (other.width + box.width) / 2 && Math.abs(other.y - box.y) < LABEL.height;
    while (placed.some(overlaps)) box.y -= LABEL.height / 2;
    placed.push(box);
    return point.y - box.y;
  });
}

function draw({ comparison: { rows, summary }, inDollars, isSimulated }: Props, width: number): Element {
  const methods = summary.map(({ method }) => method);
  const ended = rows.filter(({ error }) => error !== null);
  const costOf = ({ usage }: ComparisonRow) => (inDollars ? usage.cost : tokensOf(usage));
  const means = summary
    .filter(({ runs }) => runs > 0)
    .map(({ method, meanError, meanCost, meanTokens, solved, runs }) => ({
      method,
      error: meanError,
      cost: inDollars ? meanCost : meanTokens,
      label: width < 700 ? method : `${method}: ${solved} of ${runs} solved`,
    }));
  const costs = [...ended.map(costOf), ...means.map(({ cost }) => cost ?? 0)].filter((cost) => cost > 0);
  const [least, most] = costs.length > 0 ? [Math.min(...costs) / 1.6, Math.max(...costs) * 1.6] : [1, 10];
  const ticks = [...Array(18).keys()].flatMap((power) =>
    (width / Math.log10(most / least) < 180 ? [1] : [1, 2, 5]).map((digit) => digit * 10 ** (power - 8)),
  );
  const worst = Math.max(1, ...ended.map(({ error }) => error ?? 0));
  const runs = { x: (row: ComparisonRow) => Math.max(least, costOf(row)), y: "error" };
  const mean = { x: ({ cost }: (typeof means)[number]) => Math.max(least, cost ?? 0), y: "error" };

  const options = {
    width,
    marginLeft: 44,
    height: Math.min(380, Math.max(280, width / 2)),
    marginTop: 44,
    marginBottom: 44,
    marginRight: 24,
    color: { domain: methods, range: methods.map((_, index) => colorOf(index)) },
    x: {
      type: "log",
      inset: width < 700 ? 4 : 24,
      domain: [least, most],
    },
    y: {
      domain: [0, worst],
      insetBottom: 12,
      nice: true,
      ticks: Math.min(5, worst),
      grid: true,
      label: isSimulated ? "Error (simulated model)" : "Error",
    },
  } satisfies Plot.PlotOptions;
  const marks = [
    // As `tickFormat`, a log scale would leave some ticks without a label.
    Plot.axisX({
      ticks: ticks.filter((tick) => tick >= least && tick <= most),
      text: (cost: number) => (inDollars ? dollars(cost) : cost.toLocaleString("en", { notation: "compact" })),
      label: `${inDollars ? "Cost" : "Tokens"} for a problem (log scale)`,
      labelOffset: 38,
    }),
    Plot.dot(
      ended.filter(({ status }) => status !== "failed"),
      { ...runs, fill: "method", fillOpacity: 0.35, r: 3 },
    ),
    Plot.dot(
      ended.filter(({ status }) => status === "failed"),
      { ...runs, stroke: "method", symbol: "times", r: 4 },
    ),
    Plot.dot(means, { ...mean, fill: "method", stroke: "var(--surface)", r: 7 }),
  ];
  const bare = Plot.plot({ ...options, marks });
  const at = (scale: "x" | "y", value: number | null): number => bare.scale(scale)?.apply(value);
  const lifts = labelLifts(
    means.map((each) => ({
      x: at("x", mean.x(each)),
      y: at("y", each.error),
      width: each.label.length * LABEL.characterWidth + LABEL.gap,
    })),
  );
  const labels = means.map((each, index) =>
    Plot.text([each], {
      ...mean,
      text: "label",
      dy: -(lifts[index] ?? 0),
      fontWeight: 600,
      fill: `color-mix(in oklab, ${colorOf(methods.indexOf(each.method))} 65%, var(--text))`,
      stroke: "var(--surface)",
    }),
  );
  const chart = Plot.plot({ ...options, marks: [...marks, ...labels] });
  // The page's policy allows no inline style sheet; compare.css stands in for it.
  chart.querySelector("style")?.remove();
  chart.setAttribute("aria-hidden", "true");
  return chart;
}

export default function Chart({ comparison, inDollars, isSimulated }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width > 0) box.current?.replaceChildren(draw({ comparison, inDollars, isSimulated }, width));
  }, [comparison, inDollars, isSimulated, width]);

  const means = comparison.summary.map(({ method, meanError }) => `${method} ${decimal(meanError, 1)}`).join(", ");
  return (
    <div ref={box} className="compare-chart" role="img" aria-label={`Error against cost. Mean errors: ${means}.`} />
  );
}
