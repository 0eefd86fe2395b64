import type { SaxesTagPlain } from "saxes";
import type { XmlElement } from "./xml.js";

const office = (area: string, name: string): string[] => [
  `http://schemas.openxmlformats.org/${area}/2006/${name}`,
  `http://purl.oclc.org/ooxml/${area}/${name}`,
];

const NAMESPACES = {
  w: office("wordprocessingml", "main"),
  x: office("spreadsheetml", "main"),
  a: office("drawingml", "main"),
  r: office("officeDocument", "relationships"),
  m: office("officeDocument", "math"),
  mc: ["http://schemas.openxmlformats.org/markup-compatibility/2006"],
  rel: ["http://schemas.openxmlformats.org/package/2006/relationships"],
  w14: ["http://schemas.microsoft.com/office/word/2010/wordml"],
  w15: ["http://schemas.microsoft.com/office/word/2012/wordml"],
  v: ["urn:schemas-microsoft-com:vml"],
  xml: ["http://www.w3.org/XML/1998/namespace"],
};
const PREFIXES = new Map(Object.entries(NAMESPACES).flatMap(([prefix, uris]) => uris.map((uri) => [uri, prefix])));

const MOST_REMEMBERED = 2000;

/** The prefixes in force at an element. saxes can track them too, but far more slowly. */
export class Scope {
  readonly #outer: Scope | undefined;
  readonly #prefixes = new Map<string, string>();
  readonly #names = new Map<string, string>();

  constructor(declarations: Record<string, string> = { "xmlns:xml": NAMESPACES.xml[0] }, outer?: Scope) {
    this.#outer = outer;
    for (const [key, uri] of Object.entries(declarations)) {
      if (key.startsWith("xmlns"))
        this.#prefixes.set(key.slice("xmlns:".length), uri && `${PREFIXES.get(uri) ?? "?"}:`);
    }
  }

  within({ attributes }: SaxesTagPlain): Scope {
    for (const key in attributes) if (key.startsWith("xmlns")) return new Scope(attributes, this);
    return this;
  }

  elementOf(tag: SaxesTagPlain): XmlElement {
    const attributes: XmlElement["attributes"] = {};
    for (const key in tag.attributes) attributes[key.includes(":") ? this.#nameOf(key) : key] = tag.attributes[key];
    return { name: this.#nameOf(tag.name), attributes, children: [], text: "" };
  }

  #nameOf(written: string): string {
    let name = this.#names.get(written);
    if (name === undefined) {
      const colon = written.indexOf(":");
      name = this.#ours(written.slice(0, Math.max(colon, 0))) + written.slice(colon + 1);
      if (this.#names.size < MOST_REMEMBERED) this.#names.set(written, name);
    }
    return name;
  }

  /** Any namespace that is not listed gets the prefix `?`. */
  #ours(prefix: string): string {
    return this.#prefixes.get(prefix) ?? (this.#outer ? this.#outer.#ours(prefix) : prefix && "?:");
  }
}
