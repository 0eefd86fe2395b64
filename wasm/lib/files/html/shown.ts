// Applies a page's styles, and keeps only what a browser would show.
import { Counters } from "./counters.js";
import type { Declarations } from "./css.js";
import { Styles } from "./styles.js";
import { drawnIn, symbolFontIn } from "./symbols.js";
import { attribute, type Element, elementsNamed, isElement, textIn } from "./tree.js";

/** An element that is shown. */
export interface Box {
  tag: string;
  element: Element;
  style: Declarations;
  children: (Box | string)[];
}

export type Omission = "hidden" | "struck" | "image" | "embedded";

/** What a child may undo, unlike `display: none`. */
interface Inherited {
  isInvisible: boolean;
  isSizeless: boolean;
  symbolFont?: string;
}

const NEVER_SHOWN = /^(head|title|script|style|template|noscript|noembed|noframes|datalist|rp|annotation(-xml)?)$/;
const IMAGES = /^(img|svg|canvas)$/;
const EMBEDDED = /^(iframe|frame|object|embed|video|audio)$/;
const ZERO = /^0*\.?0+([a-z]*|%)$/;

export const isBox = (child: Box | string): child is Box => typeof child !== "string";

function isHidden(element: Element, style: Declarations): boolean {
  const isClosed = element.tagName === "dialog" && attribute(element, "open") === undefined;
  if (style.display ? style.display === "none" : isClosed || attribute(element, "hidden") !== undefined) return true;
  return style.overflow === "hidden" && ZERO.test(style["max-height"] ?? style.height ?? "");
}

function isStruck({ tagName }: Element, style: Declarations): boolean {
  return style["text-decoration"]?.includes("line-through") ?? /^(s|del|strike)$/.test(tagName);
}

function inherit(outer: Inherited, { element, tag, style }: Box): Inherited {
  const { visibility } = style;
  const size = style["font-size"] ?? (tag === "font" && attribute(element, "size") ? "medium" : undefined);
  const font = style["font-family"] ?? attribute(element, "face");
  if (!visibility && !size && !font) return outer;
  return {
    symbolFont: font && font !== "inherit" ? symbolFontIn(font) : outer.symbolFont,
    isInvisible: visibility && visibility !== "inherit" ? visibility !== "visible" : outer.isInvisible,
    isSizeless: size ? ZERO.test(size) || (outer.isSizeless && /\d(em|%)$|inherit/.test(size)) : outer.isSizeless,
  };
}

/** What a form's control shows. Undefined for any other element. */
function controlText(element: Element): string | undefined {
  if (element.tagName === "select") {
    const options = elementsNamed(element, "option");
    const chosen = options.filter((option) => attribute(option, "selected") !== undefined);
    return (chosen.length > 0 ? chosen : options.slice(0, 1)).map(textIn).join(", ");
  }
  if (element.tagName !== "input") return undefined;
  const type = attribute(element, "type")?.toLowerCase() ?? "text";
  if (type === "checkbox" || type === "radio") return attribute(element, "checked") === undefined ? "[ ]" : "[x]";
  return /^(hidden|password|image|file|range|color)$/.test(type) ? "" : (attribute(element, "value") ?? "");
}

export function shownPage(root: Element, omit: (kind: Omission, text: string) => void): Box {
  const styles = new Styles(root);
  const counters = new Counters();

  function generated(element: Element, part: "before" | "after"): string {
    const style = styles.of(element, part);
    if (!style.content || style.display === "none") return "";
    counters.update(style, element);
    const text = counters.textOf(style.content, element);
    // A label is usually set off by a margin.
    return style.content.includes("counter") ? `${text} ` : text;
  }

  function fill(box: Box, outer: Inherited): Box {
    const { element, style, children } = box;
    const inherited = inherit(outer, box);
    const addText = (text: string): void => {
      if ((inherited.isInvisible || inherited.isSizeless) && text.trim()) omit("hidden", text);
      else if (text) children.push(inherited.symbolFont ? drawnIn(inherited.symbolFont, text) : text);
    };
    counters.update(style, element.parentNode);
    addText(generated(element, "before"));
    const control = controlText(element);
    if (control) addText(` ${control} `);
    for (const node of control === undefined ? element.childNodes : []) {
      if ("value" in node) addText(node.value);
      const child = isElement(node) && boxOf(node, inherited);
      if (child) children.push(child);
    }
    addText(generated(element, "after"));
    counters.leave(element);
    return box;
  }

  function boxOf(element: Element, inherited: Inherited): Box | undefined {
    const tag = element.tagName;
    if (NEVER_SHOWN.test(tag)) return undefined;
    const box: Box = { tag, element, style: styles.of(element), children: [] };
    // A page that hides its whole body shows it by script once it has loaded.
    if (tag === "body") return fill({ ...box, style: { ...box.style, display: "block", visibility: "" } }, inherited);
    if (isHidden(element, box.style)) return void omit("hidden", textIn(element));
    // These keep their place, so that the cells and the numbers after them do not move.
    if (ZERO.test(box.style.opacity ?? "")) omit("hidden", textIn(element));
    else if (isStruck(element, box.style)) omit("struck", textIn(element));
    else if (IMAGES.test(tag)) omit("image", "");
    else if (EMBEDDED.test(tag)) omit("embedded", "");
    else return fill(box, inherited);
    counters.update(box.style, element.parentNode);
    return box;
  }

  return fill({ tag: "html", element: root, style: {}, children: [] }, { isInvisible: false, isSizeless: false });
}
