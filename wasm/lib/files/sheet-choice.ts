import { type Context, listed, quoted } from "./options.js";
import type { Sheet } from "./sheet.js";

interface Named {
  name: string;
  isHidden?: boolean;
}

/** A sheet of a workbook, or a table of a page. */
export interface NamedSheet extends Named {
  read(): Sheet;
}

const namesOf = (sheets: Named[]): string => listed(sheets.map(({ name }) => quoted(name)));
const folded = (name: string): string => name.normalize("NFC").trim().toLowerCase();

export function noteHiddenSheets(sheets: Named[], context: Context): void {
  const hidden = sheets.filter((sheet) => sheet.isHidden);
  if (hidden.length > 0) context.passOver(`These hidden sheets were not read: ${namesOf(hidden)}.`);
}

/** The one that the caller names, or else the only one. A hidden sheet can be had only by its name. */
export function chooseSheet<T extends Named>(sheets: T[], context: Context): T {
  const { sheet } = context.options;
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  if (sheet === undefined && shown.length === 1) {
    noteHiddenSheets(sheets, context);
    return shown[0];
  }
  const choices = shown.length > 0 ? namesOf(shown) : `${namesOf(sheets)} (hidden)`;
  if (sheet === undefined) {
    throw context.failure("ambiguous_sheet", `has data in ${choices}. Choose one with the option \`sheet\``);
  }
  const named =
    typeof sheet === "string" ? sheets.filter(({ name }) => folded(name) === folded(sheet)) : [shown[sheet]];
  if (named.length > 1) {
    throw context.failure(
      "ambiguous_sheet",
      `has several tables named ${JSON.stringify(sheet)}. Choose one by its index`,
    );
  }
  if (named[0]) return named[0];
  throw context.failure("unknown_sheet", `has no sheet ${JSON.stringify(sheet)} that holds data. It has ${choices}`);
}
