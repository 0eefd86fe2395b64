import deflated from "./generated/bytes.js";

interface NodeGlobals {
  Buffer: { from(text: string, encoding: "base64"): Uint8Array };
  process?: { getBuiltinModule?(name: "zlib"): { inflateSync(bytes: Uint8Array, options: object): BufferSource } };
}

/** The WebAssembly module, which the build embeds deflated and in base64. */
async function embeddedBytes(): Promise<BufferSource> {
  // Node takes longer to load its web streams than to do all the rest. Reached this way, zlib troubles no bundler.
  const node = globalThis as unknown as NodeGlobals;
  const zlib = node.process?.getBuiltinModule?.("zlib");
  if (zlib) return zlib.inflateSync(node.Buffer.from(deflated, "base64"), { chunkSize: 2 * deflated.length });

  const binary = atob(deflated);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

export const compileEmbedded = async (): Promise<WebAssembly.Module> => WebAssembly.compile(await embeddedBytes());
