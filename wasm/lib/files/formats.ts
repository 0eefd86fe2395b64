// Tells formats apart. Content counts for more than a name, since names mislead.
import type { Archive } from "./archive.js";
import { utf16Of } from "./encoding.js";
import type { Context } from "./options.js";

const SPREADSHEET = "is a spreadsheet in a format that cannot be read. Save it as .xlsx or as CSV";
const PAGE_START = /^\s*(<\?xml[^>]*>\s*)?(<!--(?:(?!-->).)*-->\s*)*<(!doctype\s+html|html|head|body)[\s>]/is;
const MAIL_HEADER = /^\s*(From .*\n)?([!-9;-~]+:.*(\n[ \t].*)*(\n|$))+/;

/** A format that cannot be read is an error. */
export function formatOf(bytes: Uint8Array, context: Context): "text" | "pdf" | "archive" {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  if (/^\s*%PDF-\d/.test(start) || (context.hasExtension("pdf") && start.includes("%PDF-"))) return "pdf";
  if (start.startsWith("PK\x03\x04")) {
    if (start.includes("opendocument.spreadsheet")) throw context.failure("unsupported_file", SPREADSHEET);
    return "archive";
  }
  if (start.includes('progid="Excel.Sheet"') && context.hasExtension("xls")) {
    throw context.failure("unsupported_file", SPREADSHEET);
  }
  if (start.startsWith("\xd0\xcf\x11\xe0")) throw oldOfficeFailure(bytes, context);
  if (start.startsWith("{\\rtf")) throw context.failure("unsupported_file", "is in RTF. Save it as .docx or as text");
  if (["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\0", "MM\0*"].some((mark) => start.startsWith(mark))) {
    throw context.failure("unsupported_file", "is an image. Run text recognition (OCR) on it first");
  }
  return "text";
}

function oldOfficeFailure(bytes: Uint8Array, context: Context): Error {
  // The names of the container's streams are in UTF-16.
  const names = new TextDecoder("utf-16le").decode(bytes);
  if (names.includes("EncryptedPackage")) {
    return context.failure("encrypted_file", "is protected by a password. Save a copy without one");
  }
  if (names.includes("__substg1.0_")) {
    return context.failure("unsupported_file", "is an Outlook message. Save it as .eml or as text");
  }
  const isSheet = context.hasExtension("xls") || (names.includes("Workbook") && !names.includes("WordDocument"));
  return context.failure(
    "unsupported_file",
    isSheet ? SPREADSHEET : "is in an old Office format, such as .doc. Save it as .docx",
  );
}

export function archiveFormatOf({ names, context }: Archive): "docx" | "xlsx" {
  const holds = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (holds(/^word\//i)) return "docx";
  if (holds(/^xl\/workbook\.bin$/i)) throw context.failure("unsupported_file", SPREADSHEET);
  if (holds(/^xl\/|^workbook\.xml$/i)) return "xlsx";
  throw context.failure(
    "unsupported_file",
    "is an archive, or a document in a format such as .odt, .pages or .pptx. Unpack it, or save it as .docx or PDF",
  );
}

/** Pasted text is a page or a mail only if its name says so, and a .txt, .md or .csv never is. */
export function textFormatOf(source: Uint8Array | string, context: Context): "text" | "html" | "mail" {
  if (context.hasExtension("html", "htm", "xhtml")) return "html";
  const isPasted = typeof source === "string";
  const start = isPasted ? source.slice(0, 16384) : new TextDecoder(utf16Of(source)).decode(source.subarray(0, 16384));
  const header = start.replace(/\r\n?/g, "\n").match(MAIL_HEADER)?.[0] ?? "";
  const hasField = (names: string): boolean => new RegExp(`^(${names}):`, "im").test(header.trimStart());
  const isNamedMail = context.hasExtension("eml", "mht", "mhtml");
  if (isNamedMail && hasField("from|to|subject|date|received|content-type|mime-version")) return "mail";
  if (isPasted || context.hasExtension("txt", "text", "md", "markdown", "csv", "tsv", "log", "mbox")) return "text";
  // Many programs export a bare HTML table under the name of a workbook.
  if (PAGE_START.test(start) || (context.hasExtension("xls", "xlsx") && /^\s*<.*<t[dh]\b/is.test(start))) return "html";
  return hasField("from") && hasField("mime-version|message-id|received|content-type") ? "mail" : "text";
}
