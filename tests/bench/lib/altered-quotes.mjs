// What a model may do to a quote. Each function takes its words, and gives nothing if they do not lend themselves to it.
const pick = (items, random) => items[Math.floor(random() * items.length)];

/** Changes one of the words that fit the pattern, other than the first and the last. */
const changeWord = (pattern, change) => (words, random) => {
  const places = [...words.keys()].slice(1, -1).filter((place) => pattern.test(words[place].trim()));
  const place = pick(places, random);
  return place && words.with(place, change(words[place], random)).join("");
};

const swapWord = (list) => {
  const pairs = list.split(",").map((pair) => pair.split(" "));
  const others = new Map([...pairs, ...pairs.map((pair) => pair.toReversed())]);
  const pattern = new RegExp(`^(${[...others.keys()].join("|")})$`, "i");
  return changeWord(pattern, (word) => word.replace(/\S+/, (found) => others.get(found.toLowerCase())));
};

const whole = (change) => (words, random) => change(words.join("").trim(), random);

const skipMiddle = (mark) => (words) => {
  const third = Math.floor(words.length / 3);
  const skipped = words.slice(third, -third).join("");
  // To skip these would not be a fair quote.
  if (/\b(not|no|nor|neither|without|except|unless)\b|[不未无非没]/i.test(skipped)) return undefined;
  return words.slice(0, third).join("") + mark + words.slice(-third).join("");
};

const changeDigit = changeWord(/\p{Nd}/u, (word) =>
  word.replace(/\p{Nd}/u, (digit) => String.fromCharCode(digit.charCodeAt(0) + (/[9９]/.test(digit) ? -1 : 1))),
);

function misspell(word, random) {
  const at = 1 + Math.floor(random() * (word.trim().length - 3));
  const [first, second] = word.slice(at);
  const typed = pick([second, second + first, first + first + second, `e${second}`], random);
  return word.slice(0, at) + typed + word.slice(at + 2);
}

const either =
  (...changes) =>
  (words, random) =>
    pick(changes, random)(words, random);

export const english = {
  altered: {
    verbatim: whole((text) => text),
    spacing: either(
      whole((text) => text.replace(/((?:\S+\s+){4}\S+)\s+/g, "$1\n")),
      changeWord(/^\w+$/, (word) => word.trim()),
      changeWord(/^[a-z]{8,}$/, (word) => `${word.slice(0, 4)}-\n${word.slice(4)}`),
    ),
    "punctuation, case": whole((text) =>
      text.toLowerCase().replace(/[“”]/g, '"').replaceAll("’", "'").replaceAll(", ", " "),
    ),
    "marks around it": whole((text, random) => pick([`"${text}."`, `...${text}...`], random)),
    typo: changeWord(/^[a-z]{5,}$/, misspell),
    "small word": either(
      changeWord(/^(the|a|an|of|that|such|to)$/, () => ""),
      changeWord(/^(of|to|in|by|with)$/, (word) => `${word}the `),
    ),
    ellipsis: skipMiddle("... "),
  },
  invented: {
    figure: either(changeDigit, swapWord("one four,two six,three seven,five nine,days weeks,years months")),
    negation: either(
      changeWord(/^(not|no)$/, () => ""),
      changeWord(/^(shall|will|may|is|are)$/, (word) => `${word}not `),
      changeWord(/^(authorized|lawful|limited|necessary|reasonable|able)$/, (word) => `un${word}`),
    ),
    "swapped word": swapWord(
      "shall may,and or,before after,employer employee,receiving disclosing,written oral,including excluding,all some",
    ),
  },
};

export const chinese = {
  altered: {
    verbatim: whole((text) => text),
    spacing: (words) => words.join(" "),
    "punctuation, case": whole((text) => text.normalize("NFKC").replace(/[“”]/g, '"').replaceAll("、", ",")),
    "marks around it": whole((text, random) => pick([`“${text}。”`, `……${text}……`], random)),
    typo: changeWord(/^\p{sc=Han}{2}$/u, ([first, second]) => second + first),
    "small word": either(
      changeWord(/^[的了]$/, () => ""),
      changeWord(/^\p{sc=Han}{2}$/u, (word) => `${word}的`),
    ),
    ellipsis: skipMiddle("……"),
  },
  invented: {
    figure: either(changeDigit, swapWord("一 四,两 六,三 七,五 九")),
    negation: either(
      changeWord(/^(不|未|没有)$/, () => ""),
      changeWord(/^(是|能|会|要|可以)$/, (word) => `不${word}`),
    ),
    "swapped word": swapWord("增加 减少,提高 降低,前 后,上 下,中国 美国,必须 可以,支持 反对,企业 政府,大 小"),
  },
};

/** A quote of one of the kinds, with the span that it was made from, unless the words lend themselves to none. */
export function quoteFrom(words, change, random) {
  for (let attempt = 0; attempt < 30; attempt++) {
    const count = 6 + Math.floor(random() * 20);
    const first = Math.floor(random() * (words.length - count));
    const chosen = words.slice(first, first + count);
    if (![chosen[0], chosen.at(-1)].every((word) => /\p{L}/u.test(word))) continue;
    const quote = change(chosen, random)?.trim();
    const start = words.slice(0, first).join("").length;
    if (quote) return { quote, span: { start, end: start + chosen.join("").trim().length } };
  }
  return undefined;
}
