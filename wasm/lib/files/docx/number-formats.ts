import { cardinalWords, ordinalFigure, ordinalWords } from "./number-words.js";

type Format = (n: number, language: string) => string | undefined;

/** Word's lists count no higher. */
const HIGHEST = 32767;

const range = (first: string, length: number): string[] =>
  Array.from({ length }, (_, i) => String.fromCharCode(first.charCodeAt(0) + i));

const digits = (signs: ArrayLike<string>) => (n: number) => String(n).replace(/\d/g, (digit) => signs[Number(digit)]);
const padded = (width: number) => (n: number) => String(n).padStart(width, "0");
const cycle = (signs: ArrayLike<string>) => (n: number) => signs[(n - 1) % signs.length];
/** Past the last sign, Word goes on in figures. */
const series = (signs: ArrayLike<string>) => (n: number) => signs[n - 1];
/** After z come aa, bb and cc. */
const letters = (signs: ArrayLike<string>) => (n: number) => cycle(signs)(n)?.repeat(Math.ceil(n / signs.length));

function additive(signs: ArrayLike<string>, values: number[]): (n: number) => string {
  return (n) => {
    let [text, rest] = ["", n];
    for (const [i, value] of values.entries()) {
      text += signs[i].repeat(Math.floor(rest / value));
      rest %= value;
    }
    return text;
  };
}

const roman = additive(
  "M CM D CD C XC L XL X IX V IV I".split(" "),
  [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1],
);
const hebrew = additive(
  "תשרקצפעסנמלכיטחזוהדגבא",
  [400, 300, 200, 100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1],
);

/** With signs for ten, hundred, thousand and ten thousand. The styles differ in when a one or a zero is written. */
function counting(signs: string, units: string, style: "chinese" | "formal" | "japanese"): Format {
  return (n) => {
    let text = "";
    for (const [i, digit] of Array.from(String(n), Number).entries()) {
      const power = String(n).length - 1 - i;
      const dropsOne = style === "japanese" ? power > 0 && power < 4 : style === "chinese" && power === 1 && i === 0;
      if (digit > 0) text += (digit === 1 && dropsOne ? "" : signs[digit]) + (units[power - 1] ?? "");
      else if (style !== "japanese" && n % 10 ** power > 0 && !text.endsWith(signs[0])) text += signs[0];
    }
    return text || signs[0];
  };
}

function english(words: (n: number) => string): Format {
  return (n, language) => (language === "en" ? words(n).replace(/^./, (first) => first.toUpperCase()) : undefined);
}

const HAN = "〇一二三四五六七八九";
const HANGUL = "영일이삼사오육칠팔구";
const RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя";
const GREEK = "αβγδεζηθικλμνξοπρστυφχψω";
const STEMS = "甲乙丙丁戊己庚辛壬癸";
const BRANCHES = "子丑寅卯辰巳午未申酉戌亥";
const shortHan: Format = (n, language) => (n < 100 ? counting(HAN, "十", "chinese")(n, language) : digits(HAN)(n));

/** By Word's names. A custom format is named by its first three numbers. */
const FORMATS = new Map(
  Object.entries<Format>({
    decimal: String,
    decimalHalfWidth: String,
    decimalZero: padded(2),
    "001, 002, 003, ...": padded(3),
    "0001, 0002, 0003, ...": padded(4),
    "00001, 00002, 00003, ...": padded(5),
    "α, β, γ, ...": letters(GREEK),
    "Α, Β, Γ, ...": letters(GREEK.toUpperCase()),
    lowerLetter: letters(range("a", 26)),
    upperLetter: letters(range("A", 26)),
    lowerRoman: (n) => roman(n).toLowerCase(),
    upperRoman: roman,
    ordinal: ordinalFigure,
    cardinalText: english(cardinalWords),
    ordinalText: english(ordinalWords),
    hex: (n) => n.toString(16).toUpperCase(),
    chicago: letters("*†‡§"),
    numberInDash: (n) => `- ${n} -`,
    decimalFullWidth: digits(range("０", 10)),
    decimalFullWidth2: digits(range("０", 10)),
    decimalEnclosedCircle: series(range("①", 20)),
    decimalEnclosedCircleChinese: series(range("①", 10)),
    decimalEnclosedParen: series(range("⑴", 20)),
    decimalEnclosedFullstop: series(range("⒈", 20)),
    ideographEnclosedCircle: series(range("㈠", 10)),
    ideographDigital: digits(HAN),
    ideographTraditional: series(STEMS),
    ideographZodiac: series(BRANCHES),
    ideographZodiacTraditional: (n) => (n > 0 ? cycle(STEMS)(n) + cycle(BRANCHES)(n) : undefined),
    ideographLegalTraditional: counting("零壹貳參肆伍陸柒捌玖", "拾佰仟萬", "formal"),
    chineseCounting: shortHan,
    chineseCountingThousand: counting(HAN, "十百千万", "chinese"),
    chineseLegalSimplified: counting("零壹贰叁肆伍陆柒捌玖", "拾佰仟萬", "formal"),
    taiwaneseCounting: shortHan,
    taiwaneseCountingThousand: counting("零一二三四五六七八九", "十百千萬", "chinese"),
    taiwaneseDigital: digits(HAN),
    japaneseCounting: counting(HAN, "十百千万", "japanese"),
    japaneseDigitalTenThousand: digits(HAN),
    japaneseLegal: counting("〇壱弐参四伍六七八九", "拾百阡萬", "formal"),
    aiueo: cycle([...range("ｱ", 44), "ｦ", "ﾝ"]),
    aiueoFullWidth: cycle(
      "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    ),
    iroha: cycle("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    irohaFullWidth: cycle(
      "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    ),
    ganada: cycle("가나다라마바사아자차카타파하"),
    chosung: cycle("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    koreanDigital: digits(HANGUL),
    koreanDigital2: digits("零一二三四五六七八九"),
    koreanCounting: counting(HANGUL, "십백천만", "japanese"),
    koreanLegal: series("하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉 열".split(" ")),
    russianLower: letters(RUSSIAN),
    russianUpper: letters(RUSSIAN.toUpperCase()),
    hebrew1: (n) => hebrew(n).replace(/יה$/, "טו").replace(/יו$/, "טז"),
    hebrew2: series("אבגדהוזחטיכלמנסעפצקרשת"),
    arabicAlpha: letters("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    arabicAbjad: letters("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    hindiNumbers: digits(range("०", 10)),
    hindiVowels: letters(range("क", 37)),
    hindiConsonants: series(range("अ", 16)),
    thaiNumbers: digits(range("๐", 10)),
    thaiLetters: letters("กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
  }),
);

/** Undefined if the format is unknown, or has no sign for the number. */
export function formatNumber(n: number, format: string, locale = "en"): string | undefined {
  if (format === "none" || format === "bullet") return "";
  if (n < 0 || n > HIGHEST) return String(n);
  return FORMATS.get(format)?.(n, locale.toLowerCase().split("-")[0]) || undefined;
}
