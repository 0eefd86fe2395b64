import { type AttributeSelector, parse, type Selector } from "css-what";
import { type CssRule, type Declarations, declarationsIn, isForScreen, rulesIn } from "./css.js";
import { matcherOf } from "./selectors.js";
import { attribute, type Element, elementsNamed, textIn } from "./tree.js";

type Part = "" | "before" | "after";

interface Rule extends CssRule {
  matches: (element: Element) => boolean;
  specificity: number;
  order: number;
}

const isShorthand = (token: Selector, name: "id" | "class"): token is AttributeSelector & { ignoreCase: "quirks" } =>
  token.type === "attribute" && token.name === name && token.ignoreCase === "quirks";

function specificityOf(token: Selector): number {
  if (isShorthand(token, "id")) return 1e6;
  if (token.type === "pseudo" && Array.isArray(token.data)) {
    const inner = token.data.map((selector) => selector.reduce((sum, part) => sum + specificityOf(part), 0));
    return token.name === "where" ? 0 : Math.max(0, ...inner);
  }
  return token.type === "attribute" || token.type === "pseudo" ? 1e3 : Number(token.type === "tag");
}

/** Something that each element that matches must have, so that most rules are never tried on it. */
function keyOf(selector: Selector[]): string {
  const isCombinator = ({ type }: Selector): boolean => !/^(attribute|pseudo|tag|universal)$/.test(type);
  const subject = selector.slice(selector.findLastIndex(isCombinator) + 1);
  for (const token of subject.reverse()) {
    if (isShorthand(token, "id")) return `#${token.value}`;
    if (isShorthand(token, "class")) return `.${token.value}`;
    if (token.type === "tag") return token.name.toLowerCase();
  }
  return "*";
}

/** A browser, too, passes over a selector that it does not know. */
function unlessInvalid<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

/** The cascade of a page's `style` elements and attributes. */
export class Styles {
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;

  constructor(root: Element) {
    const sheets = elementsNamed(root, "style").filter((sheet) => isForScreen(attribute(sheet, "media") ?? ""));
    for (const rule of sheets.flatMap((sheet) => rulesIn(textIn(sheet)))) {
      for (const selector of unlessInvalid(() => parse(rule.selectors)) ?? []) this.#add(selector, rule);
    }
  }

  #add(selector: Selector[], rule: CssRule): void {
    const last = selector.at(-1);
    const part = last?.type === "pseudo-element" ? last.name : "";
    if (part) selector.splice(-1, 1, ...parse("*")[0]);
    const key = `${part} ${keyOf(selector)}`;
    const specificity = selector.reduce((sum, token) => sum + specificityOf(token), 0);
    const matches = unlessInvalid(() => matcherOf(selector));
    if (!matches) return;
    if (!this.#rules.has(key)) this.#rules.set(key, []);
    this.#rules.get(key)?.push({ ...rule, matches, specificity, order: this.#count++ });
  }

  /** What is declared for the element itself, or for its `::before` or `::after`. Nothing is inherited. */
  of(element: Element, part: Part = ""): Declarations {
    const rules: Omit<CssRule, "selectors">[] = this.#count > 0 ? this.#matching(element, part) : [];
    const inline = !part && attribute(element, "style");
    if (inline) rules.push(declarationsIn(inline));
    const style: Declarations = {};
    for (const rule of rules) Object.assign(style, rule.normal);
    for (const rule of rules) Object.assign(style, rule.important);
    return style;
  }

  #matching(element: Element, part: Part): Rule[] {
    const classes = attribute(element, "class")?.split(/\s+/) ?? [];
    return ["*", element.tagName, `#${attribute(element, "id") ?? ""}`, ...classes.map((name) => `.${name}`)]
      .flatMap((key) => this.#rules.get(`${part} ${key}`) ?? [])
      .filter((rule) => rule.matches(element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
  }
}
