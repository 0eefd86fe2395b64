import type { Status } from "./cards";
import { type Family, isWaiting, leadOf, repliesIn, winningScores } from "./family";
import { Mark, STATUS_MEANINGS, STATUS_NAMES } from "./Mark";

export function Legend({ family }: { family: Family }) {
  const unjudged = [...family.judgements.values()].filter((requests) => requests.some(isWaiting)).length;
  const winning = winningScores(family);
  const counts = { kept: 0, beaten: 0, rejected: 0, waiting: 0 };
  for (const reply of [...family.byStep.values()].flatMap(repliesIn)) counts[leadOf(reply).status]++;
  return (
    <ul className="thoughts-legend" aria-label="Legend">
      {(Object.keys(counts) as Status[]).map((status) => (
        <li key={status} title={STATUS_MEANINGS[status]}>
          <Mark status={status} />
          {STATUS_NAMES[status]} <strong>{counts[status].toLocaleString("en")}</strong>
        </li>
      ))}
      {unjudged > 0 && (
        <li>
          <Mark status="unjudged" />
          To be judged <strong>{unjudged.toLocaleString("en")}</strong>
        </li>
      )}
      {winning && <li>{winning} scores win</li>}
    </ul>
  );
}
