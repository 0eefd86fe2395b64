// Writes values in the form that wasm/bridge/wire.h describes.
import { invalidArgument, ThoughtGraphError } from "./error.js";
import { requireCrossable } from "./limits.js";
import { isStandardSchema, jsonSchemaOf } from "./standard-schema.js";

const Type = { Null: 0, False: 1, True: 2, Number: 3, String: 4, Array: 5, Object: 6, Again: 7 } as const;

/** The limit on nesting, plus the levels that a call wraps around a caller's value. */
const MAX_DEPTH = 128 + 3;
const KEPT_BUFFER_BYTES = 1 << 16;
/** Below this length, a loop beats the call into TextEncoder. */
const SHORT_STRING = 32;

/** Many states may share one long value, which then crosses once. */
const SHORTEST_REPEATED = 256;

const encoder = new TextEncoder();

class Writer {
  bytes = new Uint8Array(KEPT_BUFFER_BYTES);
  size = 0;
  readonly long = new Map<string | object, { offset: number; depth: number }>();
  #view = new DataView(this.bytes.buffer);

  value(value: unknown, key: string, depth: number): void {
    this.#makeRoom(9);
    if (value === null || value === undefined) this.#type(Type.Null);
    else if (typeof value === "boolean") this.#type(value ? Type.True : Type.False);
    else if (typeof value === "number") this.#number(value);
    else if (typeof value === "string" && 3 * value.length < SHORTEST_REPEATED) this.#type(Type.String).#string(value);
    else if (isStandardSchema(value)) this.value(jsonSchemaOf(value, `"${key}"`), key, depth);
    else if (typeof value === "string" || typeof value === "object") this.#once(value, key, depth);
    else throw invalidArgument(`"${key}" holds a ${typeof value}, which is not JSON data`);
  }

  #once(value: string | object, key: string, depth: number): void {
    const earlier = this.long.get(value);
    // Deeper than before, it might be past the limit on nesting.
    if (earlier && (depth <= earlier.depth || typeof value === "string")) {
      this.#type(Type.Again).#count(earlier.offset);
      return;
    }
    const offset = this.size;
    if (typeof value === "string") this.#type(Type.String).#string(value);
    else this.#container(value, key, depth);
    if (this.size - offset >= SHORTEST_REPEATED) this.long.set(value, { offset, depth });
  }

  #container(value: object, key: string, depth: number): void {
    if (depth > MAX_DEPTH) {
      throw new ThoughtGraphError("limit_exceeded", `"${key}" is circular, or nested past the limit of 128 levels`);
    }
    if (Array.isArray(value)) {
      this.#type(Type.Array).#count(value.length);
      for (const item of value) this.value(item, key, depth + 1);
    } else if ("toJSON" in value && typeof value.toJSON === "function") {
      this.value(value.toJSON(), key, depth + 1);
    } else if (value instanceof Map) {
      this.#container(Object.fromEntries(value), key, depth);
    } else if (Symbol.iterator in value) {
      this.#container([...(value as Iterable<unknown>)], key, depth);
    } else {
      const members = Object.entries(value).filter(([, member]) => member !== undefined);
      this.#type(Type.Object).#count(members.length);
      for (const [name, member] of members) {
        this.#string(name);
        this.value(member, name, depth + 1);
      }
    }
  }

  #type(type: number): this {
    this.bytes[this.size++] = type;
    return this;
  }

  #count(count: number): void {
    this.#view.setUint32(this.size, count, true);
    this.size += 4;
  }

  #number(number: number): void {
    this.#type(Type.Number).#view.setFloat64(this.size, number, true);
    this.size += 8;
  }

  #string(text: string): void {
    requireCrossable(this.size + text.length);
    this.#makeRoom(4 + text.length);
    const header = this.size;
    this.size += 4;
    let read = 0;
    if (text.length < SHORT_STRING) {
      for (; read < text.length && text.charCodeAt(read) < 0x80; read++)
        this.bytes[this.size++] = text.charCodeAt(read);
    }
    // Room is made for ASCII first, and for the worst case only if the text does not fit.
    while (read < text.length) {
      const progress = encoder.encodeInto(text.slice(read), this.bytes.subarray(this.size));
      read += progress.read;
      this.size += progress.written;
      this.#makeRoom(3 * (text.length - read));
    }
    this.#view.setUint32(header, this.size - header - 4, true);
  }

  #makeRoom(extra: number): void {
    if (this.size + extra <= this.bytes.length) return;
    const grown = new Uint8Array(Math.max(this.size + extra + KEPT_BUFFER_BYTES, 2 * this.size));
    grown.set(this.bytes.subarray(0, this.size));
    this.bytes = grown;
    this.#view = new DataView(grown.buffer);
  }
}

let idle: Writer | undefined;

/** The value's bytes, valid until the next call. */
export function encodeWire(value: unknown): Uint8Array {
  // A getter or toJSON may call in here again, so a writer in use is not shared.
  const writer = idle ?? new Writer();
  idle = undefined;
  writer.size = 0;
  writer.value(value, "argument", 0);
  if (writer.long.size > 0) writer.long.clear();
  if (writer.bytes.length === KEPT_BUFFER_BYTES) idle = writer;
  return writer.bytes.subarray(0, writer.size);
}
