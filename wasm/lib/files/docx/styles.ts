import type { Archive } from "../archive.js";
import { child, eachElement, type XmlElement } from "../xml.js";
import { flag, isOn, setting, wholeNumber } from "./properties.js";

/** What formatting does to the meaning of a run of text. */
export interface Look {
  isHidden?: boolean;
  isStruck?: boolean;
  isDoublyStruck?: boolean;
  isCapitals?: boolean;
  alignment?: string;
  /** Half-points above the line. */
  position?: number;
  asciiFont?: string;
  otherFont?: string;
  language?: string;
}

/** What a paragraph's own properties, or its style's, say of its place in the document. */
export interface Role {
  listId?: string;
  listLevel?: number;
  outlineLevel?: number;
  heading?: number;
}

export interface Style {
  /** Its own id, then those of the styles that it is based on. */
  ids: string[];
  look: Look;
  role: Role;
}

const TOGGLES = ["isHidden", "isStruck", "isCapitals"] as const;
const MOST_ANCESTORS = 50;

/** A look, with run properties laid over it. */
export function restyled(look: Look, properties: XmlElement | undefined): Look {
  if (!properties) return look;
  const fonts = child(properties, "w:rFonts")?.attributes;
  return {
    isHidden: flag(properties, "w:vanish") ?? look.isHidden,
    isStruck: flag(properties, "w:strike") ?? look.isStruck,
    isDoublyStruck: flag(properties, "w:dstrike") ?? look.isDoublyStruck,
    isCapitals: flag(properties, "w:caps") ?? look.isCapitals,
    alignment: setting(properties, "w:vertAlign") ?? look.alignment,
    position: wholeNumber(setting(properties, "w:position")) ?? look.position,
    asciiFont: fonts?.["w:asciiTheme"] ?? fonts?.["w:ascii"] ?? look.asciiFont,
    otherFont: fonts?.["w:hAnsiTheme"] ?? fonts?.["w:hAnsi"] ?? look.otherFont,
    language: setting(properties, "w:lang") ?? look.language,
  };
}

export function roleOf(properties: XmlElement | undefined, inherited: Role): Role {
  const list = child(properties, "w:numPr");
  return {
    listId: setting(list, "w:numId") ?? inherited.listId,
    listLevel: wholeNumber(setting(list, "w:ilvl")) ?? inherited.listLevel,
    outlineLevel: wholeNumber(setting(properties, "w:outlineLvl")) ?? inherited.outlineLevel,
    heading: inherited.heading,
  };
}

function overlay(below: Look, above: Look): Look {
  const isSet = ([, value]: [string, unknown]) => value !== undefined;
  return { ...below, ...Object.fromEntries(Object.entries(above).filter(isSet)) };
}

/** In a style, a toggle that is on reverses what a style of another kind has set. */
function withStyle(look: Look, style: Style): Look {
  const result = overlay(look, style.look);
  for (const key of TOGGLES) result[key] = Boolean(look[key]) !== Boolean(style.look[key]);
  return result;
}

export class Styles {
  readonly #definitions = new Map<string, XmlElement>();
  readonly #resolved = new Map<string, Style>();
  readonly #looks = new Map<string, Look>();
  #defaultLook: Look = {};
  #defaultParagraph = "";

  constructor(archive: Archive, entry: string | undefined) {
    if (!entry) return;
    eachElement(archive, entry, ["w:style", "w:rPrDefault"], (element) => {
      const { "w:styleId": id, "w:type": type, "w:default": isDefault } = element.attributes;
      if (element.name === "w:rPrDefault") this.#defaultLook = restyled({}, child(element, "w:rPr"));
      if (id) this.#definitions.set(id, element);
      if (id && type === "paragraph" && isOn(isDefault)) this.#defaultParagraph = id;
    });
  }

  get(id = this.#defaultParagraph): Style {
    const style = this.#resolved.get(id) ?? this.#resolve(id);
    this.#resolved.set(id, style);
    return style;
  }

  /** The look of a run with these properties, under the styles of its table and its paragraph. */
  look(table: string | undefined, paragraph: string | undefined, properties: XmlElement | undefined): Look {
    const ids = [table ?? "", paragraph ?? this.#defaultParagraph, setting(properties, "w:rStyle") ?? ""];
    const key = ids.join("\n");
    let look = this.#looks.get(key);
    if (!look) {
      look = overlay(this.#defaultLook, ids.map((id) => this.get(id)).reduce(withStyle, {}));
      for (const toggle of TOGGLES) look[toggle] ||= this.#defaultLook[toggle];
      this.#looks.set(key, look);
    }
    return restyled(look, properties);
  }

  #resolve(id: string): Style {
    const ids = [id];
    while (ids.length < MOST_ANCESTORS) {
      const parent = setting(this.#definitions.get(ids[ids.length - 1]), "w:basedOn");
      if (!parent || ids.includes(parent)) break;
      ids.push(parent);
    }
    const style: Style = { ids, look: {}, role: {} };
    for (const ancestor of ids.toReversed()) {
      const definition = this.#definitions.get(ancestor);
      style.look = restyled(style.look, child(definition, "w:rPr"));
      style.role = roleOf(child(definition, "w:pPr"), style.role);
    }
    const name = setting(this.#definitions.get(id), "w:name") ?? id;
    style.role.heading = /^title$/i.test(name) ? 1 : wholeNumber(name.match(/^heading ?([1-9])$/i)?.[1]);
    return style;
  }
}
