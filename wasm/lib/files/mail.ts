import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import type { Content } from "./content.js";
import { decodeExactly, withWindows1252 } from "./encoding.js";
import { type Context, listed, quoted } from "./options.js";

const MOST_FORWARDS = 10;

function shown(address: Address): string {
  if (address.group) return `${address.name}: ${address.group.map(shown).join(", ")}`.trim();
  return address.name && address.address ? `${address.name} <${address.address}>` : address.address || address.name;
}

function headerOf({ from, to, cc, bcc, subject, headers }: Email): string {
  const fields = {
    From: from && shown(from),
    To: to?.map(shown).join(", "),
    Cc: cc?.map(shown).join(", "),
    Bcc: bcc?.map(shown).join(", "),
    // As written, since another time zone could change the day.
    Date: headers.find(({ key }) => key === "date")?.value,
    Subject: subject,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? [`${name}: ${withWindows1252(value).replace(/\s+/g, " ")}`] : []))
    .join("\n");
}

async function parse(message: Uint8Array | ArrayBuffer | string, context: Context): Promise<Email> {
  try {
    const email = await PostalMime.parse(message, { forceRfc822Attachments: true });
    return { ...email, text: withWindows1252(email.text ?? ""), html: withWindows1252(email.html ?? "") };
  } catch (error) {
    throw context.failure("damaged_file", `is a mail that cannot be read: ${(error as Error).message}`, error);
  }
}

/** A mail program shows the HTML, and the plain text beside it may be only a stub. */
async function bodyOf({ html, text = "" }: Email, context: Context): Promise<Content<string>> {
  const page = html ? (await import("./html/index.js")).pageContent(html, context) : undefined;
  return page?.text() ? page : { text: () => text };
}

async function messageOf(email: Email, depth: number, context: Context) {
  const body = await bodyOf(email, context);
  const isForwarded = ({ mimeType, disposition }: Attachment): boolean =>
    mimeType === "message/rfc822" && disposition !== "attachment" && depth < MOST_FORWARDS;
  const parts = [body.text().replace(/^\n+/, "").trimEnd()];
  for (const { content } of email.attachments.filter(isForwarded)) {
    const forwarded = await messageOf(await parse(content, context), depth + 1, context);
    parts.push("---", forwarded.header, forwarded.text);
  }
  const names = email.attachments
    .filter((attachment) => !isForwarded(attachment))
    .map(({ filename, mimeType }) => (filename ? quoted(filename) : `one of type ${mimeType}`));
  if (names.length > 0) context.passOver(`These attachments were not read: ${listed(names)}.`);
  return { header: headerOf(email), text: parts.filter(Boolean).join("\n\n"), sheets: body.sheets };
}

/** Undoes what an editor or a mailbox does to a message. */
function asSent(source: Uint8Array | string, context: Context): Uint8Array | string {
  const text = typeof source === "string" ? source : decodeExactly(source, context);
  if (text === undefined) return source;
  const message = text.replace(/^\ufeff?\s*(From .*\r?\n)?/, "").replace(/\r(?!\n)/g, "\n");
  // Text that is already decoded must not be decoded again by the charset that it once had.
  const isDecoded = /\P{ASCII}/u.test(message) && !/^content-transfer-encoding:\s*(quoted|base64)/im.test(message);
  return isDecoded ? message.replace(/^((?:content-type:.*|[ \t]+)\bcharset=)"?[\w-]+"?/gim, "$1utf-8") : message;
}

/** A mail in parts has a line between them, and a last one that ends with two hyphens. */
function boundaryOf({ headers }: Email): string | undefined {
  const type = headers.find(({ key }) => key === "content-type")?.value ?? "";
  const [, inQuotes, bare] = type.match(/^multipart\/.*?boundary=(?:"([^"]+)"|([^;\s]+))/is) ?? [];
  return (inQuotes ?? bare)?.replace(/^/, "--");
}

async function emailOf(message: Uint8Array | string, context: Context): Promise<Email> {
  const email = await parse(message, context);
  const boundary = boundaryOf(email);
  if (!boundary) return email;
  const raw = typeof message === "string" ? message : new TextDecoder().decode(message);
  if (raw.includes(`${boundary}--`)) return email;
  context.passOver("The mail seems to be cut short, so its end may be missing.");
  // Without any parts, what follows the header is the body.
  return raw.includes(`\n${boundary}`) ? email : { ...email, text: raw.match(/\n\r?\n(.*)/s)?.[1] };
}

/** Who, when and the subject, and then the body. */
export async function mailContent(source: Uint8Array | string, context: Context): Promise<Content> {
  const { header, text, sheets } = await messageOf(await emailOf(asSent(source, context), context), 0, context);
  if ((header + text).includes("\ufffd"))
    context.passOver('Some characters could not be decoded, and stand as "\ufffd".');
  return {
    text: () => [header, text].filter(Boolean).join("\n\n"),
    data() {
      if (header) context.passOver("Only the mail's body was read.");
      return text;
    },
    sheets,
  };
}
