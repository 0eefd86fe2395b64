import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import type { Context } from "../options.js";

export type Node = DefaultTreeAdapterTypes.Node;
export type Element = DefaultTreeAdapterTypes.Element;

/** Past this, parsing takes quadratic time and a walk could overflow the stack. */
const MOST_DEPTH = 600;
/** Each takes about a kilobyte of memory. */
const MOST_ELEMENTS = 1_000_000;

export const isElement = (node: Node): node is Element => "tagName" in node;
export const childrenOf = (node: Node): Node[] => ("childNodes" in node ? node.childNodes : []);

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((found) => found.name === name)?.value;
}

export function integerAttribute(element: Element, name: string): number | undefined {
  const value = Number.parseInt(attribute(element, name) ?? "", 10);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** All the text inside, shown or not. */
export function textIn(node: Node): string {
  return "value" in node ? node.value : childrenOf(node).map(textIn).join("");
}

export function elementsNamed(root: Node, name: string, found: Element[] = []): Element[] {
  for (const node of childrenOf(root)) {
    if (isElement(node) && node.tagName === name) found.push(node);
    else elementsNamed(node, name, found);
  }
  return found;
}

/** The page's `html` element. */
export function parsePage(html: string, context: Context): Element {
  let [depth, count] = [0, 0];
  const treeAdapter = {
    ...defaultTreeAdapter,
    createElement(...parts: Parameters<typeof defaultTreeAdapter.createElement>): Element {
      if (++count <= MOST_ELEMENTS) return defaultTreeAdapter.createElement(...parts);
      throw context.failure("limit_exceeded", "has more elements than the limit of a million. Split it up");
    },
    onItemPush(): void {
      if (++depth <= MOST_DEPTH) return;
      throw context.failure("limit_exceeded", `nests its tags deeper than the limit of ${MOST_DEPTH}. Paste its text`);
    },
    onItemPop: () => void depth--,
  };
  // In XHTML `<script/>` is closed. An HTML parser would take the rest of the page for its content.
  const closed = /^\s*<\?xml/.test(html) ? html.replace(/<(script|title|style|textarea|iframe)\b[^<>]*\/>/g, "") : html;
  return parse(closed, { treeAdapter }).childNodes.find(isElement) as Element;
}
