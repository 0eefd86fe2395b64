// The built-in tasks, as the library describes them. The page has no table of its own.
import type { AnyProblem, MethodDescription, TaskDescription, ThoughtGraph } from "thoughtgraph";

let described: TaskDescription[] | undefined;

/** Called once, before any view is loaded. */
export function learnTasks(tg: ThoughtGraph): void {
  described = tg.describeTasks();
}

export function builtInTasks(): TaskDescription[] {
  if (!described) throw new Error("The library is not loaded yet.");
  return described;
}

/** For a name from a link, a file or the browser's storage. */
export function findTask(name: string): TaskDescription | undefined {
  return builtInTasks().find((task) => task.name === name);
}

export function builtInTask(name: string): TaskDescription {
  const task = findTask(name);
  if (!task) throw new Error(`There is no task “${name}”.`);
  return task;
}

/** Nothing for a user's own task, even if it has the name of a built-in one. */
export function descriptionOf(problem: AnyProblem): TaskDescription | undefined {
  return problem.definition ? undefined : findTask(problem.task);
}

/** Each method once, whatever other names it has. */
export function offeredMethods(task: TaskDescription): MethodDescription[] {
  return task.methods.filter(({ aliasOf }) => !aliasOf);
}

/** A link or a saved run may name a method that the task lacks. */
export function describeMethod(task: TaskDescription | undefined, name: string): MethodDescription {
  return task?.methods.find((method) => method.name === name) ?? { name, title: name, summary: "" };
}
