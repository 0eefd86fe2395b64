import type { TaskDescription } from "thoughtgraph";

const PLACE = /\b(?:problem\.)?(input|options)\.(\w+)(?:\.properties\.(.+?)(?=\.\w+ | (?:is|has|must) )|\[(\d+)\])?/g;

/** The library names a place in the problem, as in "problem.input.top". The user knows it by its label. */
export function inFormWords(message: string, task: TaskDescription): string {
  return message.replace(PLACE, (place, group, name, field, index) => {
    const label = (group === "input" ? task.inputs : task.options).find((each) => each.name === name)?.label;
    if (!label) return place;
    if (field) return `The field “${field}”`;
    return index ? `Entry ${Number(index) + 1} of “${label}”` : `“${label}”`;
  });
}
