// Inline Markdown as Word's runs of text.
import type { MarkedToken, Token } from "marked";
import { escapeXml } from "./office-package.js";

/** In the order in which Word wants them. */
const FORMATS = {
  link: '<w:rStyle w:val="Hyperlink"/>',
  code: '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
  strong: "<w:b/><w:bCs/>",
  em: "<w:i/><w:iCs/>",
  del: "<w:strike/>",
};
type Format = keyof typeof FORMATS;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;

function withoutEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name]);
}

/** @internal */
export function startsRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** @internal */
export function runXml(text: string, formats: Format[] = []): string {
  if (text === "") return "";
  const properties = Object.entries(FORMATS).flatMap(([name, xml]) => (formats.includes(name as Format) ? xml : []));
  const pieces = text.split(/([\n\v\f\t])/).map((piece, index) => {
    if (index % 2 === 1) return piece === "\t" ? "<w:tab/>" : "<w:br/>";
    return piece && `<w:t xml:space="preserve">${escapeXml(piece)}</w:t>`;
  });
  return `<w:r>${properties.length > 0 ? `<w:rPr>${properties.join("")}</w:rPr>` : ""}${pieces.join("")}</w:r>`;
}

/** As in "2*3*4", where the stars are no emphasis. */
function isBetweenFigures(tokens: Token[], index: number): boolean {
  return /[\d)]$/.test(tokens[index - 1]?.raw ?? "") && /^[\d(]/.test(tokens[index + 1]?.raw ?? "");
}

/** @internal */
export class Runs {
  /** The addresses that the document links to, each with its number. */
  readonly links = new Map<string, number>();

  xml(tokens: Token[], formats: Format[] = []): string {
    return tokens
      .map((token, index) => this.#xmlOf(token as MarkedToken, formats, isBetweenFigures(tokens, index)))
      .join("");
  }

  #xmlOf(token: MarkedToken, formats: Format[], isInFormula: boolean): string {
    switch (token.type) {
      case "strong":
      case "em":
      case "del":
        return isInFormula ? runXml(token.raw, formats) : this.xml(token.tokens, [...formats, token.type]);
      case "text":
        return token.tokens ? this.xml(token.tokens, formats) : runXml(withoutEntities(token.text), formats);
      case "escape":
        return runXml(token.text, formats);
      case "codespan":
        return runXml(token.text, [...formats, "code"]);
      case "br":
        return runXml("\n");
      case "checkbox":
        return runXml(token.checked ? "☒ " : "☐ ", formats);
      case "link":
        return (
          this.#linkXml(token.href, token.tokens, formats) ??
          this.xml(token.tokens, formats) + runXml(token.href === token.text ? "" : ` (${token.href})`, formats)
        );
      default:
        // A table's cell has no other way to break a line.
        return runXml(/^<br\s*\/?>$/i.test(token.raw) ? "\n" : token.raw, formats);
    }
  }

  /** Nothing for a link that could open a file or a program. */
  #linkXml(href: string, label: Token[], formats: Format[]): string | undefined {
    if (!/^(https?:|mailto:)/i.test(href) || !URL.canParse(href) || formats.includes("link")) return undefined;
    const runs = this.xml(label, [...formats, "link"]);
    if (!runs) return undefined;
    const url = new URL(href).href;
    if (!this.links.has(url)) this.links.set(url, this.links.size);
    return `<w:hyperlink r:id="link${this.links.get(url)}">${runs}</w:hyperlink>`;
  }
}
