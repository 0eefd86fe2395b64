import { type Context, listed } from "../options.js";

const REMARKS = {
  hiddenRow: ["passOver", "These hidden rows were left out"],
  hiddenColumn: ["passOver", "These hidden columns were left out"],
  blanked: ["passOver", "These cells have a value that their format or a merged cell hides"],
  noResult: ["passOver", "These formulas have no saved result, which a spreadsheet program adds on saving"],
  struckRun: ["passOver", "Struck-out text was left out of these cells"],
  stray: ["passOver", "These cells stand apart from the table"],
  struckCell: ["assume", "These cells are struck out, and were read all the same"],
  merged: ["assume", "The text of these merged cells stands in their first row and column only"],
  unknownFormat: ["assume", "These cells have a format that is not known, and were read as plain numbers"],
  lostDigits: ["assume", "These numbers are longer than the 15 digits that a spreadsheet keeps, and may be rounded"],
} as const;
const MOST_EXAMPLES = 10;

export type Remark = keyof typeof REMARKS;

/** Gathers what there is to say about a sheet, to give one note of each kind. */
export class Remarks {
  readonly #places = new Map<Remark, Set<string | number>>();

  add(remark: Remark, place: string | number): void {
    this.#places.set(remark, (this.#places.get(remark) ?? new Set()).add(place));
  }

  report(sheet: string, context: Context): void {
    for (const [remark, places] of this.#places) {
      const [kind, message] = REMARKS[remark];
      context[kind](`${message}: ${listed([...places], MOST_EXAMPLES)} (sheet "${sheet}").`);
    }
  }
}
