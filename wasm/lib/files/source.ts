import { invalidArgument } from "../error.js";
import type { Context } from "./options.js";

/** Pasted text (never a path), or a file's content. */
export type Source = string | Blob | ArrayBuffer | ArrayBufferView;

const MOST_BYTES = 32 * 1024 * 1024;

export function requireWithinLimit(size: number, context: Context): void {
  if (size > MOST_BYTES) throw context.failure("limit_exceeded", "is larger than the limit of 32 MB. Split it up");
}

/**
 * Always a copy, since PDF.js takes the buffer that it is given.
 * @internal
 */
export async function bytesOf(source: Exclude<Source, string>, context: Context): Promise<Uint8Array<ArrayBuffer>> {
  if (source instanceof Blob) {
    requireWithinLimit(source.size, context);
    return new Uint8Array(await source.arrayBuffer());
  }
  const view = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (!ArrayBuffer.isView(view)) throw invalidArgument("source must be a string, bytes, a Blob or a File");
  requireWithinLimit(view.byteLength, context);
  return new Uint8Array(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
}
