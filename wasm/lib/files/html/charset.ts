import { decode, isKnownEncoding } from "../encoding.js";
import type { Context } from "../options.js";

const DECLARED = /<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)/i;

export function decodePage(bytes: Uint8Array, context: Context): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 16384)).replace(/<!--.*?(-->|$)/gs, "");
  const declared = start.match(DECLARED)?.[1] ?? "";
  // A page that could be searched for its charset is not in UTF-16, whatever it says.
  return decode(bytes, context, isKnownEncoding(declared) && !/^(utf|unicode)/i.test(declared) ? declared : undefined);
}
