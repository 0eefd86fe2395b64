// A share link ends in "#share=1." and the problem: JSON, raw DEFLATE, then base64url. Version 1 must always open.
import type { AnyProblem } from "thoughtgraph";
import type { NamedProblem } from "../run/examples";

export const SHARE_PREFIX = "#share=";
const MAX_EXPANDED_BYTES = 1_000_000;
const PROBLEM_KEYS = ["task", "input", "method", "reading", "options", "graph", "definition"] as const;
const DAMAGED = "The link is damaged. It may have been cut short when it was sent.";

/** Nothing but the problem passes, in either direction. */
function dataOnly({ problem, documentNames, columnOrder }: NamedProblem): NamedProblem {
  const picked = Object.fromEntries(PROBLEM_KEYS.map((key) => [key, problem[key]]));
  return { problem: picked as unknown as AnyProblem, documentNames, columnOrder };
}

export async function shareLink(named: NamedProblem): Promise<string> {
  const json = new Blob([JSON.stringify(dataOnly(named))]);
  if (json.size > MAX_EXPANDED_BYTES) throw new Error("A link holds up to 1 MB. Start the run and export it instead.");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}${SHARE_PREFIX}1.${payload}`;
}

/** Gives nothing as soon as the text passes the limit. */
async function expand(payload: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  // Small pieces, since each is expanded whole.
  const pieces = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 1024) controller.enqueue(bytes.slice(at, at + 1024));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_EXPANDED_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

export async function readShareLink(hash: string): Promise<NamedProblem> {
  const [, version, payload = ""] = /^(\d+)\.(.*)$/.exec(hash.slice(SHARE_PREFIX.length)) ?? [];
  if (!version) throw new Error(DAMAGED);
  if (version !== "1") throw new Error("The link is from a later release of the playground.");
  let named: NamedProblem | undefined;
  try {
    const text = await expand(payload);
    named = text === undefined ? undefined : dataOnly(JSON.parse(text));
  } catch {
    throw new Error(DAMAGED);
  }
  if (!named) throw new Error("The link holds more than 1 MB, which is the limit.");
  if (typeof named.problem.task !== "string") throw new Error(DAMAGED);
  return named;
}
