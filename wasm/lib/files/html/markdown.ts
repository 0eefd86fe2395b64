import { markdownTable } from "../markdown-table.js";
import type { Context } from "../options.js";
import { lowered, raised } from "../raised.js";
import { Lines } from "./lines.js";
import { labelsOf } from "./lists.js";
import { type Box, isBox } from "./shown.js";
import { isLayout, type PageTable, tableOf } from "./tables.js";

const PARAGRAPHS = /^(p|h[1-6]|blockquote|pre|table|ol|ul|menu|dl|hr|figure|fieldset|details|address)$/;
const BLOCKS =
  /^(div|li|dt|dd|tr|caption|center|form|legend|summary|figcaption|main|section|article|aside|nav|header|footer|hgroup|dialog|textarea)$/;
/** What stands before the first part of a formula, and between its parts. */
const FORMULAS = new Map(
  Object.entries({
    msup: ["", "^"],
    msub: ["", "_"],
    msubsup: ["", "_", "^"],
    mfrac: [" ", "/"],
    mroot: [" root ", ", "],
  }),
);

interface Setting {
  keepsLines: boolean;
  isInList: boolean;
  /** In a cell or a heading, where Markdown has no room for structure. */
  isPlain: boolean;
}

function exactText(child: Box | string): string {
  if (!isBox(child)) return child;
  const text = child.children.map(exactText).join("");
  if (child.tag === "sup") return raised(text, false);
  return child.tag === "br" || (BLOCKS.test(child.tag) && !text.endsWith("\n")) ? `${text}\n` : text;
}

function hasOwnBox({ style }: Box): boolean {
  return /inline-|left|right|absolute|fixed/.test(`${style.display} ${style.float} ${style.position}`);
}

/** In "3<sup>1</sup>/<sub>2</sub>", which is no power. */
function isNumerator(child: Box | string, next: Box | string | undefined): child is Box & { tag: "sup" } {
  return isBox(child) && child.tag === "sup" && (next === "/" || next === "⁄");
}

/** Writes what a page shows as Markdown, and keeps its tables. */
export class MarkdownWriter {
  readonly tables: PageTable[] = [];
  /** Tables of one column or one row, which may be data if the page has no other. */
  readonly narrowTables: Box[] = [];
  readonly #context: Context;
  readonly #labels = new Map<Box, string>();
  #lines = new Lines();

  constructor(context: Context) {
    this.#context = context;
  }

  textOf(box: Box, isPlain = true): string {
    const outer = this.#lines;
    this.#lines = new Lines();
    this.#children(box, { keepsLines: false, isInList: false, isPlain });
    const { text } = this.#lines;
    this.#lines = outer;
    return text;
  }

  tableOf(box: Box): PageTable {
    return tableOf(box, (cell) => this.textOf(cell), this.#context);
  }

  #children({ children, style, tag }: Box, outer: Setting): void {
    const space = style["white-space"] ?? (tag === "textarea" || tag === "pre" ? "pre" : undefined);
    const setting = space ? { ...outer, keepsLines: /^(pre|break)/.test(space) } : outer;
    const setsApart = /flex|grid/.test(style.display ?? "");
    for (const [i, child] of children.entries()) {
      if (setsApart) this.#lines.separate();
      if (isNumerator(child, children[i + 1])) this.#lines.write(` ${exactText({ ...child, tag: "span" })}`);
      else if (isBox(child)) this.#box(child, setting);
      else this.#text(child, setting);
    }
  }

  #text(text: string, { keepsLines }: Setting): void {
    for (const [i, line] of (keepsLines ? text.split("\n") : [text]).entries()) {
      if (i > 0) this.#lines.addBreak();
      this.#lines.write(line);
    }
  }

  #box(box: Box, setting: Setting): void {
    const { tag, style } = box;
    const isBlock = PARAGRAPHS.test(tag) || BLOCKS.test(tag);
    const isInline = style.display ? /^(inline|contents)/.test(style.display) : !isBlock;
    const isCell = /^t[dh]$/.test(tag) || style.display === "table-cell";
    const isSpaced = PARAGRAPHS.test(tag) && !setting.isInList && !setting.isPlain;
    const setOff = (): void => {
      if (isCell) this.#lines.separate(" | ");
      else if (!isInline || /^(h\d|li|table)$/.test(tag)) this.#lines.requireBreaks(isSpaced ? 2 : 1);
      else if (isBlock || /^(button|img)$/.test(tag) || style.float === "right") this.#lines.separate();
      else if (hasOwnBox(box)) this.#lines.endFigure();
    };
    setOff();
    this.#content(box, setting);
    setOff();
  }

  #content(box: Box, setting: Setting): void {
    const { tag, style } = box;
    const lines = this.#lines;
    const shift = style["vertical-align"]?.match(/^su[pb]/)?.[0] ?? tag;
    if (/^(ol|ul|menu)$/.test(tag)) for (const [item, label] of labelsOf(box)) this.#labels.set(item, label);

    if (tag === "br") lines.addBreak();
    else if (tag === "li") this.#item(box, setting);
    else if (shift === "sup" || shift === "sub") this.#shifted(box, shift === "sup" ? raised : lowered);
    else if (FORMULAS.has(tag)) this.#formula(box);
    else if (tag === "q") lines.write(`“${this.textOf(box)}”`);
    else if (tag === "rt") lines.write(`(${this.textOf(box)})`);
    else if (tag === "msqrt") lines.write(`√(${this.textOf(box)})`);
    else if (setting.isPlain) this.#children(box, setting);
    else if (/^h[1-6]$/.test(tag))
      lines.within(`${"#".repeat(Number(tag[1]))} `, "", () => lines.write(this.textOf(box)));
    else if (tag === "blockquote") lines.within("> ", "> ", () => this.#children(box, setting));
    else if (tag === "pre") lines.writeExactly(exactText(box).replace(/^\n+/, "").trimEnd());
    else if (tag === "table") this.#table(box, setting);
    else this.#children(box, setting);
  }

  #item(box: Box, setting: Setting): void {
    const label = this.#labels.get(box) ?? "- ";
    const indent = " ".repeat(Math.max(3, label.length));
    this.#lines.within(label, indent, () => this.#children(box, { ...setting, isInList: true }));
  }

  #shifted(box: Box, mark: typeof raised): void {
    const text = this.textOf(box);
    const marked = mark(text, this.#lines.endsInDigit);
    const [first, last] = [box.children[0], box.children.at(-1)];
    if (typeof first === "string" && /^\s/.test(first) && marked === text) this.#lines.separate();
    this.#lines.write(marked);
    if (typeof last === "string" && /\s/.test(last.slice(-1))) this.#lines.separate();
    this.#lines.endFigure();
  }

  #formula(box: Box): void {
    const marks = FORMULAS.get(box.tag) ?? [];
    for (const [i, part] of box.children.filter(isBox).entries()) {
      const text = this.textOf({ ...box, children: [part] }).trim();
      this.#lines.write((marks[i] ?? " ") + (/^[\p{L}\d.]*$/u.test(text) ? text : `(${text})`));
    }
    this.#lines.endFigure();
  }

  #table(box: Box, setting: Setting): void {
    if (isLayout(box)) {
      this.narrowTables.push(box);
      this.#children(box, setting);
      return;
    }
    const table = this.tableOf(box);
    const rows = table.rows.map((row) => row.cells).filter((cells) => cells.some(Boolean));
    this.#lines.write(table.caption);
    if (rows.length === 0) return;
    this.tables.push(table);
    this.#lines.requireBreaks(2);
    this.#lines.writeExactly(markdownTable(rows));
    this.#lines.requireBreaks(2);
  }
}
