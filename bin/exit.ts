export const EXIT = { done: 0, error: 1, usage: 2, incomplete: 3, waiting: 4 } as const;

/** The command line itself is wrong, so running it again cannot help. */
export class UsageError extends Error {}

/** A fault in a problem that the user wrote, whose message names its keys and no flags. */
export class ProblemError extends Error {}
