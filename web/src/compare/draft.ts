import type { Budget, TaskDescription, Tasks } from "thoughtgraph";
import { type CompareProblem, generateProblems } from "thoughtgraph/compare";
import { readCount } from "../../../common/amount";
import { readStored, withDefaults, writeStored } from "../models/stored";
import { Observable } from "../observable";
import { budgetFrom, NOTHING_TO_SPEND } from "../store/about";
import { builtInTasks, offeredMethods } from "../tasks";
import { plural } from "../ui/plural";
import { MOST_PROBLEMS, type ProblemFile } from "./problem-file";

export type TaskName = keyof Tasks;

type ComparedTask = TaskDescription & Required<Pick<TaskDescription, "comparison">>;

export const COMPARED_TASKS = builtInTasks().filter((task): task is ComparedTask => task.comparison !== undefined);

export function comparedTask(name: string): ComparedTask {
  const task = COMPARED_TASKS.find((each) => each.name === name);
  if (!task) throw new Error(`The task “${name}” cannot be compared.`);
  return task;
}

const mainMethods = COMPARED_TASKS.flatMap(offeredMethods).filter(({ variant }) => !variant);

const DEFAULTS = {
  task: "sorting" as TaskName,
  /** With a space between them. Those that the task lacks are ignored. */
  methods: [...new Set(mainMethods.map(({ name }) => name))].join(" "),
  count: "10",
  size: "64",
  seed: "0",
};

/** The form, as typed. */
export type Draft = typeof DEFAULTS & {
  budget: Budget;
  /** Set while the budget field shows something other than `budget`. */
  budgetFault?: string;
  source: "generated" | "file";
  file?: ProblemFile;
};

const stored = withDefaults(DEFAULTS, readStored("compare"));
export const draft = new Observable<Draft>({
  ...(COMPARED_TASKS.some(({ name }) => name === stored.task) ? stored : DEFAULTS),
  source: "generated",
  budget: budgetFrom(readStored("compare").budget ?? {}),
});

export function changeDraft(change: Partial<Draft>): void {
  draft.set({ ...draft.get(), ...change });
  const { budget, budgetFault } = draft.get();
  // A budget that cannot be read must not come back from a reload as no limit.
  writeStored("compare", { ...withDefaults(DEFAULTS, draft.get()), budget: budgetFault ? NOTHING_TO_SPEND : budget });
}

export function setBudgetFault(budgetFault: string | undefined): void {
  if (budgetFault !== draft.get().budgetFault) changeDraft({ budgetFault });
}

export function taskOf({ source, file, task }: Draft): TaskName {
  return (source === "file" && file?.problems[0]?.task) || task;
}

export function methodsOf(form: Draft): string[] {
  const chosen = form.methods.split(" ");
  return offeredMethods(comparedTask(taskOf(form)))
    .map(({ name }) => name)
    .filter((name) => chosen.includes(name));
}

function wholeIn(text: string, name: string, least: number, most: number): number {
  const count = readCount(text);
  if (count.ok && count.value >= least && count.value <= most) return count.value;
  throw new Error(`“${name}” must be a whole number from ${least} to ${most.toLocaleString("en")}.`);
}

export interface Plan {
  title: string;
  problems: CompareProblem[];
  methods: string[];
}

/** Throws what is missing from the form. */
export function planOf(form: Draft, contextTokens?: number): Plan {
  const task = taskOf(form);
  const { title, comparison } = comparedTask(task);
  const methods = methodsOf(form);
  if (methods.length === 0) throw new Error("Pick at least one method.");
  const count = wholeIn(form.count, "Problems", 1, MOST_PROBLEMS);
  const plan = (problems: CompareProblem[], origin: string): Plan => ({
    title: `${title}: ${plural(problems.length, "problem")} ${origin}`,
    problems: problems.map((problem) => ({ ...problem, options: { contextTokens } })),
    methods,
  });
  if (form.source === "file") {
    if (!form.file) throw new Error("Choose a file of problems.");
    return plan(form.file.problems.slice(0, count), `from ${form.file.name}`);
  }
  const size = wholeIn(form.size, comparison.size, 4, 2000);
  const seed = wholeIn(form.seed, "Seed", 0, 2 ** 32 - 1);
  return plan(
    generateProblems(task, { count, size, seed }),
    `of ${size} ${comparison.size.toLowerCase()}, seed ${seed}`,
  );
}
