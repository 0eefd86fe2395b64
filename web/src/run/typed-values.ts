// Values as people type them into the form. Each function throws what the user must put right, naming the field.
import { readCount } from "../../../common/amount";
import { attempt } from "../../../common/attempt";

const cited = (word: string) => `“${word.trim().slice(0, 40)}”`;
/** Such as 1,5 or 1,250,000. */
const ONE_WITH_COMMAS = /^[-−+]?(\d+,\d+|\d{1,3}(,\d{3})+(\.\d+)?)$/;

function numberFrom(word: string, label: string): number {
  const number = Number(word.replace("−", "-"));
  if (!Number.isFinite(number)) throw new Error(`${label}: ${cited(word)} is not a number.`);
  return number;
}

/** Takes "8,192" and "8k". The library says whether it is whole and in range. */
export function countFrom(text: string, label: string): number {
  const count = readCount(text);
  if (count.ok) return count.value;
  if (/^[-−]?\d+(\.\d\d?)?$/.test(text.trim())) return numberFrom(text, label);
  throw new Error(`${label}: ${cited(text)} is not a number that fits here. Write a whole one, in digits.`);
}

export function numbersFrom(text: string, label: string): number[] {
  const pieces = text.split(/[\s;[\]]|,(?!\d)/).filter(Boolean);
  const withCommas = pieces.filter((piece) => piece.includes(","));
  const [unclear] = withCommas;
  if (unclear && pieces.length > 1 && withCommas.every((piece) => ONE_WITH_COMMAS.test(piece))) {
    throw new Error(
      `${label}: ${cited(unclear)} may be one number or several. ` +
        "Write each as 1250.5, with no comma inside it, and put a space between them.",
    );
  }
  const words = pieces.flatMap((piece) => piece.split(",")).filter(Boolean);
  const tooLong = words.find(
    (word) => /^-?\d+$/.test(word) && !Number.isSafeInteger(Number(word)) && `${Number(word)}` !== word,
  );
  if (tooLong) throw new Error(`${label}: ${cited(tooLong)} has too many digits to be kept exactly.`);
  return words.map((word) => numberFrom(word, label));
}

export function booleanFrom(word: string, label: string): boolean {
  if (word !== "true" && word !== "false") throw new Error(`${label}: ${cited(word)} is not yes or no.`);
  return word === "true";
}

/** `subject` starts the sentence that says what is wrong. */
export function jsonFrom(text: string, subject: string): unknown {
  const json = attempt(() => JSON.parse(text));
  if (json.ok) return json.value;
  const [, line] = /\bline (\d+)/.exec(json.message) ?? [];
  throw new Error(
    `${subject} is not JSON${line ? `, at line ${line}` : ""}. ` +
      'Put each name and text in straight quotation marks ("), close each bracket, and put no comma before one.',
  );
}
