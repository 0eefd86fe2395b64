import type { Node, NodeProps } from "@xyflow/react";
import { memo } from "react";
import type { Card, Sample } from "./cards";
import { Mark, STATUS_NAMES } from "./Mark";
import { scoreText } from "./names";
import "./card.css";

export type CardFlowNode = Node<{
  card: Card;
  /** How the card stands to the selected thought. */
  role: "selected" | "ancestor" | "aside" | "plain";
  /** The ids of its samples that are in the line of descent. */
  traced: string[];
}>;

/** Those that fit, in order. The ones that matter go before the rest. */
function shownSamples(samples: Sample[], traced: string[], room: number): Sample[] {
  if (samples.length <= room) return samples;
  const weight = ({ id, status, active }: Sample) =>
    traced.includes(id) ? 4 : active ? 3 : { kept: 2, rejected: 1, waiting: 1, beaten: 0 }[status];
  const chosen = new Set(samples.toSorted((a, b) => weight(b) - weight(a)).slice(0, room - 2));
  return samples.filter((sample) => chosen.has(sample));
}

function asideOf({ judged, flag, score }: Card): string {
  if (judged.done < judged.of) return `${judged.done}/${judged.of} ${judged.verb}`;
  if (flag) return flag;
  return score === undefined ? "" : `score ${scoreText(score)}`;
}

export const CardNode = memo(function CardNode({ data: { card, role, traced } }: NodeProps<CardFlowNode>) {
  const busy = card.samples.some((sample) => sample.active);
  const className = `step-card is-${card.kind} ${card.status} ${role}${busy ? " busy" : ""}${card.flag ? " flagged" : ""}`;
  if (card.kind !== "step") {
    return (
      <div className={className}>
        {card.samples[0]?.unjudged && <Mark status="unjudged" active={busy} />}
        <strong>{card.title}</strong>
        {card.score !== undefined && <small>{scoreText(card.score)}</small>}
      </div>
    );
  }
  const aside = asideOf(card);
  const shown = shownSamples(card.samples, traced, aside.length > 7 ? 6 : aside ? 7 : 10);
  const hidden = card.samples.length - shown.length;
  return (
    <div className={className}>
      <div className="step-name" title={[card.title, card.place].filter(Boolean).join(", ")}>
        <strong>{card.title}</strong>
        <small>{[card.isEdited && "edited", card.place.split(", ").at(-1)].filter(Boolean).join(" · ")}</small>
      </div>
      <div className="step-samples">
        {shown.map(({ id, status, active, unjudged }) => (
          <span
            key={id}
            data-thought={id}
            className={traced.includes(id) ? "traced" : undefined}
            title={unjudged ? "Waiting to be judged" : STATUS_NAMES[status]}
          >
            <Mark status={unjudged ? "unjudged" : status} active={active} />
          </span>
        ))}
        {hidden > 0 && <small>+{hidden}</small>}
        {card.byCode && <small>by code</small>}
        <small className="step-aside">{aside}</small>
      </div>
    </div>
  );
});
