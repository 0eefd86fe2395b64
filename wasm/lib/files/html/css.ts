// Just enough CSS to tell what a page shows: the rules in its own style sheets, for the properties below.

export type Declarations = Record<string, string | undefined>;

export interface CssRule {
  selectors: string;
  normal: Declarations;
  important: Declarations;
}

const PROPERTIES =
  /^(display|float|position|visibility|opacity|font(-size|-family)?|(max-)?height|overflow|text-decoration|vertical-align|white-space|list-style|content|counter-(reset|increment|set))$/;
const SHORTHANDS = new Map([
  ["text-decoration-line", "text-decoration"],
  ["list-style-type", "list-style"],
  ["overflow-y", "overflow"],
]);
const FONT_SIZE = /(?<=^|\s)(0(?=[\s/])|[\d.]+[a-z%]+)/;
const SCREEN_WIDTH = 1280;

export function declarationsIn(block: string): Omit<CssRule, "selectors"> {
  const found: Omit<CssRule, "selectors"> = { normal: {}, important: {} };
  for (const [declaration] of block.matchAll(/(?:"[^"]*"|'[^']*'|[^;]){1,2000}/g)) {
    const colon = declaration.indexOf(":");
    const written = declaration.slice(0, colon).trim().toLowerCase();
    const name = SHORTHANDS.get(written) ?? written;
    if (!PROPERTIES.test(name)) continue;
    const [value, priority] = declaration.slice(colon + 1).split(/!\s*(important)/i);
    const declared = found[priority ? "important" : "normal"];
    const text = (name === "content" ? value : value.toLowerCase()).trim();
    if (name !== "font") declared[name] = text;
    else Object.assign(declared, { "font-family": text, "font-size": text.match(FONT_SIZE)?.[0] ?? text });
  }
  return found;
}

/** Whether a media query holds on a desktop's screen. */
export function isForScreen(queries: string): boolean {
  const holds = (term: string): boolean => {
    const [, bound, size, unit] = term.match(/^\( ?(min|max)-(?:device-)?width ?: ?([\d.]+)(px|r?em) ?\)$/) ?? [];
    if (!bound) return /^(only )?(screen|all|)$|^not print$/.test(term);
    const pixels = Number(size) * (unit === "px" ? 1 : 16);
    return bound === "min" ? SCREEN_WIDTH >= pixels : SCREEN_WIDTH <= pixels;
  };
  const plain = queries.toLowerCase().replace(/\s+/g, " ");
  return plain.split(",").some((query) => query.trim().split(" and ").every(holds));
}

function applies(atRule: string): boolean {
  return atRule.startsWith("@media") ? isForScreen(atRule.slice(6)) : /^@(layer|supports(?! not))/.test(atRule);
}

export function rulesIn(sheet: string): CssRule[] {
  const rules: CssRule[] = [];
  const css = sheet.replace(/("[^"\n]*"|'[^'\n]*')|\/\*.*?(?:\*\/|$)|<!--|-->/gs, "$1");
  const open: { prelude: string; start: number; applies: boolean }[] = [];
  let start = 0;
  for (const { 0: token, index } of css.matchAll(/"[^"\n]*"|'[^'\n]*'|[{};]/g)) {
    if (token.length > 1) continue;
    const outer = open.at(-1);
    if (token === "{") {
      const prelude = css.slice(start, index).trim();
      const isInScope = !outer || (outer.applies && outer.prelude.startsWith("@"));
      open.push({ prelude, start: index + 1, applies: isInScope && (!prelude.startsWith("@") || applies(prelude)) });
    } else if (token === "}" && open.pop()?.applies && outer && !outer.prelude.startsWith("@")) {
      const [ownBlock] = css.slice(outer.start, index).split("{");
      const { normal, important } = declarationsIn(ownBlock);
      if (Object.keys({ ...normal, ...important }).length > 0)
        rules.push({ selectors: outer.prelude, normal, important });
    }
    start = index + 1;
  }
  return rules;
}
