import type { Archive } from "../archive.js";
import { child, childrenNamed, eachElement, type XmlElement } from "../xml.js";
import { shownCharacters } from "./characters.js";
import { formatNumber } from "./number-formats.js";
import type { Omissions } from "./omissions.js";
import { descendant, flag, setting, wholeNumber } from "./properties.js";
import { type Look, type Role, restyled, type Style, type Styles } from "./styles.js";

export interface Label {
  /** Such as "2.1" or "(b)", or `BULLET`. */
  text: string;
  level: number;
}

interface Level {
  definition: XmlElement | undefined;
  format: string;
  /** Such as "%1.%2", with a place for each level's number. */
  pattern: string;
  start: number;
  /** Whether the next paragraph at this level takes `start`, whatever came before. */
  startsAnew: boolean;
}

interface List {
  levels: Level[];
  /** Lists with one abstract definition share these, and so count on from each other. */
  counts: (number | undefined)[];
}

export const BULLET = "-";
const LEVELS = 9;
const LONGEST_PATTERN = 255;

const atLevel = (elements: XmlElement[], level: number) =>
  elements.find(({ attributes }) => wholeNumber(attributes["w:ilvl"]) === level);

function levelOf(list: XmlElement, abstract: XmlElement, level: number): Level {
  const override = atLevel(childrenNamed(list, "w:lvlOverride"), level);
  const inherited = atLevel(childrenNamed(abstract, "w:lvl"), level);
  const definition = child(override, "w:lvl") ?? inherited;
  const format = definition && descendant(definition, "w:numFmt")?.attributes;
  const restart = setting(override, "w:startOverride");
  const pattern = setting(definition, "w:lvlText");
  // Some programs write only a format, and mean an ordinary list.
  const isBare = format !== undefined && !child(definition, "w:lvlText");
  const ordinary = format?.["w:val"] === "bullet" ? BULLET : `%${level + 1}.`;
  return {
    definition,
    format: format?.["w:format"] ?? format?.["w:val"] ?? "decimal",
    pattern: (isBare ? ordinary : (pattern ?? "")).slice(0, LONGEST_PATTERN).trim(),
    start: wholeNumber(restart ?? setting(definition, "w:start") ?? setting(inherited, "w:start")) ?? (isBare ? 1 : 0),
    startsAnew: restart !== undefined,
  };
}

function count({ levels, counts }: List, level: number): void {
  for (const [i, other] of levels.entries()) {
    if (i < level) counts[i] ??= other.start;
    // Levels are counted from 1 here, and 0 means never.
    const restartsAfter = wholeNumber(setting(other.definition, "w:lvlRestart")) ?? i;
    if (i > level && level < restartsAfter) counts[i] = undefined;
  }
  const last = counts[level];
  counts[level] = last === undefined || levels[level].startsAnew ? levels[level].start : last + 1;
  levels[level].startsAnew = false;
}

/** Word stores no labels, only rules: they are worked out by counting the paragraphs in order. */
export class Numbering {
  readonly #abstracts = new Map<string | undefined, XmlElement>();
  readonly #definitions = new Map<string | undefined, XmlElement>();
  readonly #lists = new Map<string, List | undefined>();
  readonly #counts = new Map<XmlElement, List["counts"]>();
  readonly #styles: Styles;
  readonly #omissions: Omissions;

  constructor(archive: Archive, entry: string | undefined, styles: Styles, omissions: Omissions) {
    this.#styles = styles;
    this.#omissions = omissions;
    if (!entry) return;
    eachElement(archive, entry, ["w:abstractNum", "w:num"], (element) => {
      if (element.name === "w:num") this.#definitions.set(element.attributes["w:numId"], element);
      else this.#abstracts.set(element.attributes["w:abstractNumId"], element);
    });
  }

  /** Counts a paragraph, and gives its label. `mark` is the look of its paragraph mark, which the label shares. */
  next(own: Role, style: Style, mark: Look): Label | undefined {
    const listId = own.listId ?? style.role.listId;
    if (!listId || listId === "0") return undefined;
    if (!this.#lists.has(listId)) this.#lists.set(listId, this.#list(listId));
    const list = this.#lists.get(listId);
    if (!list) return undefined;
    const linked = style.ids.map((id) => list.levels.findIndex((it) => setting(it.definition, "w:pStyle") === id));
    // A level that names the style outranks a level that the style only inherits.
    const ofStyle = linked[0] >= 0 ? linked[0] : (style.role.listLevel ?? linked.find((index) => index >= 0));
    const level = own.listLevel ?? ofStyle ?? 0;
    if (!list.levels[level]) return undefined;
    count(list, level);
    const look = restyled(mark, child(list.levels[level].definition, "w:rPr"));
    const text = look.isHidden ? "" : this.#label(list, level, look);
    return text ? { text, level } : undefined;
  }

  #label({ levels, counts }: List, level: number, look: Look): string {
    const { definition, format, pattern } = levels[level];
    if (format === "bullet" && pattern.length <= 2) return pattern && BULLET;
    const text = pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const i = Number(digit) - 1;
      const n = counts[i] ?? levels[i].start;
      if (flag(definition, "w:isLgl") && levels[i].format !== "decimalZero") return String(n);
      const shown = formatNumber(n, levels[i].format, look.language);
      if (shown === undefined) this.#omissions.add("labelFormat");
      return shown ?? String(n);
    });
    return shownCharacters(text, look, this.#omissions).trim();
  }

  #list(id: string): List | undefined {
    const definition = this.#definitions.get(id);
    const abstract = this.#abstractOf(definition);
    if (!definition || !abstract) return undefined;
    const counts = this.#counts.get(abstract) ?? [];
    this.#counts.set(abstract, counts);
    return { counts, levels: Array.from({ length: LEVELS }, (_, level) => levelOf(definition, abstract, level)) };
  }

  /** A definition may only point to a list style, whose own list has the levels. */
  #abstractOf(definition: XmlElement | undefined): XmlElement | undefined {
    const own = this.#abstracts.get(setting(definition, "w:abstractNumId"));
    const link = setting(own, "w:numStyleLink");
    if (!link) return own;
    const ofStyle = this.#definitions.get(this.#styles.get(link).role.listId);
    return (
      [...this.#abstracts.values()].find((abstract) => setting(abstract, "w:styleLink") === link) ??
      this.#abstracts.get(setting(ofStyle, "w:abstractNumId")) ??
      own
    );
  }
}
