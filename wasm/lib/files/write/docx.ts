// Word's XML for paragraphs and table rows.
import { ThoughtGraphError } from "../../error.js";
import type { TextChange } from "../../review.js";
import { type Block, isRow, type Layout, type Paragraph, type Row, wordBlocksOf } from "./docx-blocks.js";
import { trackedBlocksOf } from "./docx-changes.js";
import { type Change, type Format, type Run, textOf } from "./docx-runs.js";
import { DEEPEST_LEVEL, INDENT, Numbering, stylesXml, WORD_NAMESPACE } from "./docx-styles.js";
import { escapeXml, officePackage, RELATIONSHIPS } from "./office-package.js";

const A4 = '<w:pgSz w:w="11906" w:h="16838"/>';
const MARGINS =
  '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>';
const TEXT_WIDTH = 11906 - 2 * 1440;
const SETTINGS =
  `<w:settings ${WORD_NAMESPACE}><w:compat><w:compatSetting w:name="compatibilityMode" ` +
  'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>';

/** In the order in which Word wants them. */
const FORMATS: Record<Format, string> = {
  link: '<w:rStyle w:val="Hyperlink"/>',
  code: '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
  strong: "<w:b/><w:bCs/>",
  em: "<w:i/><w:iCs/>",
  del: "<w:strike/>",
};
const EMPTY = {
  rule: '<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="999999"/></w:pBdr>',
  gap: '<w:spacing w:after="0"/>',
};
const TAGS = { added: "w:ins", removed: "w:del" };
/** A date that stands for none. */
const NO_DATE = ' w:date="1900-01-01T00:00:00Z"';
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;

const levelOf = (depth: number): number => Math.min(depth - 1, DEEPEST_LEVEL);
const element = (tag: string, xml: string): string => xml && `<${tag}>${xml}</${tag}>`;

/** By the square root of each column's longest text, so that one long cell does not squeeze the others. */
function columnWidths(rows: Row[]): number[] {
  const shares = rows[0].cells.map((_, column) =>
    Math.sqrt(rows.reduce((most, { cells }) => Math.max(most, Math.min(textOf(cells[column].runs).length, 120)), 4)),
  );
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => Math.floor((TEXT_WIDTH * share) / total));
}

class Body {
  /** The addresses that the document links to, each with its number. */
  readonly links = new Map<string, number>();
  readonly numbering = new Numbering();
  readonly #author: string;
  #revisions = 0;
  #isDated = false;

  constructor(author: string) {
    this.#author = escapeXml(author);
  }

  xml(blocks: Block[]): string {
    const rows: Row[] = [];
    const parts = blocks.map((block, index) => {
      if (!isRow(block)) return this.#paragraphXml(block);
      rows.push(block);
      return isRow(blocks[index + 1]) ? "" : this.#tableXml(rows.splice(0));
    });
    return parts.join("");
  }

  #revision(tag: string, xml = ""): string {
    return `<${tag} w:id="${++this.#revisions}" w:author="${this.#author}"${this.#isDated ? NO_DATE : ""}>${xml}</${tag}>`;
  }

  #changeXml(change: Change | undefined): string {
    return change ? this.#revision(TAGS[change]) : "";
  }

  #runXml({ text, formats, url, change }: Run): string {
    const properties = Object.entries(FORMATS).flatMap(([name, xml]) => (formats.includes(name as Format) ? xml : []));
    const tag = change === "removed" ? "w:delText" : "w:t";
    const pieces = text.split(/([\n\v\f\t])/).map((piece, index) => {
      if (index % 2 === 1) return piece === "\t" ? "<w:tab/>" : "<w:br/>";
      return piece && `<${tag} xml:space="preserve">${escapeXml(piece)}</${tag}>`;
    });
    const run = `<w:r>${element("w:rPr", properties.join(""))}${pieces.join("")}</w:r>`;
    const xml = change ? this.#revision(TAGS[change], run) : run;
    if (!url) return xml;
    if (!this.links.has(url)) this.links.set(url, this.links.size);
    return `<w:hyperlink r:id="link${this.links.get(url)}">${xml}</w:hyperlink>`;
  }

  #paragraphXml({ runs, layout, change, oldLayout }: Paragraph): string {
    const { item, depth } = layout;
    const list = item && this.numbering.listFor(item.marker, levelOf(depth), item.number, change !== undefined);
    const propertiesOf = ({ style, depth, align, hasTypedLabel, empty }: Layout, without: Change) => {
      const text = style === "Code" ? "" : textOf(runs.filter((run) => change || run.change !== without));
      const hanging = hasTypedLabel ? ` w:hanging="${INDENT}"` : "";
      const properties = [
        style && `<w:pStyle w:val="${style}"/>`,
        list && `<w:numPr><w:ilvl w:val="${levelOf(depth)}"/><w:numId w:val="${list}"/></w:numPr>`,
        empty && EMPTY[empty],
        RIGHT_TO_LEFT.test(text) && "<w:bidi/>",
        !list && depth > 0 && `<w:ind w:left="${(levelOf(depth) + 1) * INDENT}"${hanging}/>`,
        align && `<w:jc w:val="${align}"/>`,
      ];
      return properties.filter(Boolean).join("");
    };
    const properties = [
      propertiesOf(layout, "removed"),
      element("w:rPr", this.#changeXml(change)),
      oldLayout ? this.#revision("w:pPrChange", `<w:pPr>${propertiesOf(oldLayout, "added")}</w:pPr>`) : "",
    ];
    const xml = `<w:p><w:pPr>${properties.join("")}</w:pPr>${runs.map((run) => this.#runXml(run)).join("")}</w:p>`;
    // LibreOffice joins insertions of one date across a paragraph's end, and rejecting them would then take that too.
    if (!change && runs.at(-1)?.change === "added") this.#isDated = !this.#isDated;
    return xml;
  }

  #tableXml(rows: Row[]): string {
    const widths = columnWidths(rows);
    const rowXml = ({ cells, isHeader, change }: Row) => {
      const properties = element("w:trPr", (isHeader ? "<w:tblHeader/>" : "") + this.#changeXml(change));
      const xml = cells.map(
        (cell, column) =>
          `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/></w:tcPr>${this.#paragraphXml(cell)}</w:tc>`,
      );
      return `<w:tr>${properties}${xml.join("")}</w:tr>`;
    };
    return (
      '<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>' +
      `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("")}</w:tblGrid>` +
      `${rows.map(rowXml).join("")}</w:tbl>`
    );
  }
}

/** @internal */
export function docxBytes(markdown: string, changes: readonly TextChange[] | undefined, author: string): Uint8Array {
  const body = new Body(author);
  let blocks: string;
  try {
    blocks = body.xml(changes ? trackedBlocksOf(changes) : wordBlocksOf(markdown)) || "<w:p/>";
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
    [...body.links.keys()],
  );
}
