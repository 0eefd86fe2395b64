// PDF.js reads what it can of a damaged file and says nothing, so the file's own checksums are tested here.
import { Unzlib } from "fflate";

/** Past this a stream is taken on trust, so that a small file cannot keep the check busy. */
const MOST_CHECKED_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 4096;

/** Whether the data unpacks, and ends with the Adler-32 checksum of what it held. */
function isWhole(packed: Uint8Array, budget: { bytes: number }): boolean {
  let [low, high] = [1, 0];
  const unpacker = new Unzlib((bytes) => {
    budget.bytes -= bytes.length;
    for (let i = 0; i < bytes.length; i++) {
      low = (low + bytes[i]) % 65521;
      high = (high + low) % 65521;
    }
  });
  try {
    for (let at = 0; at < packed.length && budget.bytes > 0; at += CHUNK_BYTES) {
      unpacker.push(packed.subarray(at, at + CHUNK_BYTES));
    }
  } catch {
    return false;
  }
  const checksum = String.fromCharCode(high >> 8, high & 255, low >> 8, low & 255);
  return budget.bytes <= 0 || String.fromCharCode(...packed.subarray(-12)).includes(checksum);
}

/** Whether the file is cut short, or a packed part of it other than an image is corrupt. */
export function isPartlyDamaged(bytes: Uint8Array): boolean {
  const text = new TextDecoder("latin1").decode(bytes);
  if (text.lastIndexOf("%%EOF") < text.lastIndexOf("endobj")) return true;
  // The streams of an encrypted file cannot be unpacked without its key.
  if (/\/Encrypt\s*[\d<]/.test(text)) return false;
  const budget = { bytes: MOST_CHECKED_BYTES };
  const opening = />>\s{0,9}stream\r?\n/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = opening.lastIndex;
    const end = text.indexOf("endstream", start);
    if (end < 0) return true;
    const before = text.slice(Math.max(0, match.index - 2000), match.index);
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1);
    const isPacked =
      /\/Filter\s*(?:\[\s*)?\/FlateDecode/.test(dictionary) && !/\/(?:Image|EmbeddedFile)\b/.test(dictionary);
    if (isPacked && end - start > 8 && !isWhole(bytes.subarray(start, end), budget)) return true;
    opening.lastIndex = end;
  }
  return false;
}
