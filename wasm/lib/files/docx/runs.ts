import { child, childrenNamed, type XmlElement } from "../xml.js";
import { drawnBy, shownCharacters } from "./characters.js";
import { equationText } from "./equations.js";
import { markup } from "./escape.js";
import { checkBox, type Piece, scriptOf } from "./inline.js";
import type { Part } from "./part.js";
import { chosenAlternative, descendant, flag, isOn } from "./properties.js";
import type { Look } from "./styles.js";

const SIGNS = new Map([
  ["w:tab", "\t"],
  ["w:ptab", "\t"],
  ["w:br", "\n"],
  ["w:cr", "\n"],
  ["w:noBreakHyphen", "-"],
]);
const COMPUTED = /^w:(pgNum|(day|month|year)(Short|Long))$/;

const isDropped = (look: Look): boolean => Boolean(look.isHidden || look.isStruck || look.isDoublyStruck);

/** Reads what is inside one paragraph. */
export class Runs {
  readonly pieces: Piece[] = [];
  /** The content of the text boxes that are anchored here. */
  readonly boxes: XmlElement[] = [];
  hasDroppedText = false;
  readonly #part: Part;
  readonly #lookOf: (properties: XmlElement | undefined) => Look;
  #href: string | undefined;

  constructor(part: Part, lookOf: (properties: XmlElement | undefined) => Look) {
    this.#part = part;
    this.#lookOf = lookOf;
  }

  read(parent: XmlElement | undefined, look: Look): void {
    for (const element of parent?.children ?? []) this.#element(element, look);
  }

  #element(element: XmlElement, look: Look): void {
    const { fields, omissions } = this.#part;
    switch (element.name) {
      case "w:pPr":
      case "w:rPr":
        break;
      case "w:r":
        this.#run(element);
        break;
      case "w:t":
      case "m:t":
        this.#text(element, look);
        break;
      case "w:sym":
        if (this.#admit(look)) this.#add(this.#symbol(element), look);
        break;
      case "w:instrText":
        fields.addCode(element.text);
        break;
      case "w:fldChar":
        this.#fieldMark(element, element.attributes["w:fldCharType"], look);
        break;
      case "w:fldSimple":
        fields.begin(element);
        fields.addCode(element.attributes["w:instr"] ?? "");
        fields.separate();
        this.read(element, look);
        this.#fieldMark(element, "end", look);
        break;
      case "w:hyperlink":
        this.#link(element, look);
        break;
      case "w:sdt":
        this.#control(element, look);
        break;
      case "w:del":
      case "w:moveFrom":
        omissions.add("change");
        break;
      case "w:ins":
      case "w:moveTo":
        omissions.add("change");
        this.read(element, look);
        break;
      case "w:footnoteReference":
      case "w:endnoteReference":
        this.#noteReference(element, look);
        break;
      case "w:ruby":
        this.#ruby(element, look);
        break;
      case "m:oMath":
      case "m:oMathPara":
        this.#equation(element);
        break;
      case "w:drawing":
      case "w:pict":
      case "w:object":
        if (!look.isHidden && fields.admit()) this.#drawing(element);
        else if (look.isHidden) omissions.add("hidden");
        break;
      case "mc:AlternateContent":
        this.read(chosenAlternative(element), look);
        break;
      default:
        this.#other(element, look);
    }
  }

  #other(element: XmlElement, look: Look): void {
    const { name, text } = element;
    const { fields, omissions } = this.#part;
    const sign = SIGNS.get(name);
    if (sign) {
      if (!look.isHidden && !fields.isInCode) this.#add(sign === "-" && isDropped(look) ? "" : sign, look);
    } else if (name === "w:commentReference") omissions.add("comment");
    else if (name === "w:subDoc") omissions.add("inserted");
    else if (COMPUTED.test(name)) omissions.add("field");
    else if (text.trim() && !name.startsWith("w:del")) omissions.add("unknown");
    this.read(element, look);
  }

  #run(run: XmlElement): void {
    const look = this.#lookOf(child(run, "w:rPr"));
    const note = run.children.find(({ attributes }) => isOn(attributes["w:customMarkFollows"]));
    if (!note) {
      this.read(run, look);
      return;
    }
    const mark = run.children.map((element) => (element.name === "w:sym" ? this.#symbol(element) : element.text));
    this.#noteReference(note, look, mark.join(""));
  }

  /** Whether content that looks like this is shown here. */
  #admit(look: Look): boolean {
    if (!this.#part.fields.admit()) return false;
    if (!isDropped(look)) return true;
    this.#part.omissions.add(look.isHidden ? "hidden" : "struck");
    this.hasDroppedText = true;
    return false;
  }

  #add(text: string, look: Look = {}): void {
    const href = this.#href ?? this.#part.fields.href;
    this.#part.spend(text.length + (href === this.pieces.at(-1)?.href ? 0 : (href?.length ?? 0)));
    this.pieces.push({ text, href, script: scriptOf(look) });
  }

  #text({ text }: XmlElement, look: Look): void {
    if (!text) return;
    if (this.#admit(look)) this.#add(shownCharacters(text.replace(/[\r\n]/g, " "), look, this.#part.omissions), look);
    else if (this.#part.fields.isInCode) this.#part.fields.addCode(text);
  }

  #symbol({ attributes }: XmlElement): string {
    const code = Number.parseInt(attributes["w:char"] ?? "", 16);
    const character = code >= 0x20 && code < 0xfffe ? String.fromCharCode(code) : "\uf0ff";
    return drawnBy(attributes["w:font"], character, this.#part.omissions);
  }

  #fieldMark(mark: XmlElement, type: string | undefined, look: Look): void {
    const { fields } = this.#part;
    if (type === "begin") fields.begin(mark);
    if (type === "separate") fields.separate();
    const piece = type === "end" ? fields.end(mark) : undefined;
    if (piece && this.#admit(look)) this.#add(piece.text, look);
  }

  #link(link: XmlElement, look: Look): void {
    const { "r:id": id = "", "w:anchor": anchor } = link.attributes;
    const address = this.#part.relationships.get(id)?.target;
    const outer = this.#href;
    this.#href = address && address + (anchor ? `#${anchor}` : "");
    this.read(link, look);
    this.#href = outer;
  }

  #control(control: XmlElement, look: Look): void {
    const properties = child(control, "w:sdtPr");
    const box = child(properties, "w14:checkbox");
    const start = this.pieces.length;
    this.read(child(control, "w:sdtContent"), look);
    if (flag(properties, "w:showingPlcHdr")) this.#part.omissions.add("placeholder");
    // The sign for a tick is the author's choice, and may be in any font.
    if (box && this.pieces.length === start + 1 && [...this.pieces[start].text].length === 1) {
      const state = child(box, "w14:checked");
      this.pieces[start] = checkBox(state !== undefined && isOn(state.attributes["w14:val"] ?? "1"));
    }
  }

  #noteReference({ name, attributes }: XmlElement, look: Look, ownMark?: string): void {
    if (!this.#admit(look)) return;
    const kind = name === "w:footnoteReference" ? "footnote" : "endnote";
    const label = this.#part.footnotes.refer(kind, attributes["w:id"] ?? "", ownMark);
    this.pieces.push({ text: markup(`[^${label}]`) });
  }

  /** A reading printed above its word goes behind it, in brackets. */
  #ruby(ruby: XmlElement, look: Look): void {
    this.read(child(ruby, "w:rubyBase"), look);
    const start = this.pieces.length;
    this.read(child(ruby, "w:rt"), look);
    const reading = this.pieces.splice(start).map(({ text }) => text);
    if (reading.length > 0) this.#add(`(${reading.join("")})`);
  }

  #equation(equation: XmlElement): void {
    const text = equationText(equation, (run) => {
      const start = this.pieces.length;
      this.#run(run);
      return this.pieces.splice(start).reduce((all, piece) => all + piece.text, "");
    });
    if (!text) return;
    this.#part.omissions.add("equation");
    this.#add(equation.name === "m:oMathPara" ? `\n${text}\n` : text);
  }

  #drawing(parent: XmlElement | undefined): void {
    for (const element of parent?.children ?? []) {
      const { name, attributes } = element;
      if (name === "a:blip" || name === "v:imagedata") this.#part.omissions.add("image");
      if (name === "w:txbxContent") this.boxes.push(element);
      else if (name === "v:textpath" && attributes.string) this.#add(`\n${attributes.string}\n`);
      else if (name === "a:p" && descendant(element, "a:t")) {
        this.#add(
          `\n${childrenNamed(element, "a:r")
            .map((run) => child(run, "a:t")?.text)
            .join("")}\n`,
        );
      } else this.#drawing(name === "mc:AlternateContent" ? chosenAlternative(element) : element);
    }
  }
}
