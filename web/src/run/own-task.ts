import type { JsonTaskDefinition, TaskDescription } from "thoughtgraph";
import { builtInTasks } from "../tasks";

/** What the form calls a task that the user defines in JSON. */
export const OWN_TASK = "own";

export const EXAMPLE_DEFINITION: JsonTaskDefinition = {
  name: "summary",
  prompts: {
    generate: "Sum up this text in one sentence for {{reader}}, between <Answer> and </Answer>.\n\n{{text}}",
    score:
      "Rate from 0 to 10 how true and clear the summary is, as <Score>N</Score>.\n\n{{text}}\n\nSummary: {{current}}",
  },
  graph: {
    nodes: [
      { id: "drafts", op: "generate", samples: 2 },
      { id: "rate", op: "score" },
      { id: "best", op: "keep_best_n" },
    ],
  },
};

/** Its entry among the form's tasks. Its inputs come from the definition. */
export function describeOwnTask(): TaskDescription {
  const options = builtInTasks()[0]?.options ?? [];
  return {
    name: OWN_TASK,
    title: "Your own task (JSON)",
    purpose: "Prompts with {{blanks}}, and a graph of operations.",
    runTitle: "",
    inputs: [],
    methods: [],
    options: options.filter(({ name }) => name === "samples" || name === "retries"),
    steps: {},
    answer: "json",
    examples: [
      {
        title: "A summary",
        input: {
          reader: "a child of ten",
          text: "Tides rise and fall because the Moon pulls harder on the near side of the Earth than on the far side. The sea bulges on both sides, and the Earth turns beneath the bulges, so most coasts have two high tides a day.",
        },
      },
    ],
  };
}
