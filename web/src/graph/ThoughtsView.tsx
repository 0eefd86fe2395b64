import type { RunRequest, Thought } from "thoughtgraph";

export interface ThoughtsViewProps {
  thoughts: Thought[];
  requests: RunRequest[];
  /** The requests that a model is answering now. */
  activeIds?: ReadonlySet<string>;
  onReplace?: (requestId: string, text: string) => void;
}

export function ThoughtsView({ thoughts }: ThoughtsViewProps) {
  return (
    <ul aria-label="Thoughts">
      {thoughts.map((thought) => (
        <li key={thought.id}>
          {thought.id}: {thought.status}
        </li>
      ))}
    </ul>
  );
}
