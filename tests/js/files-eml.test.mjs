import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { readDocument, readItems, readTable } from "thoughtgraph/files";
import { cases, withNotes } from "./file-cases.mjs";

const name = "mail.eml";
const part = (type, body, ...headers) => [`Content-Type: ${type}`, ...headers, "", body].join("\r\n");
const multipart = (kind, ...parts) =>
  part(`multipart/${kind}; boundary=${kind}`, `${parts.map((one) => `--${kind}\r\n${one}\r\n`).join("")}--${kind}--`);
const mail = (content) => Buffer.from(`From: a@example.org\r\n${content}`, "latin1");

test("who, when and the subject stand above the body", async () => {
  const source = [
    "Received: by example.org",
    "Subject: =?utf-8?Q?Caf=C3=A9?=\r\n rent",
    "Date: Wed, 4 Mar 2026 23:30:00 -0800",
    'To: b@example.org, "Doe, J" <j@example.org>',
    "From: =?iso-8859-1?Q?Zo=EB?= <z@example.org>",
    "",
    "Hello",
  ].join("\r\n");
  assert.deepEqual((await readDocument(Buffer.from(source))).split("\n"), [
    "From: Zoë <z@example.org>",
    "To: b@example.org, Doe, J <j@example.org>",
    "Date: Wed, 4 Mar 2026 23:30:00 -0800",
    "Subject: Café rent",
    "",
    "Hello",
  ]);
});

describe("the body comes once", () => {
  const plain = part("text/plain", "plain");
  for (const [about, content, body, note = /^$/] of [
    [
      "quoted-printable",
      part("text/plain; charset=utf-8", "=E2=82=AC12=\r\n5", "Content-Transfer-Encoding: quoted-printable"),
      "€125",
    ],
    ["base64", part("text/plain; charset=koi8-r", "8NLJ", "Content-Transfer-Encoding: base64"), "При"],
    ["Windows-1252", part("text/plain; charset=iso-8859-1", "\x809 \x93a\x94"), "€9 “a”"],
    ["saved again as UTF-8", part("text/plain; charset=iso-8859-1", "\xc3\xa9"), "é"],
    ["flowed", part("text/plain; format=flowed", "one \r\nline\r\n> quoted \r\n> too"), "one line\n> quoted too"],
    ["HTML beside a stub", multipart("alternative", plain, part("text/html", "<s>9</s>10")), "10", /Struck/],
    ["empty HTML", multipart("alternative", plain, part("text/html", "<p> </p>")), "plain"],
    [
      "an attachment",
      multipart(
        "mixed",
        plain,
        part("text/plain", "secret", "Content-Disposition: attachment; filename*=utf-8''%C3%A9.txt"),
      ),
      "plain",
      /attachments were not read: "é.txt"/,
    ],
    [
      "a forwarded mail",
      multipart("mixed", plain, part("message/rfc822", "Subject: Old\r\n\r\ninner")),
      "plain\n\n---\n\nSubject: Old\n\ninner",
    ],
    ["cut short", multipart("mixed", plain).replace("--mixed--", ""), "plain", /cut short/],
    ["parts that never come", part("multipart/mixed; boundary=b", "plain"), "plain", /cut short/],
    ["a wrong charset", part("text/plain; charset=utf-8", "caf\xe9"), "caf\ufffd", /could not be decoded/],
  ]) {
    test(about, async () => {
      const [text, notes] = await withNotes(readDocument, mail(content), { name });
      assert.equal(text, `From: a@example.org\n\n${body}`);
      assert.match(notes, note);
    });
  }
});

describe("what is taken for a mail", () => {
  const typed = "From: Ann\nMessage-ID: 1\n\n=41";
  cases(readDocument, [
    [typed, typed],
    [Buffer.from(typed), typed, { name: "a.txt" }],
    [Buffer.from("From: Ann\nRe: rent\n\nText"), "From: Ann\nRe: rent\n\nText"],
    [Buffer.from("Only a body"), "Only a body", { name }],
    [Buffer.from("\ufeffFrom a Mon\rSubject: é\r\rText", "utf16le"), "Subject: é\n\nText", { name }],
  ]);
});

describe("lists and tables are taken from the body", () => {
  cases(readItems, [[mail(part("text/plain", "tea\r\nmilk")), ["tea", "milk"]]]);
  cases(readTable, [
    [
      mail(part("text/html", "Hi<table><tr><td>a<td>b<tr><td>x<td>1</table>")),
      { columns: ["a", "b"], rows: [["x", "1"]] },
    ],
  ]);
});
