export type TaskId = "doc_merge" | "ranking" | "keyword_counting" | "sorting" | "set_intersection" | "own";

export interface InputField {
  /** Its key in the problem's input. */
  key: string;
  label: string;
  /** `lines` is a list with an item to a line, `phrase` one line of text, and `count` a whole number. */
  kind: "text" | "phrase" | "numbers" | "lines" | "count";
  /** What it means to leave an optional field empty. */
  unlessGiven?: string;
}

export interface Task {
  title: string;
  purpose: string;
  fields: InputField[];
  methods: string[];
}

const BASELINES = ["auto", "io", "cot", "tot"];

export const TASKS: Record<TaskId, Task> = {
  doc_merge: {
    title: "Merge documents",
    purpose: "Several into one, with conflicts and losses named.",
    fields: [{ key: "kind", label: "Kind of document", kind: "phrase", unlessGiven: "Such as: meeting notes" }],
    methods: [...BASELINES, "got", "got2"],
  },
  ranking: {
    title: "Rank a list",
    purpose: "Order items by a criterion in plain words.",
    fields: [
      { key: "items", label: "Items, one to a line", kind: "lines" },
      { key: "criterion", label: "Criterion", kind: "phrase" },
      { key: "top", label: "Only the best", kind: "count", unlessGiven: "All items" },
    ],
    methods: ["auto", "io"],
  },
  keyword_counting: {
    title: "Count mentions",
    purpose: "How often a text names each thing of a kind.",
    fields: [
      { key: "text", label: "Text", kind: "text" },
      { key: "subject", label: "What to count", kind: "phrase", unlessGiven: "countries" },
      { key: "keywords", label: "Known terms, one to a line", kind: "lines", unlessGiven: "The model finds them" },
    ],
    methods: [...BASELINES, "tot2", "got4", "got8", "gotx"],
  },
  sorting: {
    title: "Sort numbers",
    purpose: "Every slip of the model shows.",
    fields: [{ key: "numbers", label: "Numbers", kind: "numbers" }],
    methods: [...BASELINES, "tot2", "got"],
  },
  set_intersection: {
    title: "Intersect two sets",
    purpose: "The numbers that two sets have in common.",
    fields: [
      { key: "set1", label: "First set", kind: "numbers" },
      { key: "set2", label: "Second set", kind: "numbers" },
    ],
    methods: [...BASELINES, "tot2", "got"],
  },
  own: {
    title: "Your own task (JSON)",
    purpose: "Prompts with {{blanks}}, and a graph of operations.",
    fields: [],
    methods: ["auto"],
  },
};

export function taskIdOf(name: string): TaskId {
  return Object.hasOwn(TASKS, name) ? (name as TaskId) : "own";
}

const METHODS: Record<string, [title: string, line: string]> = {
  auto: ["Automatic", "Splits only as far as needed, checks each part in code, and asks again where a check fails."],
  io: ["Ask once", "The whole problem in one prompt. The cheapest, and the first to fail on a long input."],
  cot: ["Chain of thought", "One prompt that asks the model to work in steps."],
  tot: ["Tree of thoughts", "Many answers to the whole problem; the best is corrected, again and again."],
  tot2: ["Deeper tree of thoughts", "Fewer answers at each level, and more rounds of correction."],
  got: ["Graph of thoughts", "The paper's method: several answers at each step, the best of which are merged."],
  got2: ["Graph, in pairs", "Merges the documents two at a time, keeping the best of several drafts."],
  got4: ["Graph, 4 passages", "Counts in four passages, several times each, and adds up the best counts."],
  got8: ["Graph, 8 passages", "Counts in eight passages, several times each, and adds up the best counts."],
  gotx: ["Graph, by sentence", "Counts in each sentence, and adds up the counts. Takes the most replies."],
};

export function describeMethod(method: string): { title: string; line: string } {
  const [title, line] = (Object.hasOwn(METHODS, method) && METHODS[method]) || [method, ""];
  return { title, line };
}
