// Inline Markdown as Word's runs of text.
import type { MarkedToken, Token } from "marked";

export type Format = "link" | "code" | "strong" | "em" | "del";
export type Change = "added" | "removed";

export interface Run {
  text: string;
  formats: Format[];
  url?: string;
  change?: Change;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

function withoutEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name]);
}

export const plain = (text: string, formats: Format[] = []): Run[] => (text === "" ? [] : [{ text, formats }]);
export const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join("");

/** As in "2*3*4", where the stars are no emphasis. */
function isBetweenFigures(tokens: Token[], index: number): boolean {
  return /[\d)]$/.test(tokens[index - 1]?.raw ?? "") && /^[\d(]/.test(tokens[index + 1]?.raw ?? "");
}

/** @internal */
export function runsOf(tokens: Token[], formats: Format[] = []): Run[] {
  return tokens.flatMap((token, index) => runsOfToken(token as MarkedToken, formats, isBetweenFigures(tokens, index)));
}

function runsOfToken(token: MarkedToken, formats: Format[], isInFormula: boolean): Run[] {
  switch (token.type) {
    case "strong":
    case "em":
    case "del":
      return isInFormula ? plain(token.raw, formats) : runsOf(token.tokens, [...formats, token.type]);
    case "text":
      return token.tokens ? runsOf(token.tokens, formats) : plain(withoutEntities(token.text), formats);
    case "escape":
      return plain(token.text, formats);
    case "codespan":
      return plain(token.text, [...formats, "code"]);
    case "br":
      return plain("\n");
    case "checkbox":
      return plain(token.checked ? "☒ " : "☐ ", formats);
    case "link":
      return (
        linked(token.href, token.tokens, formats) ?? [
          ...runsOf(token.tokens, formats),
          ...plain(token.href === token.text ? "" : ` (${token.href})`, formats),
        ]
      );
    default:
      // A table's cell has no other way to break a line.
      return plain(/^<br\s*\/?>$/i.test(token.raw) ? "\n" : token.raw, formats);
  }
}

/** Nothing for a link that could open a file or a program. */
function linked(href: string, label: Token[], formats: Format[]): Run[] | undefined {
  if (!/^(https?:|mailto:)/i.test(href) || !URL.canParse(href) || formats.includes("link")) return undefined;
  const runs = runsOf(label, [...formats, "link"]);
  return runs.length > 0 ? runs.map((run) => ({ ...run, url: new URL(href).href })) : undefined;
}

/** Takes runs apart from the front, by the lengths of their text. */
export class RunCutter {
  readonly #runs: Run[];
  #index = 0;
  #used = 0;

  constructor(runs: Run[]) {
    this.#runs = runs;
  }

  take(length: number): Run[] {
    const taken: Run[] = [];
    for (let left = length; left > 0 && this.#index < this.#runs.length; ) {
      const run = this.#runs[this.#index];
      const text = run.text.slice(this.#used, this.#used + left);
      taken.push({ ...run, text });
      left -= text.length;
      this.#used += text.length;
      if (this.#used === run.text.length) [this.#index, this.#used] = [this.#index + 1, 0];
    }
    return taken;
  }
}
