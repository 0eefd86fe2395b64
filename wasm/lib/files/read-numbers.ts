import type { NumberListOptions } from "./options.js";
import type { Source } from "./source.js";

/** The numbers of a list, or of one column of a table. */
export async function readNumberList(source: Source, options: NumberListOptions = {}): Promise<number[]> {
  // Loaded here, since most jobs read no numbers.
  return (await import("./numbers.js")).numbersIn(source, options);
}
