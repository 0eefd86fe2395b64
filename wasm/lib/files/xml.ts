import { SaxesParser } from "saxes";
import type { Archive } from "./archive.js";
import { Scope } from "./xml-names.js";

/** Names carry the prefixes of xml-names.ts, whichever the file chose: `w:p`, `x:row`, `r:id`. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** The text directly inside. */
  text: string;
}

export interface XmlVisitor {
  /** Sees a name and attributes. `"whole"` gathers the content for `close`, and `"skip"` passes over all of it. */
  open(element: XmlElement): "enter" | "whole" | "skip";
  close(element: XmlElement): void;
}

export interface Relationship {
  /** The last word of the type, such as `styles` or `hyperlink`. */
  type: string;
  /** The name of an entry, or an address if it is external. */
  target: string;
  isExternal: boolean;
}

const MOST_DEPTH = 256;
const MOST_GATHERED = 500_000;
const MOST_TEXT = 32 * 1024 * 1024;

function encodingOf(start: Uint8Array): string {
  if (start[0] === 0xff || start[1] === 0) return "utf-16le";
  if (start[0] === 0xfe || start[0] === 0) return "utf-16be";
  const declared = String.fromCharCode(...start.subarray(0, 100)).match(/^<\?xml[^>]*encoding=["']([\w-]+)/)?.[1];
  // Some programs declare UTF-16 and write UTF-8.
  return declared && !/^utf/i.test(declared) ? declared : "utf-8";
}

function* textOf(archive: Archive, entry: string): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const piece of archive.read(entry)) {
    if (piece.length === 0) continue;
    try {
      decoder ??= new TextDecoder(encodingOf(piece), { fatal: true });
      yield decoder.decode(piece, { stream: true });
    } catch (error) {
      throw archive.damaged(error);
    }
  }
}

/** Streams an entry, and holds no more of it than the visitor asks for. */
export function visitXml(archive: Archive, entry: string, visitor: XmlVisitor): void {
  const tooLarge = () => archive.context.failure("limit_exceeded", "has a part too large to read. Split it up");
  const parser = new SaxesParser({ xmlns: false, position: false });
  const path: XmlElement[] = [];
  const scopes = [new Scope()];
  // How deep the parser is inside an element that is gathered, or skipped.
  let [inWhole, inSkipped] = [0, 0];
  let [gathered, textHeld] = [0, 0];
  const addText = (text: string): void => {
    // A copy, since a slice would keep the whole piece of XML around it in memory.
    if (inWhole > 0) path[path.length - 1].text += ` ${text}`.slice(1);
  };
  parser.on("error", (error) => {
    throw archive.damaged(error);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", (tag) => {
    if (path.length + inSkipped > MOST_DEPTH) throw tooLarge();
    if (inWhole === 0) gathered = textHeld = 0;
    if (inSkipped > 0) return void inSkipped++;
    const scope = scopes[scopes.length - 1].within(tag);
    const element = scope.elementOf(tag);
    const choice = inWhole > 0 ? "whole" : visitor.open(element);
    if (choice === "skip") return void inSkipped++;
    if (inWhole > 0) path[path.length - 1].children.push(element);
    if (choice === "whole") inWhole++;
    if (++gathered > MOST_GATHERED) throw tooLarge();
    path.push(element);
    scopes.push(scope);
  });
  parser.on("closetag", () => {
    if (inSkipped > 0) return void inSkipped--;
    scopes.pop();
    const element = path.pop() as XmlElement;
    if (inWhole === 0 || --inWhole === 0) visitor.close(element);
  });
  for (const text of textOf(archive, entry)) {
    textHeld += text.length;
    if (textHeld > MOST_TEXT) throw tooLarge();
    parser.write(text);
  }
  parser.close();
}

/** Gives each outermost element with one of these names, whole. */
export function eachElement(archive: Archive, entry: string, names: string[], take: (found: XmlElement) => void): void {
  visitXml(archive, entry, {
    open: ({ name }) => (names.includes(name) ? "whole" : "enter"),
    close: (element) => names.includes(element.name) && take(element),
  });
}

export function child(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((element) => element.name === name);
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((element) => element.name === name) ?? [];
}

function resolve(archive: Archive, folder: string, target: string): string {
  const steps: string[] = [];
  for (const step of (/^[\\/]/.test(target) ? target : folder + target).split(/[\\/]/)) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  const name = steps.join("/");
  return archive.has(name) ? name : name.replaceAll("%20", " ");
}

/** What an entry refers to, by id. The entry `""` is the package, whose `officeDocument` is the main part. */
export function relationshipsOf(archive: Archive, entry: string): Map<string, Relationship> {
  const folder = entry.slice(0, entry.lastIndexOf("/") + 1);
  const list = `${folder}_rels/${entry.slice(folder.length)}.rels`;
  const found = new Map<string, Relationship>();
  if (!archive.has(list)) return found;
  eachElement(archive, list, ["rel:Relationship", "Relationship"], ({ attributes }) => {
    const { Id = "", Type = "", Target = "", TargetMode } = attributes;
    const isExternal = TargetMode === "External";
    const target = isExternal ? Target : resolve(archive, folder, Target);
    found.set(Id, { type: Type.slice(Type.lastIndexOf("/") + 1), target, isExternal });
  });
  return found;
}

/** The entry that the first relationship of a type points to, if the archive has it. */
export function relatedEntry(
  archive: Archive,
  relationships: Map<string, Relationship>,
  type: string,
): string | undefined {
  return [...relationships.values()].find((found) => found.type === type && archive.has(found.target))?.target;
}
