import { Inflate } from "fflate";
import type { Context } from "./options.js";

const MOST_UNPACKED_MB = 256;
/** Deflate can grow data a thousandfold, so a small slice keeps each piece to a few MB. */
const SLICE = 4096;
const [STORED, DEFLATED] = [0, 8];
const IN_ZIP64 = 0xffffffff;

interface Entry {
  name: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
  offset: number;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array, before: number): number {
  let crc = ~before;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

const plainName = (name: string): string => name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
const keyOf = (name: string): string => plainName(name).toLowerCase();
const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

function requireMark(view: DataView, at: number, mark: number): void {
  if (view.getUint32(at, true) !== mark) throw new RangeError(`No zip record at byte ${at}`);
}

function findDirectory(view: DataView): { start: number; count: number } {
  let end = view.byteLength - 22;
  while (view.getUint32(end, true) !== 0x06054b50) end--;
  if (end < 20 || view.getUint32(end - 20, true) !== 0x07064b50) {
    return { start: view.getUint32(end + 16, true), count: view.getUint16(end + 10, true) };
  }
  const end64 = uint64(view, end - 12);
  requireMark(view, end64, 0x06064b50);
  return { start: uint64(view, end64 + 48), count: uint64(view, end64 + 32) };
}

/** Zip64 keeps the numbers that did not fit in an extra field, in this order. */
function widen(entry: Entry, view: DataView, start: number, end: number): void {
  for (let field = start; field + 4 <= end; field += 4 + view.getUint16(field + 2, true)) {
    if (view.getUint16(field, true) !== 1) continue;
    const keys = (["size", "packedSize", "offset"] as const).filter((key) => entry[key] === IN_ZIP64);
    for (const [i, key] of keys.entries()) entry[key] = uint64(view, field + 4 + 8 * i);
  }
}

/** fflate's own directory reader gives no checksums, and cannot stream a chosen entry. */
function readDirectory(bytes: Uint8Array, view: DataView): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const decoder = new TextDecoder();
  const { start, count } = findDirectory(view);
  for (let i = 0, at = start; i < count; i++) {
    requireMark(view, at, 0x02014b50);
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    const extraEnd = nameEnd + view.getUint16(at + 30, true);
    const entry = {
      name: plainName(decoder.decode(bytes.subarray(at + 46, nameEnd))),
      isEncrypted: (view.getUint16(at + 8, true) & 1) === 1,
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      offset: view.getUint32(at + 42, true),
    };
    widen(entry, view, nameEnd, extraEnd);
    if (!entry.name.endsWith("/")) entries.set(keyOf(entry.name), entry);
    at = extraEnd + view.getUint16(at + 32, true);
  }
  return entries;
}

/** A zip archive. Names match in any case, and with or without a leading slash. */
export class Archive {
  readonly context: Context;
  readonly names: string[];
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #entries: Map<string, Entry>;
  #unpacked = 0;

  constructor(bytes: Uint8Array, context: Context) {
    this.context = context;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    try {
      this.#entries = readDirectory(bytes, this.#view);
    } catch (error) {
      throw this.damaged(error);
    }
    this.names = Array.from(this.#entries.values(), ({ name }) => name);
  }

  has(name: string): boolean {
    return this.#entries.has(keyOf(name));
  }

  damaged(cause?: unknown): Error {
    return this.context.failure("damaged_file", "is damaged or cut short. Save or download it again", cause);
  }

  /** An entry's content, piece by piece. Its checksum is checked after the last piece. */
  *read(name: string): Generator<Uint8Array> {
    const entry = this.#entry(name);
    this.#requireRoom(entry.size);
    let [size, checksum] = [0, 0];
    for (const piece of this.#unpack(entry)) {
      this.#requireRoom(piece.length);
      this.#unpacked += piece.length;
      size += piece.length;
      // What the directory did not own up to is only counted, to tell a huge file from a damaged one.
      if (size > entry.size) continue;
      checksum = crc32(piece, checksum);
      yield piece;
    }
    if (size !== entry.size || checksum !== entry.checksum) throw this.damaged(new Error(`${name} fails its checksum`));
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(keyOf(name));
    if (!entry) throw this.damaged(new Error(`${name} is missing`));
    if (entry.isEncrypted) {
      throw this.context.failure("encrypted_file", "is protected by a password. Save a copy without one");
    }
    if (entry.method !== STORED && entry.method !== DEFLATED) {
      throw this.context.failure("unsupported_file", "is packed in an unusual way. Open it and save it again");
    }
    return entry;
  }

  #requireRoom(size: number): void {
    if (this.#unpacked + size <= MOST_UNPACKED_MB * 1024 * 1024) return;
    throw this.context.failure(
      "limit_exceeded",
      `unpacks to more than the limit of ${MOST_UNPACKED_MB} MB. Split it up`,
    );
  }

  *#unpack({ offset, packedSize, method }: Entry): Generator<Uint8Array> {
    try {
      requireMark(this.#view, offset, 0x04034b50);
      const start = offset + 30 + this.#view.getUint16(offset + 26, true) + this.#view.getUint16(offset + 28, true);
      const packed = this.#bytes.subarray(start, start + packedSize);
      const pieces: Uint8Array[] = [];
      const inflate = new Inflate((piece) => pieces.push(piece));
      for (let at = 0; at < packed.length; at += SLICE) {
        const slice = packed.subarray(at, at + SLICE);
        if (method === STORED) pieces.push(slice);
        else inflate.push(slice, at + SLICE >= packed.length);
        yield* pieces.splice(0);
      }
    } catch (error) {
      throw this.damaged(error);
    }
  }
}
