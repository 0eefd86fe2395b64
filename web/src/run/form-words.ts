// The library's messages name keys and options. The user knows only the form's fields.
import type { TaskDescription } from "thoughtgraph";

const PLACE = /\b(?:problem\.)?(input|options)\.(\w+)(?:\.properties\.(.+?)(?=\.\w+ | (?:is|has|must) )|\[(\d+)\])?/g;
const METHOD = /\b(method|[Uu]se) "(\w+)"/g;

type Wording = [library: RegExp, form: string];

const OF_PROBLEMS: Wording[] = [
  [/\bproblem\.method\b/, "“Method”"],
  [/\bproblem\.reading\b/, "“Reading of replies”"],
  [/\bproblem\.graph\b/, "The problem's own graph"],
  [/\ba boolean\b/, "yes or no"],
  [/must be an object, not/, "must be written as {…}, not as"],
];

const OF_FILES: Wording[] = [
  [/If it is not, give the option `header: false`/, "If it is not, that row is missing here"],
  [/If it is not, give the option `header: true`/, "If it is the header, take it out"],
  [/, or (give )?the option `\w+`/, ""],
  [/^The input\b/, "The text"],
];

function reworded(message: string, wordings: Wording[]): string {
  const text = wordings.reduce((sofar, [library, form]) => sofar.replace(library, form), message);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** For a refusal of a problem, which names a place such as "problem.input.top". */
export function inFormWords(message: string, task: TaskDescription): string {
  const labelled = message.replace(PLACE, (place, group, name, field, index) => {
    const label = (group === "input" ? task.inputs : task.options).find((each) => each.name === name)?.label;
    if (!label) return place;
    if (field) return `The field “${field}”`;
    return index ? `Entry ${Number(index) + 1} of “${label}”` : `“${label}”`;
  });
  const titled = labelled.replace(METHOD, (mention, lead, name) => {
    const title = task.methods.find((method) => method.name === name)?.title;
    return title ? `${lead} “${title}”` : mention;
  });
  return reworded(titled, OF_PROBLEMS);
}

/** The keys of a definition are the user's own words, so they stay. */
export function inDefinitionWords(message: string): string {
  return reworded(message, [
    [/^definition\.(\S+)/, "In the definition, “$1”"],
    [/^definition\b/, "The definition"],
    [/^node ("[^"]*")\.(\S+)/, "In the definition, “$2” of the node $1"],
    [/^node\b/, "In the definition, the node"],
  ]);
}

/** For a reader's error or note. It names the file, if there is one. */
export function inFileWords(message: string, fileName = ""): string {
  return reworded(message.includes(fileName) ? message : `${fileName}: ${message}`, OF_FILES);
}
