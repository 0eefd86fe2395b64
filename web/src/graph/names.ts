import type { State, Thought } from "thoughtgraph";

export interface StepName {
  title: string;
  /** Which part, or which try. May be empty. */
  place: string;
}

function words(id: string): string {
  const text = id
    .replace(/^\d+-|(?<=best)_n$|_evaluator$/g, "")
    .replace(/[_-]+/g, " ")
    .replace(/([a-z])(\d)/g, "$1 $2");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A map counts its parts from 0, and a repeat its rounds from 1. Only a map's plural name tells them apart. */
function scopeName(segment: string): string {
  const [, name = segment, from, to] = /^(.*)\[(\d+)(?:-(\d+))?\]$/.exec(segment) ?? [];
  if (from === undefined) return "";
  if (to !== undefined) return `parts ${Number(from) + 1}–${Number(to) + 1}`;

  if (name.endsWith("s")) return `${words(name).slice(0, -1).toLowerCase()} ${Number(from) + 1}`;
  return `try ${from}`;
}

/** `parts[2]/repair[1]/correct` is "Correct", at "part 3, try 1". */
export function stepName(step: string): StepName {
  const scopes = step.split("/");
  const [, name = step, sample, again] = /^(.*?)(?:\[(\d+)(?:~(\d+))?\])?$/.exec(scopes.pop() ?? "") ?? [];
  const places = scopes.map(scopeName).filter(Boolean);
  const order = /^(\d+)-/.exec(name)?.[1];
  if (order) places.push(`step ${order}`);
  if (sample) places.push(`sample ${Number(sample) + 1}`);
  if (again) places.push(`try ${Number(again) + 1}`);
  return { title: words(name), place: places.join(", ") };
}

/** Tries at mending one step's thoughts are steps of their own, but are shown as one. */
export function foldedStep(step: string): string {
  return step.replace(/\[\d+(~\d+)?\]$/, "").replace(/\w*[^s\W]\[\d+\]\/correct$/, "correct");
}

/** Whether it is one of several thoughts from one reply or one piece of code. */
export function isPart(thought: Thought): boolean {
  return thought.id !== thought.step && /\.\d+$/.test(thought.id);
}

/** What tells a thought from the others of its step. Empty if there can be none. */
export function sampleName(thought: Thought): string {
  const [, sample, part] = /^(?:#(\d+))?(?:\.(\d+))?$/.exec(thought.id.slice(thought.step.length)) ?? [];
  const own = thought.state?.part;
  if (part) return typeof own === "string" && own ? own.slice(0, 40) : `Part ${Number(part) + 1}`;
  return sample ? `${thought.requestId ? "Reply" : "Thought"} ${Number(sample) + 1}` : "";
}

export function thoughtName(thought: Thought): string {
  const { title, place } = stepName(thought.step);
  return [title, place, sampleName(thought).toLowerCase()].filter(Boolean).join(" · ");
}

export function scoreText(score: number): string {
  return score.toLocaleString("en", { maximumFractionDigits: 2 });
}

const TELLING_KEYS = ["current", "sub_text", "subset", "original", "documents", "items", "set1"];
const GIST_LENGTH = 160;

/** The start of the part of a state that says most. */
export function gistOf(state: State | undefined): string {
  if (!state) return "";
  const telling = (value: unknown) => value !== undefined && value !== null && value !== "";
  const value = TELLING_KEYS.map((key) => state[key]).find(telling) ?? state;
  const short = (_key: string, each: unknown) =>
    typeof each === "string" || Array.isArray(each) ? each.slice(0, GIST_LENGTH) : each;
  return (typeof value === "string" ? value : JSON.stringify(value, short)).slice(0, GIST_LENGTH);
}
