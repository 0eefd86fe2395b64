import type { AnyProblem, JsonTaskDefinition } from "thoughtgraph";
import { KEYWORD_EXAMPLES } from "../workbench/examples";
import type { TaskId } from "./tasks";

/** A problem, with the names by which the page shows its documents. */
export interface NamedProblem {
  problem: AnyProblem;
  documentNames?: string[];
}

export interface Example extends NamedProblem {
  title: string;
}

/** Distinct numbers below the prime `limit`, in no evident order. `root` must be a primitive root of it. */
function scattered(count: number, limit: number, root: number): number[] {
  let value = 17;
  return Array.from({ length: count }, () => {
    value = (value * root) % limit;
    return value;
  });
}

function merging(title: string, kind: string, documents: Record<string, string[]>): Example {
  const input = {
    documents: Object.values(documents).map((lines) => lines.map((line) => `- ${line}`).join("\n")),
    kind,
  };
  return { title, problem: { task: "doc_merge", input }, documentNames: Object.keys(documents) };
}

const SUMMARY: JsonTaskDefinition = {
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

/** What the first click runs: large enough to split and merge twice, and small enough to take in. */
export const DEMO: Example = {
  title: "64 numbers",
  problem: { task: "sorting", method: "got", input: { numbers: scattered(64, 101, 27) }, options: { samples: 3 } },
};

export const EXAMPLES: Record<TaskId, [Example, ...Example[]]> = {
  doc_merge: [
    merging("Meeting notes", "meeting notes", {
      "Design notes": [
        "The new library branch opens on 14 March.",
        "The children's room moves to the ground floor.",
        "The budget for furniture is $42,000.",
      ],
      "Finance notes": [
        "The budget for furniture is $38,000.",
        "A grant of $15,000 pays for the public computers.",
        "The new library branch opens on 14 March.",
      ],
      "Staffing notes": [
        "The branch needs 3 librarians and 2 assistants.",
        "The children's room moves to the ground floor.",
        "Training starts on 2 March.",
      ],
    }),
    merging("Tenancy drafts", "tenancy agreements", {
      "Landlord's draft": [
        "The rent is £950 a month, due on the first day.",
        "Either party may end the tenancy with 60 days of notice.",
        "Pets need written consent.",
      ],
      "Tenant's draft": [
        "The rent is £950 a month, due on the first day.",
        "Either party may end the tenancy with 30 days of notice.",
        "The landlord repairs the heating within 48 hours.",
      ],
    }),
  ],
  ranking: [
    {
      title: "Bug reports",
      problem: {
        task: "ranking",
        input: {
          criterion: "most users affected first",
          items: [
            "Export drops the last row (340 users)",
            "Dark theme hides the cursor (85 users)",
            "Sign-in fails after a password reset (2,100 users)",
            "A typo on the billing page (12 users)",
            "Search ignores accents (610 users)",
            "Uploads stall on slow networks (1,450 users)",
            "Dates show in the wrong time zone (920 users)",
            "The print view cuts off tables (47 users)",
            "Reminders arrive twice (275 users)",
            "Undo skips a step (130 users)",
          ],
        },
      },
    },
  ],
  keyword_counting: KEYWORD_EXAMPLES.map(({ title, input }) => ({
    title,
    problem: { task: "keyword_counting", input: { text: input.original } },
  })) as [Example, ...Example[]],
  sorting: [
    DEMO,
    { title: "500 numbers", problem: { task: "sorting", input: { numbers: scattered(500, 1009, 374) } } },
  ],
  set_intersection: [
    {
      title: "Two sets of 48",
      problem: { task: "set_intersection", input: { set1: scattered(48, 101, 27), set2: scattered(48, 101, 53) } },
    },
  ],
  own: [
    {
      title: "A summary",
      problem: {
        task: SUMMARY.name,
        definition: SUMMARY,
        input: {
          reader: "a child of ten",
          text: "Tides rise and fall because the Moon pulls harder on the near side of the Earth than on the far side. The sea bulges on both sides, and the Earth turns beneath the bulges, so most coasts have two high tides a day.",
        },
      },
    },
  ],
};
