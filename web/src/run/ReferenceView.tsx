import { useMemo } from "react";
import type { ReferenceGraph, RunRequest } from "thoughtgraph";
import { ReferenceNames, withChoices, withSamples } from "../graph/reference";
import { Boundary } from "../ui/Boundary";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { ThoughtsView } from "./on-demand";
import { stage } from "./stage";

const NO_REQUESTS: RunRequest[] = [];

export function ReferenceView({ name, graph }: { name: string; graph: ReferenceGraph }) {
  const thoughts = useMemo(() => withSamples(withChoices(graph.thoughts)), [graph]);
  const names = useMemo(() => new ReferenceNames(graph.thoughts), [graph]);
  const tokens = graph.usage.promptTokens + graph.usage.completionTokens;
  return (
    <section aria-label="Reference graph">
      <header className="run-bar">
        <div className="run-title">
          <h2>{name}</h2>
          <p className="hint">
            {plural(thoughts.length, "thought")}
            {tokens > 0 && ` · ${plural(tokens, "token")}`} · in the paper's format, which keeps no edges, prompts or
            replies
          </p>
        </div>
        <button type="button" onClick={() => stage(undefined)}>
          Close
        </button>
      </header>
      <div className="stage-body">
        {thoughts.length === 0 ? (
          <Notice tone="warning">The file holds no thoughts. Its run may have stopped at the first step.</Notice>
        ) : (
          <Boundary>
            <ThoughtsView names={names} thoughts={thoughts} requests={NO_REQUESTS} />
          </Boundary>
        )}
      </div>
    </section>
  );
}
