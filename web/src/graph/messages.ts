// The engine's messages cite steps and thoughts by id, which a user of the page never sees.
import type { Note, Thought } from "thoughtgraph";
import type { StepNames } from "./names";

// An id may be a plain word, which could as well be quoted from a document. So it is known by the engine's words.
const CITED_STEP = /(No reply for|The prompt of|The task's code failed at) "(?:[a-z]+ )?([^"\s]+)"/g;
const CITED_THOUGHT = /"([^"\s]+)"(?= failed its check| could not be checked)/g;
const UNRATED_THOUGHTS = /(?<=^The answer was chosen without a rating of ).+?(?=( and \d+ more)?\.$)/;

/** Puts the names that the graph shows in the place of ids. */
export function inUsersWords(message: string, names: StepNames, thoughts: Thought[]): string {
  function nameOf(id: string): string {
    const thought = thoughts.find((each) => each.id === id);
    return `“${thought ? names.thought(thought) : id}”`;
  }
  return message
    .replace(CITED_STEP, (_, lead: string, id: string) => `${lead} “${names.around(id)}”`)
    .replace(CITED_THOUGHT, (_, id: string) => nameOf(id))
    .replace(UNRATED_THOUGHTS, (ids) => ids.split(", ").map(nameOf).join(", "))
    .replace(/options\.contextTokens is (\d+)/, "the model's context holds $1");
}

export function notesInUsersWords(notes: Note[], names: StepNames, thoughts: Thought[]): Note[] {
  return notes.map((note) => ({ ...note, message: inUsersWords(note.message, names, thoughts) }));
}
