import { compile, type Options } from "css-select";
import type { Selector } from "css-what";
import nthCheck from "nth-check";
import { attribute, childrenOf, type Element, isElement, type Node, textIn } from "./tree.js";

interface Position {
  previous: Element | null;
  /** From 0, among all the elements beside it, and among those of its own name. */
  child: number;
  ofType: number;
}

const positions = new WeakMap<Node, Position>();
const parentOf = (node: Node): Node | null => ("parentNode" in node ? node.parentNode : null);
const siblingsOf = (node: Node): Node[] => childrenOf(parentOf(node) ?? node);

/** css-select would count the siblings anew for each row of a long table. */
function positionOf(node: Node): Position | undefined {
  if (!positions.has(node)) {
    const counts = new Map<string, number>();
    const siblings = siblingsOf(node).filter(isElement);
    for (const [child, sibling] of siblings.entries()) {
      const ofType = counts.get(sibling.tagName) ?? 0;
      counts.set(sibling.tagName, ofType + 1);
      positions.set(sibling, { previous: siblings[child - 1] ?? null, child, ofType });
    }
  }
  return positions.get(node);
}

const nth =
  (count: "child" | "ofType") =>
  (element: Element, formula?: string | null): boolean => {
    const isFormula = /^\s*(odd|even|[-+]?\d+|[-+]?\d*n(\s*[-+]\s*\d+)?)\s*$/i.test(formula ?? "");
    return isFormula && nthCheck(formula as string)(positionOf(element)?.[count] ?? 0);
  };

const OPTIONS: Options<Node, Element> = {
  adapter: {
    isTag: isElement,
    getAttributeValue: attribute,
    getChildren: childrenOf,
    getName: (element) => element.tagName,
    getParent: parentOf,
    getSiblings: siblingsOf,
    prevElementSibling: (node) => positionOf(node)?.previous ?? null,
    getText: textIn,
    hasAttrib: (element, name) => attribute(element, name) !== undefined,
    removeSubsets: (nodes) => nodes,
  },
  pseudos: { "nth-child": nth("child"), "nth-of-type": nth("ofType"), focus: () => false, target: () => false },
};

/** Throws for a selector that is not known. */
export function matcherOf(selector: Selector[]): (element: Element) => boolean {
  return compile([selector], { ...OPTIONS });
}
