import { invalidArgument } from "../error.js";
import type { Context } from "./options.js";

/** By a byte-order mark, or by the zeros that Latin letters and digits have in UTF-16. */
export function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 2000);
  const zerosAt = (parity: number): number => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(odd - even) <= sample.length / 8) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

export function isKnownEncoding(encoding: string): boolean {
  try {
    return Boolean(new TextDecoder(encoding));
  } catch {
    return false;
  }
}

function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  if (!isKnownEncoding(encoding)) {
    throw invalidArgument(`options.encoding is "${encoding}", which is not a known encoding`);
  }
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // As a stream, because some versions of Node otherwise take Windows-1252 for Latin-1, and lose "€".
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

function isBinary(text: string): boolean {
  const sample = [...text.slice(0, 4000).replace(/\0+$/, "")];
  const controls = sample.filter((character) => character < " " && !"\t\n\v\f\r\x1b".includes(character));
  return controls.length > Math.max(2, sample.length / 50);
}

/** For text from a library that met the same fault of Node, which leaves control characters in place of "€" and quotes. */
export function withWindows1252(text: string): string {
  return text.replace(
    /[\x80-\x9f]/g,
    (control) => decodeAs("windows-1252", Uint8Array.of(control.charCodeAt(0))) ?? "",
  );
}

/** Undefined unless the bytes are valid UTF-8 or UTF-16, or valid in the encoding that the caller gave. */
export function decodeExactly(bytes: Uint8Array, context: Context): string | undefined {
  return decodeAs(context.options.encoding ?? utf16Of(bytes) ?? "utf-8", bytes);
}

/** `declared` is the encoding that the file itself names. */
export function decode(bytes: Uint8Array, context: Context, declared?: string): string {
  // An editor saves a file as UTF-8 without changing what it declares, and other text is hardly ever valid UTF-8.
  const isUtf8 = declared !== undefined && /\P{ASCII}/u.test(decodeAs("utf-8", bytes) ?? "");
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb;
  const known = context.options.encoding ?? utf16Of(bytes) ?? (isUtf8 || hasMark ? undefined : declared);
  const exact = decodeAs(known ?? "utf-8", bytes);
  const text = exact ?? decodeAs("windows-1252", bytes) ?? "";
  if (exact === undefined && known) {
    throw context.failure("damaged_file", `is not valid ${known}. Save it again as UTF-8`);
  }
  if (isBinary(text))
    throw context.failure("unsupported_file", "is not text, .docx, .xlsx or PDF. Save it as one of these");
  if (exact !== undefined) return text;

  // Western text has an accent here and there. Another script, or UTF-8 with a stray byte, gives runs of them.
  const inRuns = text.match(/\P{ASCII}{3,}|[ÂÃ][\xa1-\xbf]/gu)?.join("").length ?? 0;
  if (inRuns * 2 > text.replace(/\p{ASCII}+/gu, "").length) {
    throw context.failure(
      "unsupported_file",
      "is in an encoding other than UTF-8, UTF-16 or Windows-1252, or mixes two. Save it as UTF-8, or give the option `encoding`",
    );
  }
  context.assume("The text is not in UTF-8, and was read as Windows-1252.");
  return text;
}
