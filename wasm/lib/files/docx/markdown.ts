import { escapeInline, escapeLineStart, unescaped } from "./escape.js";
import { BULLET, type Label } from "./numbering.js";

export interface Paragraph {
  /** Markdown, apart from what the start of a line may mean. */
  text: string;
  label?: Label;
  heading?: number;
}

export type Block = Paragraph | { table: string };

interface OpenItem {
  label: Label;
  /** Where the item's content starts. */
  indent: string;
}

const LIST_NUMBER = /^(0|[1-9]\d{0,8})[.)]$/;
const TYPED_MARKER = /^([-*]|[1-9]\d{0,2}[.)])[ \t]+(?=\S)/;
/** Markdown would join two lists that touch, and count on through the second. */
const LIST_BREAK = "<!-- -->";

export function labelled({ text, label }: Paragraph): string {
  return label ? `${escapeInline(label.text)} ${text}`.trim() : text;
}

function linesOf(text: string, indent: string): string {
  const lines = text.split("\n").map((line) => escapeLineStart(line.trim()));
  return lines.join(`\n${indent}`);
}

const typedMarker = (block: Block | undefined): string | undefined =>
  block && "text" in block && !block.label && !block.heading ? block.text.match(TYPED_MARKER)?.[1] : undefined;

/** A list that was typed by hand is a list. A lone "- 5 degrees" or "3. Mai" is not. */
function withTypedLists(blocks: Block[]): Block[] {
  const expected = new Set(["1.", "1)"]);
  return blocks.map((block, i) => {
    const marker = typedMarker(block);
    if (!marker || "table" in block) return block;
    const isNumber = LIST_NUMBER.test(marker);
    const hasNeighbour = typedMarker(blocks[i - 1]) === marker || typedMarker(blocks[i + 1]) === marker;
    if (!(isNumber ? expected.has(marker) : hasNeighbour)) return block;
    if (isNumber) expected.add(successor(marker));
    return { text: block.text.replace(TYPED_MARKER, ""), label: { text: isNumber ? marker : BULLET, level: 0 } };
  });
}

const successor = (marker: string): string => marker.replace(/\d+/, (number) => String(Number(number) + 1));

class Writer {
  readonly parts: string[] = [];
  readonly #open: OpenItem[] = [];
  #isAfterItem = false;

  add(block: Block): void {
    if ("text" in block && block.label && !block.heading) {
      this.#item(block, block.label);
      return;
    }
    this.#open.length = 0;
    this.#isAfterItem = false;
    if ("table" in block) this.parts.push("\n\n", block.table);
    else if (!block.heading) this.parts.push("\n\n", linesOf(block.text, ""));
    else {
      const title = labelled(block).replaceAll("\n", " ");
      this.parts.push("\n\n", `${"#".repeat(block.heading)} ${title.replace(/(?<=^|\s)#+$/, "\\$&")}`);
    }
  }

  #item(paragraph: Paragraph, label: Label): void {
    const depth = this.#open.findIndex((item) => item.label.level >= label.level);
    const sibling = depth < 0 ? undefined : this.#open.splice(depth)[0].label.text;
    const indent = this.#open.at(-1)?.indent ?? "";
    const isNumber = LIST_NUMBER.test(label.text);
    // Markdown has no list for a label such as "(b)", so that starts a paragraph.
    if (!paragraph.text || (!isNumber && label.text !== BULLET)) {
      this.parts.push("\n\n", indent + linesOf(labelled(paragraph), indent));
      this.#isAfterItem = false;
      return;
    }
    const continues = sibling !== undefined && successor(sibling) === label.text;
    const restarts = isNumber && !continues && sibling?.at(-1) === label.text.at(-1);
    if (restarts) this.parts.push("\n\n", indent + LIST_BREAK);
    // Only a bullet or a 1 may start a list without a blank line.
    const isTight = this.#isAfterItem && !restarts && (continues || !isNumber || /^1\D/.test(label.text));
    const inner = indent + " ".repeat(label.text.length + 1);
    this.parts.push(isTight ? "\n" : "\n\n", `${indent}${label.text} ${linesOf(paragraph.text, inner)}`);
    this.#open.push({ label, indent: inner });
    this.#isAfterItem = true;
  }
}

export function markdownOf(blocks: Block[]): string {
  const writer = new Writer();
  for (const block of withTypedLists(blocks)) writer.add(block);
  return writer.parts.slice(1).join("");
}

/** For the readers of lists and tables, to which a label or an escape would be part of a value. */
export function listText(blocks: Block[]): string {
  const lines = blocks.map((block) => {
    if ("table" in block) return block.table;
    if (block.heading) return `# ${labelled(block)}`;
    return block.label ? `${BULLET} ${block.text.replaceAll("\n", "\n  ")}` : block.text;
  });
  return unescaped(lines.filter((line) => line !== `${BULLET} `).join("\n\n"));
}
