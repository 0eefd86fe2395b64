import { load } from "thoughtgraph";

const PAGE_BYTES = 4096;

/** Loads the library and gives its WebAssembly memory too, which the package does not export. */
export async function loadWatched() {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memory = Object.values((made.instance ?? made).exports).find((each) => each instanceof WebAssembly.Memory);
    return made;
  };
  const tg = await load();
  WebAssembly.instantiate = instantiate;
  if (!memory) throw new Error("The module's memory was not seen: it did not come from WebAssembly.instantiate");
  return { tg, memory };
}

/** The bytes in pages that have been written to. The memory starts as zeros, so this is its peak use. */
export function bytesWritten(memory) {
  const bytes = Buffer.from(memory.buffer);
  const zeros = Buffer.alloc(PAGE_BYTES);
  let written = 0;
  for (let at = 0; at < bytes.length; at += PAGE_BYTES) {
    if (zeros.compare(bytes, at, at + PAGE_BYTES) !== 0) written += PAGE_BYTES;
  }
  return written;
}

export const peakResidentBytes = () => process.resourceUsage().maxRSS * 1024;
