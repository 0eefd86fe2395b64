import type { ReferenceGraph, RunRequest } from "thoughtgraph";
import { Boundary } from "../ui/Boundary";
import { plural } from "../ui/plural";
import { ThoughtsView } from "./on-demand";
import { stage } from "./stage";

const NO_REQUESTS: RunRequest[] = [];

export function ReferenceView({ name, graph: { thoughts, usage } }: { name: string; graph: ReferenceGraph }) {
  return (
    <section aria-label="Reference graph">
      <header className="run-bar">
        <div className="run-title">
          <h2>{name}</h2>
          <p className="hint">
            {plural(thoughts.length, "thought")} · {plural(usage.promptTokens + usage.completionTokens, "token")} ·
            saved by the paper's code, which keeps no edges, prompts or replies
          </p>
        </div>
        <button type="button" onClick={() => stage(undefined)}>
          Close
        </button>
      </header>
      <div className="stage-body">
        <Boundary>
          <ThoughtsView thoughts={thoughts} requests={NO_REQUESTS} />
        </Boundary>
      </div>
    </section>
  );
}
