import type { Context } from "../options.js";

const PASSED_OVER = {
  hidden: "Hidden text was left out.",
  struck: "Struck-out text was left out.",
  image: "Images were not read.",
  comment: "Comments were not read.",
  header: "Page headers and footers were not read.",
  object: "Charts, diagrams and embedded files were not read.",
  inserted: "A document inserted in this one was not read. Open the file in Word and save it again.",
  field: "Some fields have no stored value, and were left out. Update them in Word and save again.",
  symbol: "Some characters of a symbol font could not be told, and stand as �.",
  lostNote: "Some footnotes or endnotes are missing from the file.",
  unknown: "Parts of an unknown kind were not read.",
};

const ASSUMED = {
  change: "Tracked changes were taken as accepted.",
  equation: "Equations were written on one line, as in (a+b)/c.",
  labelFormat: "Some list labels are given in figures, and may look different in Word.",
  nestedTable: "A table inside a cell was written on one line.",
  placeholder: "Some form fields are not filled in, and show their prompt.",
};

type Omission = keyof typeof PASSED_OVER | keyof typeof ASSUMED;

/** What the text lacks or takes for granted. Each kind gives one note. */
export class Omissions extends Set<Omission> {
  report(context: Context): void {
    for (const [kind, note] of Object.entries(PASSED_OVER)) if (this.has(kind as Omission)) context.passOver(note);
    for (const [kind, note] of Object.entries(ASSUMED)) if (this.has(kind as Omission)) context.assume(note);
  }
}
