import type { Context } from "./options.js";

const SPREADSHEET = "is a spreadsheet in a binary format. Save the sheet as CSV, or copy its cells and paste them";
const MOST_UNPACKED_XML = 256 * 1024 * 1024;

export type Format = { kind: "text" | "pdf" } | { kind: "docx"; parts: string[] };

/** Tells by content, since names mislead. A format that cannot be read is an error. */
export function formatOf(bytes: Uint8Array, context: Context): Format {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  if (/^\s*%PDF-\d/.test(start) || (context.hasExtension("pdf") && start.includes("%PDF-"))) return { kind: "pdf" };
  if (start.startsWith("PK\x03\x04")) return { kind: "docx", parts: wordParts(bytes, start, context) };
  if (start.startsWith("\xd0\xcf\x11\xe0")) throw oldOfficeFailure(bytes, context);
  if (start.startsWith("{\\rtf")) throw context.failure("unsupported_file", "is in RTF. Save it as .docx or as text");
  if (["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\0", "MM\0*"].some((mark) => start.startsWith(mark))) {
    throw context.failure("unsupported_file", "is an image. Run text recognition (OCR) on it first");
  }
  return { kind: "text" };
}

function oldOfficeFailure(bytes: Uint8Array, context: Context): Error {
  // The names of the container's streams are in UTF-16.
  const names = new TextDecoder("utf-16le").decode(bytes);
  if (names.includes("EncryptedPackage")) {
    return context.failure("encrypted_file", "is protected by a password. Save a copy without one");
  }
  const isSheet = context.hasExtension("xls") || (names.includes("Workbook") && !names.includes("WordDocument"));
  return context.failure(
    "unsupported_file",
    isSheet ? SPREADSHEET : "is in an old Office format, such as .doc. Save it as .docx",
  );
}

/** The unpacked size of each file in a zip archive, from its directory. */
function zipEntries(bytes: Uint8Array): Map<string, number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const entries = new Map<string, number>();
  let end = bytes.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== 0x06054b50) end--;
  if (end < 0) return entries;
  let at = view.getUint32(end + 16, true);
  while (at + 46 <= bytes.length && view.getUint32(at, true) === 0x02014b50) {
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    entries.set(new TextDecoder().decode(bytes.subarray(at + 46, nameEnd)), view.getUint32(at + 24, true));
    at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return entries;
}

function wordParts(bytes: Uint8Array, start: string, context: Context): string[] {
  const entries = zipEntries(bytes);
  const parts = [...entries.keys()];
  if (parts.length === 0) throw context.failure("damaged_file", "is damaged or cut short. Save or download it again");
  if (parts.some((part) => part.startsWith("xl/")) || start.includes("opendocument.spreadsheet")) {
    throw context.failure("unsupported_file", SPREADSHEET);
  }
  if (!parts.some((part) => part.startsWith("word/"))) {
    throw context.failure(
      "unsupported_file",
      "is an archive, or a document in a format such as .odt, .pages or .pptx. Unpack it, or save it as .docx or PDF",
    );
  }
  const unpacked = [...entries].reduce((sum, [part, size]) => sum + (/\.(xml|rels)$/.test(part) ? size : 0), 0);
  if (unpacked > MOST_UNPACKED_XML) {
    throw context.failure("limit_exceeded", "unpacks to more than the limit of 256 MB. Split it up");
  }
  return parts;
}
