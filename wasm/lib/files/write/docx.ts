// Markdown's blocks as Word's paragraphs and tables.
import type { MarkedToken, Token, Tokens } from "marked";
import { ThoughtGraphError } from "../../error.js";
import { Runs, runXml, startsRightToLeft } from "./docx-runs.js";
import { DEEPEST_LEVEL, INDENT, Numbering, stylesXml, WORD_NAMESPACE } from "./docx-styles.js";
import { blocksOf, codeOf, inlineOf, numbersOf, widened } from "./markdown.js";
import { officePackage, RELATIONSHIPS } from "./office-package.js";

const A4 = '<w:pgSz w:w="11906" w:h="16838"/>';
const MARGINS =
  '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>';
const TEXT_WIDTH = 11906 - 2 * 1440;
const MOST_COLUMNS = 63;
/** Word cannot count a list past this. */
const LARGEST_NUMBER = 32_767;
const RULE =
  '<w:p><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="999999"/></w:pBdr></w:pPr></w:p>';
const SETTINGS =
  `<w:settings ${WORD_NAMESPACE}><w:compat><w:compatSetting w:name="compatibilityMode" ` +
  'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>';

/** Where a block stands: how deep in lists and quotations, and in which of those. */
interface Place {
  depth: number;
  style?: string;
}

interface Layout extends Partial<Place> {
  /** The id of the list in which the paragraph is an item. */
  list?: number;
  align?: string | null;
}

const levelOf = (depth: number): number => Math.min(depth - 1, DEEPEST_LEVEL);

function paragraphXml(runs: string, text: string, { style, depth = 0, list, align }: Layout): string {
  const properties = [
    style && `<w:pStyle w:val="${style}"/>`,
    list && `<w:numPr><w:ilvl w:val="${levelOf(depth)}"/><w:numId w:val="${list}"/></w:numPr>`,
    startsRightToLeft(text) && "<w:bidi/>",
    !list && depth > 0 && `<w:ind w:left="${(levelOf(depth) + 1) * INDENT}"/>`,
    align && `<w:jc w:val="${align}"/>`,
  ];
  return `<w:p><w:pPr>${properties.filter(Boolean).join("")}</w:pPr>${runs}</w:p>`;
}

/** By the square root of each column's longest text, so that one long cell does not squeeze the others. */
function columnWidths(rows: Tokens.TableCell[][]): number[] {
  const shares = rows[0].map((_, column) =>
    Math.sqrt(rows.reduce((most, row) => Math.max(most, Math.min(row[column].text.length, 120)), 4)),
  );
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => Math.floor((TEXT_WIDTH * share) / total));
}

class Body {
  readonly runs = new Runs();
  readonly numbering = new Numbering();

  xml(blocks: Token[], place: Place): string {
    return blocks.map((block) => this.#blockXml(block as MarkedToken, place)).join("");
  }

  #blockXml(block: MarkedToken, layout: Place & Layout): string {
    switch (block.type) {
      case "space":
        return "";
      case "heading":
        return paragraphXml(this.runs.xml(block.tokens), block.text, { ...layout, style: `Heading${block.depth}` });
      case "paragraph":
      case "text":
        return paragraphXml(this.runs.xml(inlineOf(block)), block.text, layout);
      case "code":
        return paragraphXml(runXml(codeOf(block)), "", { ...layout, style: "Code" });
      case "blockquote":
        return this.xml(block.tokens, { depth: layout.depth + 1, style: "Quote" });
      case "list":
        return this.#listXml(block, layout.depth + 1);
      case "table":
        return this.#tableXml(widened(block));
      case "hr":
        return RULE;
      default:
        // An empty comment only keeps two lists apart.
        return block.raw.trim() === "<!-- -->" ? "" : paragraphXml(runXml(block.raw.trimEnd()), block.raw, layout);
    }
  }

  #listXml(list: Tokens.List, depth: number): string {
    const numbers = list.ordered ? numbersOf(list) : list.items.map((_, index) => index + 1);
    const marker = !list.ordered ? "bullet" : /^\s*\d+\)/.test(list.raw) ? ")" : ".";
    const place = { depth, style: "ListParagraph" };
    let id = 0;
    const items = list.items.map(({ tokens, raw }, index) => {
      const number = numbers[index];
      if (list.ordered && number > LARGEST_NUMBER) return paragraphXml(runXml(raw.trim()), raw, { depth: depth - 1 });
      if (number !== numbers[index - 1] + 1) id = this.numbering.begin(marker, levelOf(depth), number);
      const box = tokens[0]?.type === "checkbox" ? tokens.slice(0, 1) : [];
      const blocks = tokens.slice(box.length) as MarkedToken[];
      const [first] = blocks;
      if (first?.type === "heading")
        return this.#blockXml(first, { ...place, list: id }) + this.xml(blocks.slice(1), place);
      const opening = first?.type === "text" || first?.type === "paragraph" ? first : undefined;
      const runs = this.runs.xml([...box, ...(opening ? inlineOf(opening) : [])]);
      return (
        paragraphXml(runs, opening?.text ?? "", { ...place, list: id }) + this.xml(blocks.slice(opening ? 1 : 0), place)
      );
    });
    return items.join("");
  }

  #tableXml({ header, rows, align }: Tokens.Table): string {
    if (header.length > MOST_COLUMNS) {
      throw new ThoughtGraphError(
        "limit_exceeded",
        "A table has more than 63 columns, which is the most that Word takes",
      );
    }
    const widths = columnWidths([header, ...rows]);
    const rowXml = (cells: Tokens.TableCell[], isHeader: boolean) => {
      const xml = cells.map(({ tokens, text }, column) => {
        const runs = this.runs.xml(tokens, isHeader ? ["strong"] : []);
        const paragraph = paragraphXml(runs, text, { style: "TableText", align: align[column] });
        return `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/></w:tcPr>${paragraph}</w:tc>`;
      });
      return `<w:tr>${isHeader ? "<w:trPr><w:tblHeader/></w:trPr>" : ""}${xml.join("")}</w:tr>`;
    };
    return [
      '<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>',
      `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("")}</w:tblGrid>`,
      // Markdown has no table without a header, so an empty one stands for none.
      rows.length === 0 || header.some(({ text }) => text) ? rowXml(header, true) : "",
      ...rows.map((row) => rowXml(row, false)),
      // Word joins tables that touch.
      '</w:tbl><w:p><w:pPr><w:spacing w:after="0"/></w:pPr></w:p>',
    ].join("");
  }
}

/** @internal */
export function docxBytes(markdown: string): Uint8Array {
  const body = new Body();
  let blocks: string;
  try {
    blocks = body.xml(blocksOf(markdown.replace(/^\ufeff/, "")), { depth: 0 }) || "<w:p/>";
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new ThoughtGraphError("limit_exceeded", "The Markdown is too large, or nested too deeply", { cause });
  }
  const xml =
    `<w:document ${WORD_NAMESPACE} xmlns:r="${RELATIONSHIPS}"><w:body>${blocks}` +
    `<w:sectPr>${A4}${MARGINS}</w:sectPr></w:body></w:document>`;
  const others = Object.entries({ styles: stylesXml(), numbering: body.numbering.xml(), settings: SETTINGS });
  return officePackage(
    "word",
    { name: "document.xml", type: "wordprocessingml.document.main", relationship: "officeDocument", xml },
    others.map(([name, xml]) => ({ name: `${name}.xml`, type: `wordprocessingml.${name}`, relationship: name, xml })),
    [...body.runs.links.keys()],
  );
}
