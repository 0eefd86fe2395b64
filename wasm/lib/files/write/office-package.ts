// What .docx and .xlsx files share: XML parts in a zip archive, which name each other in relationships.
import { strToU8, zipSync } from "fflate";

export const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what XML cannot hold
export const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

export interface Part {
  /** In the main part's folder. */
  name: string;
  /** The end of its content type, such as `wordprocessingml.styles`, and of its relationship's type. */
  type: string;
  relationship: string;
  xml: string;
}

export function escapeXml(text: string): string {
  return text.replace(NOT_XML, "\ufffd").replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function relationship(id: string, type: string, target: string, mode = ""): string {
  return `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${escapeXml(target)}"${mode}/>`;
}

const relationships = (each: string[]): string =>
  `<Relationships xmlns="${PACKAGE}/relationships">${each.join("")}</Relationships>`;

/** The main part refers to the others as `part0` and so on, and to the links as `link0`. */
export function officePackage(folder: string, main: Part, others: Part[], links: string[] = []): Uint8Array {
  const parts = [main, ...others];
  const types = parts.map(
    ({ name, type }) =>
      `<Override PartName="/${folder}/${name}" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`,
  );
  const files: [string, string][] = [
    [
      "[Content_Types].xml",
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
        `${types.join("")}</Types>`,
    ],
    ["_rels/.rels", relationships([relationship("main", main.relationship, `${folder}/${main.name}`)])],
    [
      `${folder}/_rels/${main.name}.rels`,
      relationships([
        ...others.map((part, index) => relationship(`part${index}`, part.relationship, part.name)),
        ...links.map((url, index) => relationship(`link${index}`, "hyperlink", url, ' TargetMode="External"')),
      ]),
    ],
    ...parts.map(({ name, xml }): [string, string] => [`${folder}/${name}`, xml]),
  ];
  // With a fixed date, the same content gives the same bytes.
  const mtime = new Date(2000, 0, 1);
  return zipSync(Object.fromEntries(files.map(([name, xml]) => [name, strToU8(DECLARATION + xml)])), { mtime });
}
