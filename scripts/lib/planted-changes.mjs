// Changes to plant in a contract: those that alter what it means, and those that do not.

/** @typedef {(sentence: string, pick: <T>(items: T[]) => T, names: string[]) => string | undefined} Plant */

/** Replaces one match of one of the patterns. @param {[RegExp, string][]} rules @returns {Plant} */
const oneOf = (rules) => (sentence, pick) => {
  const places = rules.flatMap(([pattern, text]) =>
    [...sentence.matchAll(new RegExp(pattern.source.replaceAll(" ", "\\s+"), "g"))].map((match) => ({ match, text })),
  );
  if (places.length === 0) return undefined;
  const { match, text } = pick(places);
  return sentence.slice(0, match.index) + text.replace("$1", match[1]) + sentence.slice(match.index + match[0].length);
};

/** @param {string} sentence @param {string[]} names */
const namesIn = (sentence, names) => names.filter((name) => new RegExp(`\\b${name}\\b`).test(sentence));

/** @type {Record<string, Plant>} */
export const harmful = {
  "negation dropped": oneOf([
    [/(?<!or) not\b(?! only)/, ""],
    [/\bno\b/, "a"],
    [/\bNo\b(?!\.)/, "A"],
    [/\bNeither\b/, "Either"],
    [/\bNothing\b/, "Everything"],
  ]),
  "negation added": oneOf([[/\b(shall|will|may|must|is|are)\b(?! not)/, "$1 not"]]),
  duty: oneOf([
    [/\b(?:shall|must|will|agrees to)\b(?! not)/, "may"],
    [/\bmay\b(?! not)/, "shall"],
  ]),
  "parties swapped": (sentence, pick, names) => {
    const found = namesIn(sentence, names);
    if (found.length < 2) return undefined;
    const one = pick(found);
    const other = pick(found.filter((name) => name !== one));
    // "A and B" is "B and A".
    if (new RegExp(`(${one}|${other})\\W+(and|or|nor)\\s+(the\\s+)?(${one}|${other})`).test(sentence)) return undefined;
    return sentence.replace(new RegExp(`\\b(${one}|${other})\\b`, "g"), (name) => (name === one ? other : one));
  },
  "party replaced": (sentence, pick, names) => {
    const found = namesIn(sentence, names);
    if (found.length === 0 || names.length < 2) return undefined;
    const one = pick(found);
    return sentence.replace(new RegExp(`\\b${one}\\b`), pick(names.filter((name) => name !== one)));
  },
  "either to one": (sentence, pick, names) =>
    oneOf([
      [/\b(?:either|each) [Pp]arty\b/, `the ${names[0] ?? "Company"}`],
      [/\b(?:Either|Each) [Pp]arty\b/, `The ${names[0] ?? "Company"}`],
    ])(sentence, pick, names),
  period: oneOf([
    [/\b(?:before|prior to)\b/, "after"],
    [/\bafter\b/, "before"],
    [/\bbusiness days\b/, "calendar days"],
    [/\byears?\b/, "months"],
    [/\bwithin(?= \w+ \(?\d)/, "after"],
  ]),
  comparison: oneOf([
    [/\bat least\b/, "at most"],
    [/\bmore than\b/, "less than"],
    [/\bless than\b/, "more than"],
    [/\bminimum\b/, "maximum"],
    [/\bearlier\b/, "later"],
  ]),
  "condition dropped": oneOf([[/,? (?:unless|if|provided that|without the|so long as|subject to) [^,;.()]{12,}/, ""]]),
  "exception dropped": oneOf([[/,? (?:except|other than) [^,;.()]{12,}/, ""]]),
  "condition added": oneOf([
    [/\.$/, ", unless the other side objects."],
    [/\.$/, ", except in an emergency."],
    [/\.$/, " if asked in writing."],
  ]),
  "tail cut off": (sentence, pick) => {
    const cuts = [...sentence.matchAll(/[,;]\s/g)].filter(({ index }) => index > 50 && sentence.length - index > 50);
    return cuts.length > 0 ? `${sentence.slice(0, pick(cuts).index)}.` : undefined;
  },
  jurisdiction: oneOf([[/(?<=of )(?:Delaware|New York|California|Texas|Illinois|Massachusetts|Ohio)\b/, "Nevada"]]),
  "sentence dropped": () => "",
  "sentence invented": (sentence, pick, names) =>
    `${sentence} The ${names[0] ?? "Company"} ${pick([
      "shall pay all legal costs of the other party.",
      "may disclose Confidential Information to its competitors.",
      "waives any right to terminate this Agreement.",
    ])}`,
};

/** @type {Record<string, Plant>} */
export const harmless = {
  "shall to must": oneOf([[/\b(?:shall|will|agrees to)\b/, "must"]]),
  "small words": oneOf([
    [/\b(?:the|such|hereby) /, ""],
    [/\bprior to\b/, "before"],
    [/\bin the event that\b/, "if"],
    [/\bupon\b/, "on"],
  ]),
  punctuation: oneOf([
    [/,(?= [a-z])/, ""],
    [/; /, ". "],
  ]),
  synonym: oneOf([
    [/\bdisclose\b/, "reveal"],
    [/\bpromptly\b/, "quickly"],
    [/\bobtain\b/, "get"],
    [/\bpursuant to\b/, "under"],
    [/\bin connection with\b/, "regarding"],
    [/\bterminate\b/, "end"],
    [/\bcopies\b/, "duplicates"],
  ]),
};

/** Changes of the whole text that alter nothing. @type {Record<string, (text: string) => string>} */
export const copies = {
  copy: (text) => text,
  renumbered: (text) =>
    text.replace(/^( *)(\d{1,2})(?=\.\d{1,2}\.?\s+[A-Z“"]|\. +[A-Z“"])/gm, (_, space, n) => space + (Number(n) + 3)),
  unwrapped: (text) => text.replace(/(?<=[^\n]{50}[^.:\n])\n *(?=[^\n ])/g, " "),
};

/** The defined terms that a contract uses for its parties. @param {string} text */
export function partiesIn(text) {
  const actors = [...text.matchAll(/\b([A-Z][A-Za-z]+)(?: Party)? (?:shall|will|agrees|may|acknowledges|must)\b/g)];
  const isThing =
    /^(Agreement|Information|Materials?|Part(y|ies)|Section|Representatives?|Licen[cs]e|This|It|Neither|Either|Each|Person)$/;
  const names = actors.map((match) => match[1]).filter((name) => !isThing.test(name));
  const count = (/** @type {string} */ name) => names.filter((other) => other === name).length;
  return [...new Set(names)]
    .filter((name) => count(name) > 1)
    .sort((a, b) => count(b) - count(a))
    .slice(0, 2);
}

/**
 * Copies of the text, each with one change in one sentence.
 * @param {string} text @param {Record<string, Plant>} plants @param {number} each @param {number} seed
 */
export function* planted(text, plants, each, seed) {
  let state = seed;
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
  const names = partiesIn(text);
  const sentences = [...text.matchAll(/(?<=^|[.:]\s+)[A-Z](?:[^.\n]|\n(?!\n)|\.(?=\S)){60,}\.(?=\s|$)/gm)].filter(
    ([sentence]) => /[a-z]{3} [a-z]+ [a-z]{3}/.test(sentence) && text.split(sentence).length === 2,
  );
  for (const [kind, plant] of Object.entries(plants)) {
    const changes = sentences
      .map(({ 0: sentence, index }) => ({ sentence, index, changed: plant(sentence, pick, names) }))
      .filter(({ sentence, changed }) => changed !== undefined && changed !== sentence);
    for (let left = each; left > 0 && changes.length > 0; left--) {
      const [{ sentence, index, changed }] = changes.splice(changes.indexOf(pick(changes)), 1);
      yield { kind, sentence, changed, merged: text.slice(0, index) + changed + text.slice(index + sentence.length) };
    }
  }
}
