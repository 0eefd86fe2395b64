// The look of a written Word file: its styles and its lists. Lengths are in twentieths of a point.

export const WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
export const INDENT = 480;
export const DEEPEST_LEVEL = 8;

/** In half points. */
const HEADING_SIZES = [36, 30, 26, 24, 22, 22];
const BULLETS = ["•", "◦", "▪"];

function paragraphStyle(id: string, name: string, paragraph: string, run = ""): string {
  return (
    `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/>` +
    `<w:next w:val="Normal"/><w:qFormat/><w:pPr>${paragraph}</w:pPr><w:rPr>${run}</w:rPr></w:style>`
  );
}

export function stylesXml(): string {
  const headings = HEADING_SIZES.map((size, level) =>
    paragraphStyle(
      `Heading${level + 1}`,
      `heading ${level + 1}`,
      `<w:keepNext/><w:spacing w:before="280" w:after="120"/><w:outlineLvl w:val="${level}"/>`,
      `<w:b/><w:bCs/><w:sz w:val="${size}"/><w:szCs w:val="${size}"/>`,
    ),
  );
  const borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(
    (side) => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="999999"/>`,
  );
  return [
    `<w:styles ${WORD_NAMESPACE}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>`,
    '<w:sz w:val="22"/><w:szCs w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>',
    '<w:spacing w:after="140" w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>',
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
    ...headings,
    paragraphStyle("ListParagraph", "List Paragraph", '<w:spacing w:after="80"/>'),
    paragraphStyle("TableText", "Table Text", '<w:spacing w:before="40" w:after="40"/>'),
    paragraphStyle(
      "Quote",
      "Quote",
      '<w:pBdr><w:left w:val="single" w:sz="12" w:space="8" w:color="999999"/></w:pBdr>',
    ),
    paragraphStyle("Code", "Code", "", '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/><w:sz w:val="20"/>'),
    '<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/>',
    '<w:rPr><w:color w:val="0B57D0"/><w:u w:val="single"/></w:rPr></w:style>',
    '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/>',
    `<w:tblPr><w:tblBorders>${borders.join("")}</w:tblBorders><w:tblCellMar><w:left w:w="100" w:type="dxa"/>`,
    '<w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style></w:styles>',
  ].join("");
}

/** What follows an item's number, or a bullet. */
export type Marker = "." | ")" | "bullet";
const MARKERS: Marker[] = [".", ")", "bullet"];

function levelXml(marker: Marker, level: number): string {
  const [format, text] = marker === "bullet" ? [marker, BULLETS[level % 3]] : ["decimal", `%${level + 1}${marker}`];
  return (
    `<w:lvl w:ilvl="${level}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>` +
    `<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="${(level + 1) * INDENT}" w:hanging="${INDENT}"/></w:pPr></w:lvl>`
  );
}

export class Numbering {
  readonly #lists: string[] = [];
  /** For each level, the list that the next item may go on with. */
  readonly #open: ({ id: number; marker: Marker; next: number } | undefined)[] = [];

  /**
   * The id of a list in which the next item has this number. An item that may yet be taken away stands alone, so that
   * no other number depends on it.
   */
  listFor(marker: Marker, level: number, number: number, standsAlone: boolean): number {
    const [open] = this.#open.splice(level);
    const goesOn = open?.marker === marker && (marker === "bullet" || (open.next === number && !standsAlone));
    const id = goesOn ? open.id : this.#begin(marker, level, number);
    if (!standsAlone) this.#open[level] = { id, marker, next: number + 1 };
    return id;
  }

  #begin(marker: Marker, level: number, start: number): number {
    const id = this.#lists.length + 1;
    this.#lists.push(
      `<w:num w:numId="${id}"><w:abstractNumId w:val="${MARKERS.indexOf(marker)}"/>` +
        `<w:lvlOverride w:ilvl="${level}"><w:startOverride w:val="${start}"/></w:lvlOverride></w:num>`,
    );
    return id;
  }

  xml(): string {
    const kinds = MARKERS.map((marker, id) => {
      const levels = Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => levelXml(marker, level));
      return `<w:abstractNum w:abstractNumId="${id}"><w:multiLevelType w:val="multilevel"/>${levels.join("")}</w:abstractNum>`;
    });
    return `<w:numbering ${WORD_NAMESPACE}>${kinds.join("")}${this.#lists.join("")}</w:numbering>`;
  }
}
