import type { Archive } from "../archive.js";
import { eachElement, type XmlElement } from "../xml.js";
import { formatNumber } from "./number-formats.js";
import { setting, wholeNumber } from "./properties.js";

export type NoteKind = "footnote" | "endnote";

/** Labels footnotes and endnotes as Word does, so that "see note 3" stays true. */
export class Footnotes {
  /** The label of each note that the text refers to, by id. */
  readonly labels = { footnote: new Map<string, string>(), endnote: new Map<string, string>() };
  readonly #series = { footnote: { format: "decimal", next: 1 }, endnote: { format: "lowerRoman", next: 1 } };
  readonly #uses = new Map<string, number>();

  constructor(archive: Archive, settings: string | undefined) {
    if (!settings) return;
    eachElement(archive, settings, ["w:footnotePr", "w:endnotePr"], (properties: XmlElement) => {
      const series = this.#series[properties.name === "w:footnotePr" ? "footnote" : "endnote"];
      series.format = setting(properties, "w:numFmt") ?? series.format;
      series.next = wholeNumber(setting(properties, "w:numStart")) ?? 1;
    });
  }

  /** A note with a mark of its own, such as "*", takes no number. */
  refer(kind: NoteKind, id: string, ownMark?: string): string {
    const known = this.labels[kind].get(id);
    if (known) return known;
    const mark = ownMark === undefined ? this.#next(kind) : ownMark.replace(/[\s[\]\\|^]/g, "") || "note";
    // Markdown does not tell labels apart by case.
    const uses = (this.#uses.get(mark.toLowerCase()) ?? 0) + 1;
    this.#uses.set(mark.toLowerCase(), uses);
    const label = uses > 1 ? `${mark}-${uses}` : mark;
    this.labels[kind].set(id, label);
    return label;
  }

  #next(kind: NoteKind): string {
    const number = this.#series[kind].next++;
    return formatNumber(number, this.#series[kind].format) || String(number);
  }
}
