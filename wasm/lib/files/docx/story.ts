import { child, type XmlElement, type XmlVisitor } from "../xml.js";
import { Fields } from "./fields.js";
import { inlineMarkdown, type Piece } from "./inline.js";
import type { Block } from "./markdown.js";
import { BULLET } from "./numbering.js";
import type { Part } from "./part.js";
import { chosenAlternative, flag, setting } from "./properties.js";
import { Runs } from "./runs.js";
import { type Role, roleOf } from "./styles.js";
import { Table } from "./table.js";

const PARAGRAPHS = new Set(["w:p", "w:r", "m:oMath", "m:oMathPara"]);
const WHOLE = new Set([...PARAGRAPHS, "w:tr", "w:tblPr", "w:sdtPr", "mc:AlternateContent"]);
const SKIPPED = new Set(["w:del", "w:moveFrom", "w:tcPr", "w:tblGrid", "w:sectPr", "w:background"]);
/** Contracts give whole clauses an outline level, which does not make them headings. */
const LONGEST_HEADING = 150;
/** Stands for the memory that a block takes beside its text. */
const BLOCK_COST = 16;

function headingOf({ heading, outlineLevel = 9 }: Role, text: string): number | undefined {
  const isOutlined = outlineLevel >= 0 && outlineLevel < 9 && text.length <= LONGEST_HEADING;
  const level = heading ?? (isOutlined ? outlineLevel + 1 : undefined);
  return level && Math.min(level, 6);
}

/** A large first letter is stored as a paragraph of its own. */
function isDropCap(properties: XmlElement | undefined): boolean {
  return (child(properties, "w:framePr")?.attributes["w:dropCap"] ?? "none") !== "none";
}

/** A flow of paragraphs and tables: the body, a note, a cell or a text box. */
export class Story implements XmlVisitor {
  readonly #blocks: Block[] = [];
  readonly #part: Part;
  /** The table that this story is in a cell of. */
  readonly #outer: Table | undefined;
  readonly #tables: Table[] = [];
  /** Text that belongs to the next paragraph, as it does when the mark between them was deleted. */
  #carried: Piece[] = [];

  constructor(part: Part, outer?: Table) {
    this.#part = part;
    this.#outer = outer;
  }

  static read(content: XmlElement, part: Part, outer?: Table): Block[] {
    const story = new Story(part, outer);
    story.#walk(content);
    return story.finish();
  }

  open({ name }: XmlElement): "enter" | "whole" | "skip" {
    if (name === "w:altChunk") this.#part.omissions.add("inserted");
    if (name === "w:del" || name === "w:moveFrom") this.#part.omissions.add("change");
    if (name === "w:tbl") {
      this.finish();
      this.#tables.push(new Table());
    }
    return WHOLE.has(name) ? "whole" : SKIPPED.has(name) ? "skip" : "enter";
  }

  close(element: XmlElement): void {
    const { name } = element;
    const table = this.#tables.at(-1);
    if (name === "w:p") this.#paragraph(element);
    else if (PARAGRAPHS.has(name)) this.#paragraph({ ...element, children: [element] });
    else if (name === "mc:AlternateContent") this.#walk(chosenAlternative(element));
    else if (name === "w:sdtPr" && flag(element, "w:showingPlcHdr")) this.#part.omissions.add("placeholder");
    else if (name === "w:tblPr" && table) table.style = setting(element, "w:tblStyle");
    else if (name === "w:tr") this.#row(element, table);
    else if (name === "w:tbl") this.#endTable();
  }

  finish(): Block[] {
    const text = this.#carried.length > 0 ? inlineMarkdown(this.#carried.splice(0)).trim() : "";
    if (text) this.#blocks.push({ text });
    return this.#blocks;
  }

  #walk(parent: XmlElement | undefined): void {
    for (const element of parent?.children ?? []) {
      const choice = this.open(element);
      if (choice === "enter") this.#walk(element);
      if (choice !== "skip") this.close(element);
    }
  }

  #row(row: XmlElement, table: Table | undefined): void {
    if (child(child(row, "w:trPr"), "w:del")) this.#part.omissions.add("change");
    else if (!table) this.#walk(row);
    else {
      const before = table.size;
      table.addRow(row, (cell) => Story.read(cell, this.#part, table));
      this.#part.spend(3 * (table.size - before));
    }
  }

  #endTable(): void {
    const table = this.#tables.pop();
    if (!table?.size) return;
    if (this.#outer) this.#part.omissions.add("nestedTable");
    this.#blocks.push({ table: this.#outer ? table.oneLine() : table.markdown() });
  }

  #paragraph(paragraph: XmlElement): void {
    const { styles, fields, omissions } = this.#part;
    const properties = child(paragraph, "w:pPr");
    const [styleId, mark] = [setting(properties, "w:pStyle"), child(properties, "w:rPr")];
    const lookOf = (own: XmlElement | undefined) => styles.look(this.#outer?.style, styleId, own);
    const runs = new Runs(this.#part, lookOf);
    runs.read(paragraph, lookOf(undefined));
    fields.endParagraph();
    for (const piece of runs.pieces) this.#carried.push(piece);
    const isDeleted = Boolean(child(mark, "w:del") ?? child(mark, "w:moveFrom"));
    if (isDeleted) omissions.add("change");
    const runsOn = isDeleted || isDropCap(properties) || (fields.isInCode && this.#carried.length === 0);
    if (!runsOn) this.#endParagraph(properties, runs.hasDroppedText);
    for (const box of runs.boxes) {
      const blocks = Story.read(box, { ...this.#part, fields: new Fields(omissions) }, this.#outer);
      for (const block of blocks) this.#blocks.push(block);
    }
  }

  #endParagraph(properties: XmlElement | undefined, hasDroppedText: boolean): void {
    const { styles, numbering } = this.#part;
    const text = inlineMarkdown(this.#carried.splice(0)).trim();
    // An empty paragraph that only ends a section takes no number.
    if (!text && child(properties, "w:sectPr")) return;
    const styleId = setting(properties, "w:pStyle");
    const style = styles.get(styleId);
    const role = roleOf(properties, style.role);
    const mark = role.listId ? styles.look(this.#outer?.style, styleId, child(properties, "w:rPr")) : {};
    const label = numbering.next(roleOf(properties, {}), style, text ? { ...mark, isHidden: false } : mark);
    if (!text && (!label || label.text === BULLET || hasDroppedText)) return;
    this.#part.spend((this.#outer ? 0 : BLOCK_COST) + (label?.text.length ?? 0));
    this.#blocks.push({ text, label, heading: headingOf(role, text) });
  }
}
