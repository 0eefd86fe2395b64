import { numeral } from "./counters.js";
import { type Box, isBox } from "./shown.js";
import { attribute, integerAttribute } from "./tree.js";

const TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);

function styleOf({ style, element }: Box): string | undefined {
  const declared = style["list-style"]?.replace(/url\([^)]*\)|inside|outside|inherit/g, "").trim();
  return declared || TYPES.get(attribute(element, "type") ?? "");
}

function itemsOf(box: Box): Box[] {
  return box.children.filter(isBox).flatMap((child) => {
    if (child.tag === "li") return [child];
    return /^(ol|ul|menu)$/.test(child.tag) ? [] : itemsOf(child);
  });
}

/** Each item of a list, with its label: "- ", "4. ", "iv. ", or none. */
export function labelsOf(list: Box): [Box, string][] {
  const items = itemsOf(list);
  const step = attribute(list.element, "reversed") === undefined ? 1 : -1;
  let number = (integerAttribute(list.element, "start") ?? (step > 0 ? 1 : items.length)) - step;
  return items.map((item) => {
    number = integerAttribute(item.element, "value") ?? number + step;
    const style = styleOf(item) ?? styleOf(list) ?? (list.tag === "ol" ? "decimal" : "disc");
    if (style === "none") return [item, list.tag === "ol" ? "" : "- "];
    return [item, /^(disc|circle|square|["'])/.test(style) ? "- " : `${numeral(number, style)}. `];
  });
}
