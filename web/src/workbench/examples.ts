import type { State } from "thoughtgraph";
import { builtInTask } from "../tasks";

export interface Example {
  title: string;
  input: State;
}

export type Examples = [Example, ...Example[]];

export const SORTING_EXAMPLES: Examples = [
  {
    title: "32 digits",
    input: {
      original: "[7, 2, 9, 4, 4, 0, 8, 1, 6, 3, 9, 5, 2, 7, 0, 6, 3, 8, 1, 5, 9, 2, 6, 4, 0, 7, 3, 3, 8, 5, 1, 9]",
    },
  },
  {
    title: "Winter temperatures",
    input: {
      original: "[-3.5, 2, 0.5, -11, 7, 4.5, -1, -6.5, 12, 3, -0.5, 8, -9, 1.5, 5, -2, 10.5, -4, 6, 0]",
    },
  },
];

export const INTERSECTION_EXAMPLES: Examples = [
  {
    title: "Two sets of 32",
    input: {
      set1: "[41, 7, 58, 22, 3, 36, 49, 14, 61, 28, 9, 53, 18, 45, 0, 32, 25, 56, 11, 39, 63, 5, 47, 20, 34, 51, 16, 43, 2, 30, 59, 12]",
      set2: "[27, 53, 8, 41, 19, 62, 2, 35, 47, 13, 30, 55, 6, 22, 44, 60, 16, 38, 1, 49, 24, 57, 11, 33, 4, 63, 29, 46, 18, 52, 37, 10]",
    },
  },
  {
    title: "Nothing in common",
    input: { set1: "[2, 4, 6, 8, 10, 12]", set2: "[1, 3, 5, 7, 9, 11]" },
  },
];

export const KEYWORD_EXAMPLES = builtInTask("keyword_counting").examples.map(({ title, input }) => ({
  title,
  input: { original: input.text },
})) as Example[] as Examples;

export const DOCUMENT_EXAMPLES: Examples = [
  {
    title: "Four confidentiality agreements",
    input: {
      documents: [
        "The Recipient keeps all designs and prototypes confidential.\nThis duty lasts three years.",
        "Designs, prototypes and price lists must not be disclosed.\nThe Recipient reports any leak within 48 hours.",
        "Information that is already public is not confidential.\nThe duty of confidence ends after three years.",
        "On request, the Recipient returns or destroys all copies.\nLeaks must be reported within 48 hours.",
      ],
    },
  },
  {
    title: "Three sets of workshop rules",
    input: {
      documents: [
        "Wear eye protection at every machine.\nNever work alone after 8 pm.",
        "Goggles are required at all machines.\nSweep your bench before you leave.",
        "Report blunt or broken tools in the log book.\nLeave your bench clean.",
      ],
    },
  },
];

export const RANKING_EXAMPLES: Examples = [
  {
    title: "Five repairs",
    input: {
      items: ["A door squeaks", "The kitchen smells of gas", "A tap drips", "The roof leaks", "The fence needs paint"],
      criterion: "most urgent first",
    },
  },
];
