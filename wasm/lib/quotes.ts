import type { Core } from "./core.js";
import { invalidArgument } from "./error.js";
import type { Span } from "./types.js";

/** The first place where a text says what was quoted. */
export interface FoundQuote {
  span: Span;
  /** The text's own words: `text.slice(span.start, span.end)`. */
  quote: string;
  /** False if a typo, a small word or an ellipsis was forgiven. Spacing, case and punctuation do not count. */
  exact: boolean;
  /** The later places that match as well, if there are any. */
  others?: Span[];
}

export interface SplitOptions {
  /** The most estimated tokens in a part. At least 4. */
  tokens: number;
  /** The most tokens that a part repeats of the one before it: up to half of `tokens`. 0 unless given. */
  overlap?: number | undefined;
}

export interface TextPart {
  span: Span;
  text: string;
}

/** What a task needs to read a long text in parts, and to check what a model quotes from it. */
export interface Quoting {
  /** Forgives spacing, punctuation, case and small slips, but never a changed figure or negation. */
  findQuote(text: string, quote: string): FoundQuote | null;
  /** The same for many quotes, for which the text is read once. */
  findQuotes(text: string, quotes: readonly string[]): (FoundQuote | null)[];
  /** Parts of about equal size, which end with a paragraph or a sentence where one is near. Blank text has none. */
  splitText(text: string, options: SplitOptions): TextPart[];
}

interface Places {
  spans: [Span, ...Span[]];
  exact: boolean;
}

/** The core would also take what only turns into a string, which could then not be sliced. */
function requireString(value: unknown, name: string): void {
  if (typeof value !== "string") throw invalidArgument(`${name} must be a string`);
}

/** @internal */
export function quoting(core: Core): Quoting {
  // Texts are sliced here, since a lone surrogate would not survive the way through UTF-8.
  const findQuotes: Quoting["findQuotes"] = (text, quotes) => {
    requireString(text, "text");
    return core.call<(Places | null)[]>("findQuotes", text, quotes).map((places) => {
      if (!places) return null;
      const [span, ...others] = places.spans;
      return {
        span,
        quote: text.slice(span.start, span.end),
        exact: places.exact,
        ...(others.length > 0 && { others }),
      };
    });
  };
  return {
    findQuotes,
    findQuote(text, quote) {
      requireString(quote, "quote");
      return findQuotes(text, [quote])[0] ?? null;
    },
    splitText(text, options) {
      requireString(text, "text");
      return core
        .call<Span[]>("splitText", text, options)
        .map((span) => ({ span, text: text.slice(span.start, span.end) }));
    },
  };
}
