import type { Note, Parser, Prompter, Reading, Span, State, ThoughtGraph } from "thoughtgraph";
import type { Task } from "./tasks";

export const STEP_TITLES = {
  generate: "Generate",
  aggregate: "Aggregate",
  improve: "Improve",
  validate: "Validate",
  score: "Score",
};

export type StepId = keyof typeof STEP_TITLES;

export type Outcome =
  { kind: "states"; states: State[] } | { kind: "verdict"; valid: boolean } | { kind: "scores"; scores: number[] };

export type Inputs = [State, ...State[]];

interface Step {
  hint: string;
  takesMany: boolean;
  prompt(prompter: Prompter, states: Inputs): string;
  parse(parser: Parser, states: Inputs, texts: string[]): Outcome;
}

/** The parser joins passages end to end, as the paper does, which would make "Peru." and "Chad" one word. */
function withGap(state: State, index: number): State {
  const passage = state.sub_text;
  return index === 0 && typeof passage === "string" && /\S$/.test(passage)
    ? { ...state, sub_text: `${passage} ` }
    : state;
}

export const STEPS: Record<StepId, Step> = {
  generate: {
    hint: "Split the input, solve it or correct an answer, whichever the method does next.",
    takesMany: false,
    prompt: (prompter, [state]) => prompter.generatePrompt(1, state),
    parse: (parser, [state], texts) => ({
      kind: "states",
      states: parser.parseGenerateAnswer(state, texts),
    }),
  },
  aggregate: {
    hint: "Merge answers into one. Tick the states to merge in the tray.",
    takesMany: true,
    prompt: (prompter, states) => prompter.aggregationPrompt(states),
    parse: (parser, states, texts) => ({
      kind: "states",
      states: parser.parseAggregationAnswer(states.map(withGap), texts),
    }),
  },
  improve: {
    hint: "Ask for a better version of a state's current answer.",
    takesMany: false,
    prompt: (prompter, [state]) => prompter.improvePrompt(state),
    parse: (parser, [state], texts) => ({
      kind: "states",
      states: texts.map((text) => parser.parseImproveAnswer(state, [text])),
    }),
  },
  validate: {
    hint: "Ask whether a state's current answer is right.",
    takesMany: false,
    prompt: (prompter, [state]) => prompter.validationPrompt(state),
    parse: (parser, [state], texts) => ({
      kind: "verdict",
      valid: parser.parseValidationAnswer(state, texts),
    }),
  },
  score: {
    hint: "Ask for a rating of each state ticked in the tray.",
    takesMany: true,
    prompt: (prompter, states) => prompter.scorePrompt(states),
    parse: (parser, states, texts) => ({
      kind: "scores",
      scores: parser.parseScoreAnswer(states, texts),
    }),
  },
};

/** One step of one task, applied to some states. */
export interface Question {
  tg: ThoughtGraph;
  task: Task;
  step: StepId;
  states: Inputs;
}

export interface Parsed {
  outcome: Outcome;
  notes: Note[];
  spans: Span[];
}

export function promptFor({ tg, task, step, states }: Question): string {
  return STEPS[step].prompt(new tg[`${task.classPrefix}Prompter`](), states);
}

export function parseReplies(question: Question, texts: string[], reading: Reading): Parsed {
  const { tg, task, step, states } = question;
  const notes: Note[] = [];
  const spans: Span[] = [];
  const parser = new tg[`${task.classPrefix}Parser`]({
    reading,
    onNote: (note) => notes.push(note),
    onAnswer: ({ span }) => spans.push(span),
  });
  return { outcome: STEPS[step].parse(parser, states, texts), notes, spans };
}
