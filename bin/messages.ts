// What the command says. All of it goes to standard error, so that standard output has only the answer.
import type { Note, Usage } from "thoughtgraph";

export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** The library names its options, which here are flags. */
const FLAG_WORDS: [library: RegExp, flag: (name: string) => string][] = [
  [/\b(?:problem\.)?input\.(columns|keywords)\[\d+\] is(?= ")/g, (name) => `--${name} names`],
  [/\b(?:problem\.)?(?:input|options)\.(?!documents|items|text\b|criterion)(\w+)/g, (name) => `--${kebabCase(name)}`],
  [/\b(?:problem\.)?input\.(criterion)/g, () => "--by"],
  [/\bproblem\.(method)\b/g, () => "--method"],
  [/(?:the )?option `header: (true|false)`/g, (value) => (value === "true" ? "--header" : "--no-header")],
  [/(?:the )?option `format: "(\w+)"`/g, (value) => `--read-as ${value}`],
  [/(?:the )?option `(sheet|encoding|everyRow)(?:: true)?`/g, (name) => `--${kebabCase(name)}`],
  [/\b(baseURL)\b/g, () => "--base-url"],
  [/\b(maxTokens)\b/g, () => "--max-tokens"],
  [/\b(the concurrency)\b/g, () => "--concurrency"],
  [/(raise idleTimeoutMs or timeoutMs, or | In a browser, the server must.*?local server\.)/g, () => ""],
];

export function inCommandWords(message: string): string {
  return FLAG_WORDS.reduce((text, [words, flag]) => text.replace(words, (_, name) => flag(name)), message);
}

/** Messages quote documents and replies, whose control characters a terminal would obey. */
export function say(message: string): void {
  const wipe = process.stderr.isTTY ? "\r\x1b[K" : "";
  process.stderr.write(`${wipe}${message.replace(/[^\P{Cc}\n\t]/gu, " ")}\n`);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export const money = (cost: number): string => `$${cost >= 0.1 ? cost.toFixed(2) : Number(cost.toPrecision(2))}`;

export function usageInWords({ replies, promptTokens, completionTokens, cost, estimated, unpriced }: Usage): string {
  const tokens = `${estimated ? "about " : ""}${counted(promptTokens + completionTokens, "token")}`;
  const price = cost > 0 ? `, ${unpriced ? "at least " : ""}${money(cost)}` : "";
  return `${counted(replies, "reply", "replies")}, ${tokens}${price}`;
}

export function sayNotes(notes: Note[]): void {
  for (const message of new Set(notes.map((note) => note.message))) say(`- ${inCommandWords(message)}`);
}

/** As a shell takes it. */
export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
