import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { readDocument } from "thoughtgraph/files";
import { docx, docxEntries, longTable, p, zip } from "./docx-parts.mjs";
import { readAlone } from "./read-alone.mjs";

const MAIN = "word/document.xml";
const TEXT = "Rent is €900";
const entries = docxEntries(p(TEXT));
const withMain = (change) => zip({ ...entries, [MAIN]: change(entries[MAIN]) });
const refuses = (bytes, code) => assert.rejects(readDocument(bytes), { code });

/** Changes the directory's record of the last entry, which is the main part. */
function withRecord(bytes, change) {
  const copy = Buffer.from(bytes);
  change(copy.subarray(copy.lastIndexOf("PK\x01\x02")));
  return copy;
}

/** Moves the last entry's size, and the place of the directory, to their 64-bit fields. */
function asZip64(bytes) {
  const file = Buffer.from(bytes);
  const [record, end] = [file.lastIndexOf("PK\x01\x02"), file.length - 22];
  const added = Buffer.alloc(12 + 56 + 20);
  added.writeUInt32LE(0x00080001, 0);
  added.writeUInt32LE(file.readUInt32LE(record + 24), 4);
  added.writeUInt32LE(0x06064b50, 12);
  added.writeUInt32LE(file.readUInt16LE(end + 10), 12 + 32);
  added.writeUInt32LE(file.readUInt32LE(end + 16), 12 + 48);
  added.writeUInt32LE(0x07064b50, 68);
  added.writeUInt32LE(end + 12, 68 + 8);
  file.writeUInt16LE(12, record + 30);
  file.fill(0xff, record + 24, record + 28).fill(0xff, end + 8, end + 20);
  return Buffer.concat([file.subarray(0, end), added, file.subarray(end)]);
}

describe("an archive is read", () => {
  const utf16 = (xml) => Buffer.from(`\ufeff${xml}`, "utf16le");
  const strict = "purl.oclc.org/ooxml/wordprocessingml";
  const variants = {
    "without compression": zip(entries, { level: 0 }),
    "with odd names": zip({ "_rels/.rels": entries["_rels/.rels"], "/Word\\Document.XML": entries[MAIN] }),
    "as zip64": asZip64(zip(entries)),
    "in UTF-16": withMain(utf16),
    "in big-endian UTF-16": withMain((xml) => utf16(xml).swap16()),
    "as strict OOXML": withMain((xml) => xml.replace("schemas.openxmlformats.org/wordprocessingml/2006", strict)),
    "with another prefix": withMain((xml) => xml.replaceAll("w:", "ns0:").replace("xmlns:w=", "xmlns:ns0=")),
  };
  for (const [name, bytes] of Object.entries(variants)) {
    test(name, async () => assert.equal(await readDocument(bytes), TEXT));
  }
});

describe("an archive is refused", () => {
  test("wherever it is cut", async () => {
    const bytes = zip(entries);
    for (let end = 4; end < bytes.length; end += 7) await refuses(bytes.subarray(0, end), "damaged_file");
  });

  test("if a figure in it has changed", async () => {
    const bytes = Buffer.from(zip(entries, { level: 0 }));
    bytes.write("8", bytes.indexOf("900"));
    await refuses(bytes, "damaged_file");
  });

  test("or read rightly, whichever byte is spoilt", async () => {
    const bytes = zip(entries);
    for (let at = 4; at < bytes.length; at++) {
      const outcome = await readDocument(bytes.with(at, bytes[at] ^ 0x55)).catch((error) => error.code);
      assert.match(
        String(outcome),
        /^(Rent is €900|(damaged|unsupported|encrypted)_file|limit_exceeded)$/,
        `byte ${at}`,
      );
    }
  });

  test("if it has a password", () =>
    refuses(
      withRecord(zip(entries), (record) => record.writeUInt16LE(1, 8)),
      "encrypted_file",
    ));
  test("if its XML is cut", () =>
    refuses(
      withMain((xml) => xml.slice(0, -20)),
      "damaged_file",
    ));
  test("if its XML defines entities", () =>
    refuses(
      withMain((xml) => `<!DOCTYPE a [<!ENTITY e "1">]>${xml.replace("900", "&e;")}`),
      "damaged_file",
    ));
  test("if its XML nests without end", () =>
    refuses(docx("<w:sdt>".repeat(9999) + "</w:sdt>".repeat(9999)), "limit_exceeded"));
});

describe("under a cap on memory", () => {
  function readCapped(bytes) {
    const outcome = readAlone(bytes, ["--max-old-space-size=200"]);
    assert.ok(outcome.peakBytes < 400e6, `took ${outcome.peakBytes} bytes`);
    return outcome;
  }

  test("a table of 20,000 rows is read", () => {
    const lines = readCapped(longTable(20_000)).text.split("\n");
    assert.equal(lines.length, 20_001);
    assert.equal(lines.at(-1), "| 20000 | Part number 60 | 64 | Bolts | Leeds | each | in stock | 0 |");
  });

  test("a small file that unpacks past the limit is refused, whatever size it claims", () => {
    const bomb = withMain(() => new Uint8Array(257 * 1024 * 1024).fill(0x20));
    assert.equal(readCapped(bomb).code, "limit_exceeded");
    assert.equal(readCapped(withRecord(bomb, (record) => record.writeUInt32LE(900, 24))).code, "limit_exceeded");
  });

  test("one endless paragraph is refused", () => {
    assert.equal(readCapped(docx(p(["<w:r/>".repeat(3e6)]))).code, "limit_exceeded");
  });
});
