/**
 * Where replies come from. A reply that it cannot give yet leaves `ask` undefined, and a run `waiting`.
 * @typedef {object} Source
 * @property {(prompt: string) => Promise<import("thoughtgraph").Reply | undefined>} ask One request, outside any run.
 * @property {(problem: import("thoughtgraph").AnyProblem) => Promise<import("thoughtgraph").Result>} solve
 * @property {() => string} describe For the report.
 * @property {() => unknown} [close]
 */

export {};
