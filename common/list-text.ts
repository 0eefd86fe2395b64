// Short lists as people type them: with commas or on lines, and labels perhaps as "name: meaning".
import { attempt } from "./attempt.js";

export interface Entry {
  name: string;
  meaning: string;
}

const SEPARATOR = String.raw`[,;\t，、；]`;
const COLON = String.raw`:(?=\s|$)|：`;
/** Two columns copied from a spreadsheet are names and meanings. */
const COLON_OR_TAB = String.raw`${COLON}|\t`;

/** Matches a text, which may be in quotation marks, and the mark that ends it. */
const pieceUntil = (end: string) =>
  new RegExp(String.raw` *(?:("(?:[^"\\]|\\.)*"|“[^”]{0,500}”) *(?=${end}|$)|(.*?))(${end}|$)`, "sy");

function unquoted(text: string): string {
  const json = attempt(() => JSON.parse(text));
  return json.ok ? json.value : text.slice(1, -1);
}

/** On a line of its own, a meaning may hold commas. Where the whole list is one line, a comma ends it. */
function entriesOnLines(lines: string[], hasMeanings: boolean): Entry[] {
  const isOneLine = lines.length === 1;
  const colon = isOneLine ? COLON : COLON_OR_TAB;
  const names = pieceUntil(hasMeanings ? `${SEPARATOR}|${colon}` : SEPARATOR);
  const meanings = pieceUntil(isOneLine ? SEPARATOR : "$");
  const startsMeaning = new RegExp(colon);
  const entries: Entry[] = [];
  for (const line of lines) {
    let at = 0;
    const next = (pattern: RegExp) => {
      pattern.lastIndex = at;
      const [, quoted, plain = "", end = ""] = pattern.exec(line) ?? [];
      at = pattern.lastIndex;
      return { text: quoted ? unquoted(quoted) : plain.trim(), end };
    };
    while (at < line.length) {
      const { text: name, end } = next(names);
      const meaning = hasMeanings && startsMeaning.test(end) ? next(meanings).text : "";
      if (name || meaning) entries.push({ name, meaning });
    }
  }
  return entries;
}

export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** Of a list of strings, or of an object that maps names to meanings. Nothing for any other value. */
function entriesOf(value: unknown, hasMeanings: boolean): Entry[] | undefined {
  if (typeof value !== "object" || !value || !Object.values(value).every((each) => typeof each === "string")) return;
  if (Array.isArray(value)) return value.map((name) => ({ name, meaning: "" }));
  return hasMeanings ? Object.entries(value).map(([name, meaning]) => ({ name, meaning })) : undefined;
}

export function entriesIn(text: string, hasMeanings = false): Entry[] {
  const json = attempt(() => JSON.parse(text));
  return (json.ok && entriesOf(json.value, hasMeanings)) || entriesOnLines(linesOf(text), hasMeanings);
}

export const namesIn = (text: string): string[] => entriesIn(text).map(({ name }) => name);

/** Text from which `entriesIn` gets the same list back. */
export function listText(value: unknown, hasMeanings = false, between = "\n"): string {
  const entries = entriesOf(value, hasMeanings);
  if (!entries) return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  const quoterAt = (marks: string) => {
    const unsafe = new RegExp(String.raw`${marks}|[\n\r]|^["“[{\s]|\s$`);
    return (text: string) => (unsafe.test(text) ? JSON.stringify(text) : text);
  };
  const nameText = quoterAt(hasMeanings ? `${SEPARATOR}|${COLON}` : SEPARATOR);
  const meaningText = quoterAt(entries.length === 1 ? SEPARATOR : "\n");
  return entries.map(({ name, meaning }) => nameText(name) + (meaning && `: ${meaningText(meaning)}`)).join(between);
}

export function firstRepeated(names: string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

/** Throws what the user must put right. */
export function labelsFrom(text: string, label: string): string[] | Record<string, string> {
  const entries = entriesIn(text, true);
  const nameless = entries.find(({ name }) => !name);
  if (nameless) throw new Error(`${label}: put a name before “${nameless.meaning.slice(0, 40)}”.`);
  const names = entries.map(({ name }) => name);
  const repeated = firstRepeated(names);
  if (repeated) throw new Error(`${label}: “${repeated}” is there twice.`);
  if (!entries.some(({ meaning }) => meaning)) return names;
  return Object.fromEntries(entries.map(({ name, meaning }) => [name, meaning]));
}
