import { child, childrenNamed, type XmlElement } from "../xml.js";
import { drawnBy } from "./characters.js";
import { checkBox, type Piece } from "./inline.js";
import type { Omissions } from "./omissions.js";
import { descendant, flag, setting, wholeNumber } from "./properties.js";

interface Field {
  code: string;
  /** The element that began it, which holds a form field's state. */
  start: XmlElement;
  isInCode: boolean;
  isShown: boolean;
  hasResult: boolean;
  href?: string;
}

const MOST_NESTED = 64;
/** Fields that only mark a place or set a variable. */
const UNSEEN = /^\s*(ADVANCE|ASK|PRIVATE|RD|SET|TA|TC|XE)\b/i;
const MAY_BE_EMPTY = /^(|ADDIN|FORMTEXT|HYPERLINK|IF|NEXT|NEXTIF|SKIPIF|INCLUDEPICTURE|SHAPE|EMBED|CONTROL)$/;

function wordsOf(code: string): string[] {
  return Array.from(code.matchAll(/"([^"]*)"|\S+/g), ([word, inQuotes]) => inQuotes ?? word);
}

function argument(words: string[], option: string): string | undefined {
  return words.includes(option) ? words[words.indexOf(option) + 1] : undefined;
}

function hrefOf(code: string): string | undefined {
  const [kind = "", ...words] = wordsOf(code);
  if (kind.toUpperCase() !== "HYPERLINK") return undefined;
  const address = words.find((word, i) => !/^\\\w$/.test(word) && !/^\\[lot]$/.test(words[i - 1] ?? ""));
  const anchor = argument(words, "\\l");
  return address && address.replaceAll("\\\\", "\\") + (anchor ? `#${anchor}` : "");
}

function formValue(start: XmlElement): Piece | undefined {
  const data = child(start, "w:ffData");
  const box = child(data, "w:checkBox");
  if (box) return checkBox(flag(box, "w:checked") ?? flag(box, "w:default") ?? false);
  const list = child(data, "w:ddList");
  const chosen = wholeNumber(setting(list, "w:result") ?? setting(list, "w:default")) ?? 0;
  return list && { text: childrenNamed(list, "w:listEntry")[chosen]?.attributes["w:val"] ?? "" };
}

/** The fields that are open at a point of the text. Each has a code, which Word hides, and then a stored result. */
export class Fields {
  readonly #open: Field[] = [];
  readonly #omissions: Omissions;
  #autoNumber = 0;
  #begunInParagraph = new Set<Field>();

  constructor(omissions: Omissions) {
    this.#omissions = omissions;
  }

  get href(): string | undefined {
    return this.#open.findLast((field) => field.href)?.href;
  }

  get isInCode(): boolean {
    return this.#open.some((field) => field.isInCode);
  }

  begin(start: XmlElement): void {
    const field = { code: "", start, isInCode: true, isShown: false, hasResult: false };
    if (this.#open.push(field) > MOST_NESTED) this.#open.shift();
    this.#begunInParagraph.add(field);
  }

  addCode(code: string): void {
    const field = this.#open.findLast(({ isInCode }) => isInCode);
    if (field) field.code += code;
  }

  separate(): void {
    const field = this.#open.at(-1);
    if (!field?.isInCode) return;
    field.isInCode = false;
    field.href = hrefOf(field.code);
    field.isShown = !UNSEEN.test(field.code) && !formValue(field.start);
  }

  /** Gives what Word draws for a field that has no stored result. */
  end(mark: XmlElement): Piece | undefined {
    const field = this.#open.pop();
    if (!field || this.isInCode || UNSEEN.test(field.code)) return undefined;
    return formValue(field.start) ?? (field.hasResult ? undefined : this.#computed(field, mark));
  }

  endParagraph(): void {
    this.#begunInParagraph.clear();
  }

  /** Tells the open fields of some content, and says whether it is shown. */
  admit(): boolean {
    // A field that was never closed must not swallow the rest of the document.
    const last = this.#open.at(-1);
    if (last?.isInCode && !this.#begunInParagraph.has(last)) {
      this.#open.pop();
      this.#omissions.add("field");
    }
    if (!this.#open.every((field) => field.isShown)) return false;
    for (const field of this.#open) field.hasResult = true;
    return true;
  }

  #computed({ code, start }: Field, end: XmlElement): Piece | undefined {
    const words = wordsOf(code);
    const kind = words[0]?.toUpperCase() ?? "";
    const lastNumber = (descendant(end, "w:numberingChange") ?? descendant(start, "w:numberingChange"))?.attributes;
    if (kind === "SYMBOL" && Number(words[1]) >= 0x20) {
      return { text: drawnBy(argument(words, "\\f"), String.fromCharCode(Number(words[1])), this.#omissions) };
    }
    if (kind === "MACROBUTTON" || kind === "GOTOBUTTON") return { text: words.slice(2).join(" ") };
    if (kind === "EQ") {
      this.#omissions.add("equation");
      return {
        text: code
          .trim()
          .slice(2)
          .trim()
          .replace(/\\f\(([^(),;]*)[,;]([^(),;]*)\)/gi, "($1)/($2)"),
      };
    }
    if (lastNumber?.["w:original"]?.match(/^[^%]+$/)) return { text: lastNumber["w:original"] };
    if (kind === "AUTONUM") return { text: `${++this.#autoNumber}.` };
    if (!MAY_BE_EMPTY.test(kind) && !(kind === "SEQ" && words.includes("\\h"))) this.#omissions.add("field");
    return undefined;
  }
}
