import { child, type XmlElement } from "../xml.js";
import { type Block, labelled } from "./markdown.js";
import { chosenAlternative, setting, wholeNumber } from "./properties.js";

/** Word allows 63 cells in a row, but rows that do not line up make a finer grid. */
const WIDEST_SPAN = 256;

const columns = (value: string | undefined, least: number): number =>
  Math.max(least, Math.min(wholeNumber(value) ?? least, WIDEST_SPAN));

/** Cells may be wrapped in content controls. */
function cellsOf(parent: XmlElement | undefined): XmlElement[] {
  return (parent?.children ?? []).flatMap((element) => {
    if (element.name === "mc:AlternateContent") return cellsOf(chosenAlternative(element));
    return element.name === "w:tc" ? [element] : cellsOf(element);
  });
}

function continuesMerge(properties: XmlElement | undefined, name: string): boolean {
  return child(properties, name) !== undefined && setting(properties, name) !== "restart";
}

function cellText(blocks: Block[]): string {
  const lines = blocks.map((block) => ("table" in block ? block.table : labelled(block))).join("\n");
  // With only a space between them, 100 above 200 would read as one number.
  const text = lines.replace(/[ \t\n]+/g, (gap) => (gap.includes("\n") ? "\n" : " ")).replace(/(?<=\d)\n(?=\d)/g, "; ");
  return text.replaceAll("\n", " ").replace(/\\.|\|/gs, (found) => (found === "|" ? "\\|" : found));
}

/** Keeps each row as one line of text, so that a long table takes little memory. */
export class Table {
  style: string | undefined;
  readonly #rows: { line: string; width: number }[] = [];
  #width = 0;

  /** The number of cells, once short rows are filled up. */
  get size(): number {
    return this.#rows.length * this.#width;
  }

  /** A merged cell stands in its first place, and leaves the others empty. */
  addRow(row: XmlElement, read: (cell: XmlElement) => Block[]): void {
    const cells: string[] = Array(columns(setting(child(row, "w:trPr"), "w:gridBefore"), 0)).fill("");
    for (const cell of cellsOf(row)) {
      const properties = child(cell, "w:tcPr");
      if (child(properties, "w:cellDel")) continue;
      const isCovered =
        (this.#width > 0 && continuesMerge(properties, "w:vMerge")) ||
        (cells.length > 0 && continuesMerge(properties, "w:hMerge"));
      cells.push(isCovered ? "" : cellText(read(cell)));
      for (let span = columns(setting(properties, "w:gridSpan"), 1); span > 1; span--) cells.push("");
    }
    this.#width = Math.max(this.#width, cells.length);
    if (cells.some(Boolean)) this.#rows.push({ line: cells.join(" | "), width: cells.length });
  }

  markdown(): string {
    const lines = this.#rows.map(({ line, width }) => `| ${line} |${"  |".repeat(this.#width - width)}`);
    if (lines.length > 0) lines.splice(1, 0, `|${" --- |".repeat(this.#width)}`);
    return lines.join("\n");
  }

  /** For a table inside a cell, which Markdown cannot show. */
  oneLine(): string {
    return this.#rows.map(({ line }) => line).join("; ");
  }
}
