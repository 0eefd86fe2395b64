// Changes are given on Markdown, but tracked on the text that Word shows. This carries them over.
import type { TextChange } from "../../review.js";
import { type Block, isRow, type Paragraph, wordBlocksOf } from "./docx-blocks.js";

/** A character that only one version has, or that was not found in the Markdown, such as white space. */
export const UNSHARED = -1;

const WORD_OR_MARK = /([\p{L}\p{N}]+)|\S/gu;
const MARKS = /[^\p{L}\p{N}]{0,32}/uy;

/** The text before or after some changes, as Word's blocks. */
export class Version {
  readonly blocks: Block[];
  readonly #markdown: string;
  /** For each character of the Markdown, its place in the text that both versions share. */
  readonly #places: Int32Array;
  readonly #shown = new Map<Paragraph, number[]>();
  #cursor = 0;

  constructor(changes: readonly TextChange[], without: "added" | "removed") {
    const own = changes.filter(({ kind }) => kind !== without);
    this.#markdown = own.map(({ text }) => text).join("");
    this.#places = new Int32Array(this.#markdown.length).fill(UNSHARED);
    let [at, shared] = [0, 0];
    for (const { kind, text } of own) {
      if (kind === "same") for (let i = 0; i < text.length; i++) this.#places[at + i] = shared++;
      at += text.length;
    }
    this.blocks = wordBlocksOf(this.#markdown);
    for (const paragraph of this.blocks.flatMap(paragraphsOf)) this.#shown.set(paragraph, this.#locate(paragraph));
  }

  /** For each character of the block's text, its place in the shared text, or UNSHARED. The places ascend. */
  placesOf(block: Block): number[] {
    return paragraphsOf(block).flatMap((paragraph) => this.#shown.get(paragraph) ?? []);
  }

  /** The words of the blocks come in the Markdown's order. One that is misplaced only makes a change look larger. */
  #locate({ runs, layout: { item } }: Paragraph): number[] {
    if (item && item.marker !== "bullet") this.#find(String(item.number), true);
    return runs.flatMap(({ text }) => {
      const places = new Array<number>(text.length).fill(UNSHARED);
      for (const { 0: piece, 1: word, index } of text.matchAll(WORD_OR_MARK)) {
        const start = this.#find(piece, word !== undefined);
        if (start >= 0) for (let i = 0; i < piece.length; i++) places[index + i] = this.#places[start + i];
      }
      return places;
    });
  }

  /** A mark may have been written otherwise, as "&lt;" is, so it is not looked for past the next word. */
  #find(piece: string, isWord: boolean): number {
    MARKS.lastIndex = this.#cursor;
    const distance = isWord
      ? this.#markdown.indexOf(piece, this.#cursor) - this.#cursor
      : (MARKS.exec(this.#markdown)?.[0].indexOf(piece) ?? -1);
    if (distance < 0) return -1;
    this.#cursor += distance + piece.length;
    return this.#cursor - piece.length;
  }
}

const paragraphsOf = (block: Block): Paragraph[] => (isRow(block) ? block.cells : [block]);
