const SMALL = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
  "seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const IRREGULAR: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

/** In English, below a million. */
export function cardinalWords(n: number): string {
  if (n < 20) return SMALL[n];
  if (n < 100) return TENS[Math.floor(n / 10) - 2] + (n % 10 ? `-${SMALL[n % 10]}` : "");
  const [unit, name] = n < 1000 ? [100, "hundred"] : [1000, "thousand"];
  return `${cardinalWords(Math.floor(n / unit))} ${name}${n % unit ? ` ${cardinalWords(n % unit)}` : ""}`;
}

export function ordinalWords(n: number): string {
  return cardinalWords(n).replace(/[a-z]+$/, (last) => IRREGULAR[last] ?? `${last.replace(/y$/, "ie")}th`);
}

/** "2nd", or what the language has in its place. */
export function ordinalFigure(n: number, language: string): string {
  if (language === "fr") return n === 1 ? "1er" : `${n}e`;
  if (language === "nl") return `${n}e`;
  if (language === "sv") return `${n}:${/(?<!1)[12]$/.test(String(n)) ? "a" : "e"}`;
  if (["es", "it", "pt"].includes(language)) return `${n}º`;
  if (language === "ru") return `${n}-й`;
  if (/^(cs|da|de|et|fi|hr|hu|lv|nb|nn|no|pl|sk|sl|sr|tr)$/.test(language)) return `${n}.`;
  return n + ((Math.floor(n / 10) % 10 !== 1 && ["", "st", "nd", "rd"][n % 10]) || "th");
}
