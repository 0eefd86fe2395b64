/** Numbers above 0 and below 1, which depend only on the seed. */
export function seededRandom(seed) {
  let state = seed + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  // Neighbouring seeds start alike.
  for (let i = 0; i < 3; i++) next();
  return next;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const pick = (items, random) => items[Math.floor(random() * items.length)];

function shuffled(count, random) {
  return times(count, (number) => [random(), number])
    .sort((a, b) => a[0] - b[0])
    .map((pair) => pair[1]);
}

export function digits(count, seed = 0) {
  const random = seededRandom(seed);
  return times(count, () => Math.floor(random() * 10));
}

const COUNTRIES = ["Peru", "Oman", "South Sudan", "Sudan", "Fiji", "Norway", "Japan", "Ghana", "Chile", "Nepal"];
const SYLLABLES = ["ba", "den", "fi", "gor", "hu", "kel", "lo", "mar", "ni", "pos", "ru", "sev", "ta", "vin", "wo"];

/** Four versions of a contract. Each has three quarters of the clauses, and the vocabulary grows with the text. */
function contracts(clauseCount, random) {
  const word = () => times(3, () => pick(SYLLABLES, random)).join("");
  const clauses = times(
    clauseCount,
    (index) =>
      `The tenant shall keep the ${word()} ${word()} of the ${word()} in ${word()} repair for $${100 + index}.`,
  );
  return times(4, (version) => clauses.filter((_, index) => index % 4 !== version).join("\n\n"));
}

/** For each task, its usual input times `scale`. */
const inputs = {
  sorting: (scale) => ({ numbers: digits(128 * scale) }),
  set_intersection: (scale, random) => ({
    set1: shuffled(256 * scale, random).slice(0, 128 * scale),
    set2: shuffled(256 * scale, random).slice(0, 128 * scale),
  }),
  keyword_counting: (scale, random) => ({
    text: times(40 * scale, (day) => `On day ${day + 1} the party reached ${pick(COUNTRIES, random)}.`).join(" "),
  }),
  doc_merge: (scale, random) => ({ documents: contracts(24 * scale, random) }),
  ranking: (scale, random) => ({
    items: shuffled(20 * scale, random).map((number) => `lot ${number}`),
    criterion: "smallest first",
  }),
};

export const TASKS = Object.keys(inputs);
export const problemOf = (task, method, scale) => ({ task, method, input: inputs[task](scale, seededRandom(0)) });
