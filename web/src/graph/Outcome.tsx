import { useMemo } from "react";
import type { Thought } from "thoughtgraph";
import type { Family } from "./family";
import { Mark } from "./Mark";
import { reasonFor, scoreMeaning } from "./reasons";

interface Props {
  thought: Thought;
  family: Family;
  scoreCounts?: string;
  onSelect(id: string): void;
}

const MOST_WINNERS = 5;

/** Why a thought was kept or not, with a way to those that beat it. */
export function Outcome({ thought, family, scoreCounts, onSelect }: Props) {
  const { text, winners } = useMemo(() => reasonFor(family, thought), [family, thought]);
  if (thought.operation === "input") return null;
  return (
    <div className="outcome">
      <p>{text}</p>
      {thought.score !== undefined && <p className="hint">{scoreMeaning(family, thought, scoreCounts)}</p>}
      {winners.length > 0 && (
        <ul className="descent" aria-label="Chosen over it">
          {winners.slice(0, MOST_WINNERS).map((winner) => (
            <li key={winner.id}>
              <button type="button" className="quiet" onClick={() => onSelect(winner.id)}>
                <Mark status={winner.status} />
                Show {family.names.thought(winner)}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
