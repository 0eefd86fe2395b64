// Writes src/text/unicode_tables.inc from the Unicode data of the Node that runs it.
// Usage: node scripts/unicode-tables.mjs
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./lib/paths.mjs";

/** The bits of `Property` in src/text/unicode_data.h. */
const bits = { word: 1, cased: 2, unspaced: 4, combining: 8, space: 16, ignorable: 32 };
/** The size of `Decomposition` there. */
const mostParts = 4;

const ignorable = /\p{Default_Ignorable_Code_Point}/u;
const unassigned = /\p{Cn}/u;
const unspacedScripts = ["Hangul", "Bopomofo", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
// By extension, for signs such as the long vowel mark that Chinese and Japanese scripts share.
const unspaced = new RegExp(
  `[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}${unspacedScripts.map((name) => `\\p{sc=${name}}`).join("")}]`,
  "u",
);
/** A mark, or the vowel or final consonant of a Hangul syllable. */
const startsCombining = /^[\p{M}\u1160-\u11FF\uD7B0-\uD7FF]/u;

/** Unicode keeps these apart, but writers and keyboards do not. */
const typography = [
  { variants: /\p{White_Space}/gu, plain: " " },
  { variants: /[‘’ʼ]/gu, plain: "'" },
  { variants: /[\u2010-\u2013]/gu, plain: "-" },
];

/** @param {string} character */
const codeOf = (character) => character.codePointAt(0) ?? 0;

/**
 * Whether the character is only another shape of its compatibility decomposition. Superscripts, fractions and signs
 * such as ™ are not: they would become part of the word or number before them. Nor are Hangul letters that stand
 * alone, which would join the syllable before them.
 * @param {string} character
 */
function isPresentationForm(character) {
  if (/[ªº\p{sc=Hangul}]/u.test(character) || character.normalize("NFKD").includes(" ")) return false;
  const isWidthForm = /[\uFE50-\uFE6F\uFF00-\uFFEF]/u.test(character);
  return isWidthForm || /[\p{LC}\p{Lo}\p{M}\p{Nd}\p{Nl}\p{Radical}]/u.test(character);
}

/**
 * Spells ς as σ and ß as ss, so that lower-casing is all that is left of case folding.
 * @param {string} character
 */
function withRegularCase(character) {
  // Dotless ı is a letter of its own. The iota subscript is folded after the marks have been put in order.
  if (character === "ı" || character === "\u0345") return character;
  const lower = character.toLowerCase();
  const folded = lower.toUpperCase().toLowerCase();
  if (folded === lower) return character;
  return lower === character ? folded : folded.toUpperCase();
}

/** @param {string} character */
function decompositionOf(character) {
  // Hangul syllables are composed instead, by arithmetic.
  if (/[\uAC00-\uD7A3]/u.test(character)) return character;
  const parts = [...character.normalize("NFD")].map((part) =>
    isPresentationForm(part) ? part.normalize("NFKD") : part,
  );
  const regular = [...parts.join("")].map(withRegularCase).join("");
  return typography.reduce((text, { variants, plain }) => text.replace(variants, plain), regular);
}

/** @param {string} character */
function propertiesOf(character) {
  if (ignorable.test(character)) return bits.ignorable;
  if (/\p{White_Space}/u.test(character)) return bits.space;
  if (!/[\p{L}\p{M}\p{Nd}\p{Nl}]/u.test(character)) return 0;
  return (
    bits.word |
    (/\p{LC}/u.test(character) ? bits.cased : 0) |
    (unspaced.test(character) && !/\p{scx=Latin}/u.test(character) ? bits.unspaced : 0) |
    (startsCombining.test(decompositionOf(character)) ? bits.combining : 0)
  );
}

/**
 * JavaScript does not tell a mark's combining class, but shows the order of the classes in how it sorts marks.
 * @param {string[]} characters
 * @returns {Map<string, number>} The rank of each class but 0, from 1.
 */
function combiningRanks(characters) {
  /** @type {(a: string, b: string) => boolean} */
  const sortsAfter = (a, b) => (a + b).normalize("NFD") !== a + b;
  const [lowest, highest] = ["\u0334", "\u0345"];
  const marks = characters
    .filter((mark) => mark.normalize("NFD") === mark)
    .filter((mark) => sortsAfter(mark, lowest) || sortsAfter(highest, mark))
    .sort((a, b) => Number(sortsAfter(a, b)) - Number(sortsAfter(b, a)));
  let rank = 0;
  return new Map(marks.map((mark, i) => [mark, i === 0 || sortsAfter(mark, marks[i - 1]) ? ++rank : rank]));
}

/**
 * A row for each character at which the value changes.
 * @param {string[]} characters
 * @param {(character: string) => number} value
 */
function rangesOf(characters, value) {
  const rows = characters.map((character) => [codeOf(character), value(character)]);
  return rows.filter((row, i) => i === 0 || row[1] !== rows[i - 1][1]);
}

/**
 * A row for each character outside ASCII that the mapping changes: its code, then `width` codes padded with 0.
 * @param {string[]} characters
 * @param {(character: string) => string} mapping
 * @param {number} width
 */
function mappingsOf(characters, mapping, width) {
  return characters.flatMap((character) => {
    const mapped = mapping(character);
    if (mapped === character || codeOf(character) < 0x80) return [];
    const codes = [...mapped].map(codeOf);
    assert(codes.length <= width, `${character} maps to more than ${width} characters`);
    return [[codeOf(character), ...codes, ...Array(width - codes.length).fill(0)]];
  });
}

/**
 * Seven bits a byte, the lowest first.
 * @param {number} number
 * @returns {number[]}
 */
const varint = (number) => (number < 0x80 ? [number] : [0x80 | (number & 0x7f), ...varint(number >> 7)]);

/**
 * Column after column, as the differences between neighbours, which repeat and so compress well. `unpack` in
 * src/text/unicode_data.cpp describes the bytes.
 * @param {number[][]} rows
 */
function pack(rows) {
  const cells = rows[0].flatMap((_, column) => rows.map((row) => row[column]));
  const steps = cells.map((cell, i) => cell - (cells[i - 1] ?? 0));
  const bytes = [];
  for (let at = 0, count = 1; at < steps.length; at += count) {
    for (count = 1; steps[at + count] === steps[at]; ) count++;
    bytes.push(...varint(4 * Math.abs(steps[at]) + (steps[at] < 0 ? 2 : 0) + (count > 1 ? 1 : 0)));
    if (count > 1) bytes.push(...varint(count));
  }
  return bytes;
}

/**
 * @param {string} name
 * @param {number[][]} rows
 */
function declaration(name, rows) {
  const lines = `${pack(rows).join(",")},`.match(/.{1,115},/g) ?? [];
  return `// ${rows.length} rows\nconstexpr uint8_t ${name}[] = {\n${lines.map((line) => `    ${line}\n`).join("")}};\n`;
}

// A code point that is unassigned has the properties of the character before it. That halves the ranges, and is a fair
// guess at what a later version will put there. Only the ends of the ignorable ranges have to be exact.
const characters = Array.from({ length: 0x110000 }, (_, code) => String.fromCodePoint(code)).filter(
  (character, code, all) => !unassigned.test(character) || ignorable.test(character) || ignorable.test(all[code - 1]),
);
const combining = characters.filter((character) => propertiesOf(character) & bits.combining);
const ranks = combiningRanks(combining);
/** @param {string} character */
const lowerCaseOf = (character) => (character === "İ" ? "i" : character.toLowerCase());

const tables = {
  kProperties: rangesOf(characters, propertiesOf),
  kCombiningRanks: rangesOf(combining, (character) => ranks.get(character) ?? 0),
  kLowerCase: mappingsOf(characters, lowerCaseOf, 1),
  kDecompositions: mappingsOf(characters, decompositionOf, mostParts),
};
const heading = `// Generated by scripts/unicode-tables.mjs from Unicode ${process.versions.unicode}. Do not edit.
// The data is © Unicode, Inc., under the Unicode License v3: https://www.unicode.org/license.txt
`;
const declarations = Object.entries(tables).map(([name, rows]) => declaration(name, rows));
writeFileSync(join(root, "src/text/unicode_tables.inc"), [heading, ...declarations].join("\n"));
